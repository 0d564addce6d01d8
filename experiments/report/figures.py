"""The docs' figures."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from experiments.runner.store import read_csv, read_details, row_files

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#555555"


def draw_figures(results: Path, folder: Path) -> Iterator[Path]:
    networks = network_rows(results)
    figures = {
        "ours-and-papers": ours_and_papers(results),
        "learning-curves": learning_curves(results, networks),
        "distances": distances(results, networks),
        "sfgram-traces": traces(results),
        "reliability": reliability(results),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, figure in figures.items():
        figure.savefig(folder / f"{name}.png", dpi=110, metadata={"Software": None})
        yield folder / f"{name}.png"


def network_rows(results: Path) -> list[str]:
    """The rows that train the HRSN paper's network, and so have distances and margins."""
    paths = row_files(results, "table1")
    return [path.stem for path in paths if "SiameseVerifier" in set(read_csv(path).model)]


def _panels(
    rows: int, columns: int, size: tuple[float, float], **shared: bool
) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=size, layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False, **shared).ravel())  # type: ignore[call-overload]
    for axes in panels:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, panels


def _legend(figure: Figure, panels: list[Axes]) -> Figure:
    entries = {
        label: handle
        for axes in panels
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(
        entries.values(), entries.keys(), loc="outside lower center", ncols=5, frameon=False
    )
    return figure


def ours_and_papers(results: Path) -> Figure:
    figure, panels = _panels(1, 3, (11, 3.6))
    kinds = [
        ("table1", "accuracy", "Table 1: accuracy"),
        ("sfgram-task1", "f1", "SFGram task 1: average F1"),
        ("sfgram-task2", "f1", "SFGram task 2: average F1"),
    ]
    for axes, (table, measure, title) in zip(panels, kinds, strict=True):
        summary = read_csv(results / f"{table}.csv").groupby("row", sort=False).tail(1)
        for at, row in enumerate(summary.row):
            folds = read_csv(results / table / f"{row}.csv").groupby("fold")[measure].mean()
            axes.plot(
                folds,
                np.full(len(folds), at),
                "o",
                color=BLUE,
                alpha=0.3,
                markersize=5,
                label="one fold",
            )
        places = np.arange(len(summary))
        axes.plot(
            summary[measure],
            places,
            "|",
            color=BLUE,
            markersize=20,
            markeredgewidth=3,
            label="our mean",
        )
        axes.plot(summary[f"paper_{measure}"], places, "D", color=ORANGE, label="the paper")
        axes.set(
            title=title,
            yticks=places,
            yticklabels=summary.row,
            ylim=(len(summary) - 0.5, -0.5),
            xlim=(0.5 * (table == "table1"), 1.02),
        )
        axes.grid(axis="x", alpha=0.3)
    return _legend(figure, panels)


def traces(results: Path) -> Figure:
    figure, panels = _panels(2, 1, (11, 5.5), sharey=True)
    for axes, (issue, own) in zip(
        panels, read_csv(results / "sfgram-traces.csv").groupby("issue"), strict=True
    ):
        whole_height = axes.get_xaxis_transform()
        axes.fill_between(
            own.token,
            0,
            1,
            where=own.by_author,
            transform=whole_height,
            color=BLUE,
            alpha=0.15,
            label="by Dick",
        )
        axes.plot(own.token, own.output, color=BLUE, linewidth=0.7, label="output")
        axes.axhline(
            own.task1_threshold.iloc[0], color=ORANGE, linestyle="--", label="task 1 threshold"
        )
        axes.axhline(
            own.task2_threshold.iloc[0], color=GREEN, linestyle=":", label="task 2 threshold"
        )
        points = own[own.interest_point == 1]
        axes.plot(points.token, points.output, "o", color=GREEN, label="interest point")
        axes.set(title=f"{issue}, WV", ylabel="z-score", xlim=(0, own.token.max()))
    panels[-1].set_xlabel("token")
    return _legend(figure, panels)


def reliability(results: Path) -> Figure:
    genres = read_csv(results / "model-reliability.csv").groupby("genre")
    figure, panels = _panels(2, -(-len(genres) // 2), (11, 5.8), sharex=True, sharey=True)
    for axes, (genre, bins) in zip(panels, genres, strict=False):
        axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8)
        axes.scatter(bins.stated, bins.observed, s=5 * np.sqrt(bins.pairs), color=BLUE, alpha=0.7)
        axes.set_title(f"{genre} ({bins.pairs.sum():,} pairs)", fontsize=10)
    figure.supxlabel("probability stated (larger points hold more pairs)")
    figure.supylabel("share by the same author")
    return figure


def learning_curves(results: Path, rows: list[str]) -> Figure:
    figure, panels = _panels(1, 3, (11, 3.6))
    for number, row in enumerate(rows):
        for _, fold in read_details(results, "table1", row, "history").groupby("fold"):
            for axes, measure in zip(
                panels, ("loss", "development_auc", "development_accuracy"), strict=True
            ):
                axes.plot(fold.epoch, fold[measure], color=f"C{number}", alpha=0.7, label=row)
                axes.set(xlabel="epoch", title=measure.replace("_", " "))
    return _legend(figure, panels)


def distances(results: Path, rows: list[str]) -> Figure:
    figure, panels = _panels(1, len(rows), (11, 3.6), sharex=True, sharey=True)
    for axes, row in zip(panels, rows, strict=True):
        settings = read_csv(results / "table1" / f"{row}.csv").settings
        margins = settings.str.extract(r"margins=\((.*?), (.*?)\)").astype(float).iloc[0]
        scores = read_details(results, "table1", row, "scores")
        distance = margins.mean() - scores.score
        for same, colour, label in ((1, BLUE, "same author"), (0, ORANGE, "different authors")):
            axes.hist(
                distance[scores.same == same],
                np.linspace(0, distance.max(), 40).tolist(),
                color=colour,
                alpha=0.5,
                label=label,
            )
        for margin in margins:
            axes.axvline(margin, color=GREY, linestyle="--", label="margins")
        axes.axvline(margins.mean(), color=GREY, linestyle=":", label="threshold")
        axes.set(title=row, xlabel="distance, test pairs")
    return _legend(figure, panels)
