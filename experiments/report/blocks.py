"""The docs' tables, as Markdown."""

from pathlib import Path

import numpy as np
import pandas as pd

from authorship.measures import COUNTS, f1_from_counts
from authorship.thresholds import best_f1_threshold
from experiments.analyses._accuracy import accuracy_by
from experiments.analyses.table1_questions import answers, by_source, by_split, differences
from experiments.runner.display import number, summary_cells
from experiments.runner.rows import PAPER_ROWS
from experiments.runner.store import read_csv, read_details, row_files, variant_folder

STREAM_TABLES = ("sfgram-task1", "sfgram-task2")
PLAIN = (
    "table1-corpus",
    "table1-lengths",
    "sfgram-corpus",
    "sfgram-questions",
    "model-training",
    "pseudonyms",
    "speed",
    "commands",
)


def markdown(table: pd.DataFrame) -> str:
    def cell(value: object) -> str:
        if not isinstance(value, float):
            return str(value).strip()
        return (
            ""
            if np.isnan(value)
            else f"{value:,.0f}"
            if value >= 1000
            else f"{round(value, 3):.3g}"
        )

    header = [str(column).replace("_", " ") for column in table.columns]
    lines = [
        header,
        ["---"] * len(header),
        *(map(cell, line) for line in table.astype(object).to_numpy()),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def blocks(results: Path) -> dict[str, str]:
    def read(name: str) -> pd.DataFrame:
        return read_csv(results / f"{name}.csv").drop(columns="fingerprint", errors="ignore")

    pairs, evaluation = answers(results), read("model-evaluation")
    random = variant_folder(results, {"split": "random"})
    tables = {
        **{name: read(name) for name in PLAIN},
        **{table: summary_cells(read(table)) for table in PAPER_ROWS},
        "row-times": _row_times(results),
        "table1-by-source": _by_source(pairs, read("table1")),
        "table1-differences": _differences(pairs),
        "table1-by-split": _by_split(by_split(results)),
        "table1-random": summary_cells(read_csv(random / "table1.csv")),
        "table1-random-differences": _differences(answers(random)),
        "table1-topic": _topic(read("table1-topic"), pairs),
        "table1-trials": _trials(read("table1-trials")),
        "sfgram-variants": _variants(results),
        "sfgram-test-threshold": _test_threshold(results),
        "esn-settings": _settings(read("esn-settings")),
        "model-evaluation": _error_rates(evaluation, ["genre", "words"]),
        "pan-official": _official(evaluation[evaluation.words == "whole"]),
        "other-languages": _error_rates(
            read("other-languages"), ["language", "model", "training_problems"]
        ),
    }
    return {name: markdown(table) for name, table in tables.items()}


def _by_source(pairs: pd.DataFrame, summary: pd.DataFrame) -> pd.DataFrame:
    wide = by_source(pairs).pivot(index="row", columns="source", values="accuracy").loc[summary.row]
    wide["all, folds 2-9"] = summary.later_folds_accuracy.to_numpy()
    return wide.map(number, percent=True).assign(folds=summary.folds.to_numpy()).reset_index()


def _differences(pairs: pd.DataFrame) -> pd.DataFrame:
    table = differences(pairs)
    both_hrsn = table["first"].str.startswith("hrsn") & table.second.str.startswith("hrsn")
    table = table[(table["first"] == "baseline") | (table.second == "best") | both_hrsn]
    points = (100 * table[["difference", "low", "high", "fold_low", "fold_high"]]).map(
        "{:+.1f}".format
    )
    return pd.DataFrame(
        {
            "rows": table.second + " less " + table["first"],
            "points": points.difference,
            "95% over instances": points.low + " to " + points.high,
            "95% over folds": (points.fold_low + " to " + points.fold_high).where(
                table.fold_low.notna(), ""
            ),
            "errors left": table.error_ratio.map("{:.0%}".format),
            "folds": table.folds,
        }
    )


def _by_split(table: pd.DataFrame) -> pd.DataFrame:
    table = table[~table.source.str.startswith("pan")]
    points = (100 * table[["difference", "low", "high"]]).map("{:+.1f}".format)
    return table[["row", "source", "instances"]].assign(
        **table[["disjoint", "random"]].map(number, percent=True),
        points=points.difference + " (" + points.low + " to " + points.high + ")",
        random_folds=table.random_folds,
    )


def _accuracy_and_auc(table: pd.DataFrame) -> pd.Series:
    accuracy, auc = (table[name].map(number, percent=True) for name in ("accuracy", "auc"))
    return accuracy + " (" + auc + ")"


def _topic(from_blogs: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    names = ["row", "source"]
    tested = from_blogs[names]
    from_all = tested.merge(accuracy_by(pairs.merge(tested), names), "left", names)
    return from_blogs[[*names, "answers"]].assign(
        trained_on_blogs=_accuracy_and_auc(from_blogs), trained_on_all=_accuracy_and_auc(from_all)
    )


def _trials(table: pd.DataFrame) -> pd.DataFrame:
    cells = table.assign(
        cell=_accuracy_and_auc(table), source=table.source + ", " + table.answers.map("{:,}".format)
    )
    return cells.pivot_table("cell", "trial", "source", "first", sort=False).reset_index()


def _variants(results: Path) -> pd.DataFrame:
    lines = []
    for folder in (results, *sorted(results.glob("variants/*"))):
        for table in STREAM_TABLES:
            for path in row_files(folder, table):
                average = read_csv(folder / f"{table}.csv").query(f"row == {path.stem!r}").iloc[-1]
                edges = (
                    read_details(folder, table, path.stem, "issues")
                    .get("edge_errors", pd.Series(dtype=str))
                    .dropna()
                )
                errors = np.sort(np.array(" ".join(edges).split(), float))
                line = {
                    "task": table[-1],
                    **average[
                        ["row", "labels", "masked", "split", "f1", "later_folds_f1", "folds"]
                    ],
                }
                lines.append(
                    {
                        **line,
                        "median_edge_error": errors[len(errors) // 2] if len(errors) else np.nan,
                    }
                )
    table = pd.DataFrame(lines).rename(columns={"f1": "F1", "later_folds_f1": "F1, folds 2-4"})
    return table[~table.row.isin(["true", "svr"])].sort_values("task", kind="stable")


def _test_threshold(results: Path) -> pd.DataFrame:
    """Task 2 from each issue's saved peak, with each test set's own best threshold."""
    lines = []
    for row in ("svr", "wv", "c3"):
        tests = read_details(results, "sfgram-task2", row, "issues").groupby(
            ["author", "fold", "half"]
        )
        best = []
        for _, own in tests:
            found = own.peak > best_f1_threshold(own.peak.to_numpy(), own.present.to_numpy())
            best.append(2 * (found & own.present).sum() / (found.sum() + own.present.sum()))
        honest = f1_from_counts(tests[COUNTS].sum()).mean()
        lines.append(
            {"row": row, "threshold from validation": honest, "threshold from test": np.mean(best)}
        )
    return pd.DataFrame(lines)


def _settings(tried: pd.DataFrame) -> pd.DataFrame:
    """Each reservoir with its best penalty."""
    ranked = tried.iloc[np.argsort(-(tried.task1_f1 + tried.task2_f1).to_numpy(), kind="stable")]
    return ranked.drop_duplicates(list(tried.columns[: list(tried).index("ridge")])).sort_index()


def _error_rates(table: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    wrong = (table.confident_wrong / table.confident).map(
        lambda share: f" ({share:.1%})" if pd.notna(share) else ""
    )
    return table[[*names, "pairs", "refused"]].assign(
        AUC=table.auc,
        Cllr=table.cllr.round(2),
        wrong_verdicts=table.verdicts_wrong.astype(str) + " of " + table.verdicts.astype(str),
        confident=(table.confident / table.pairs).map("{:.0%}".format),
        wrong_if_confident=table.confident_wrong.astype(str)
        + " of "
        + table.confident.astype(str)
        + wrong,
    )


def _official(table: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "set": table.genre,
            "problems": table.pairs,
            "AUC": table.auc,
            "c@1": table.c_at_1,
            "AUC x c@1": table.auc * table.c_at_1,
        }
    )


def _row_times(results: Path) -> pd.DataFrame:
    lines = []
    for table in PAPER_ROWS:
        for path in row_files(results, table):
            folds = read_csv(path)
            seconds = folds.groupby("fold").seconds.first()
            if (
                "best_epoch" in folds
            ):  # some stored folds were resumed, and timed only their last run
                epochs = read_details(results, table, path.stem, "history")
                seconds = np.maximum(seconds, epochs.groupby("fold").seconds.sum())
            backends = folds.groupby("fold").first().get("backend", pd.Series(dtype=str))
            machines = backends.reindex(seconds.index).fillna("").str.extract(" on (.*)")[0]
            for machine, own in seconds.groupby(machines.fillna("CPU")):
                lines.append((f"{table}-{path.stem}", machine, len(own), round(own.sum() / 60, 1)))
    return pd.DataFrame(lines, columns=["row", "machine", "folds", "minutes"])
