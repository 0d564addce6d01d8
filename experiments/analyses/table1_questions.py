"""`make table1-questions`: accuracy by source, and paired intervals. Reads saved scores only."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from authorship.errors import InputError
from experiments.runner.store import read_details, row_files, write_csv

DRAWS = 5000


def answers(results: Path) -> pd.DataFrame:
    rows = [path.stem for path in row_files(results, "table1")]
    if not rows:
        raise InputError(f"{results} holds no fold of Table 1 yet")
    table = pd.concat(
        read_details(results, "table1", row, "scores").assign(row=row) for row in rows
    )
    return table.assign(correct=((table.score > 0) == table.same).astype(float))


def by_source(table: pd.DataFrame) -> pd.DataFrame:
    pan = table[table.source.str.startswith("pan")].assign(source="all pan")
    grouped = pd.concat([table, pan, table.assign(source="all")]).groupby(
        ["row", "source"], sort=False
    )
    return grouped.agg(
        accuracy=("correct", "mean"), instances=("id", "size"), folds=("fold", "nunique")
    ).reset_index()


def differences(table: pd.DataFrame) -> pd.DataFrame:
    """Second row less first, on the instances that both tested, with 95% bootstrap intervals.

    Instances that share a known text are drawn together. So are the folds, for the second interval:
    that one also covers the luck of a training run, and the large PAN groups.
    `error_ratio` is the second row's errors over the first's.
    """
    correct = table.pivot(index=["fold", "id"], columns="row", values="correct")
    lines = []
    for first, second in combinations(table.row.unique(), 2):
        gain = (correct[second] - correct[first]).dropna()
        folds, cases = gain.index.get_level_values("fold"), gain.index.get_level_values("id")
        line = {
            "first": first,
            "second": second,
            "difference": gain.mean(),
            "folds": folds.nunique(),
        }
        for name, groups in (
            ("", cases.str.replace("-(same|different)$", "", regex=True)),
            ("fold_", folds),
        ):
            line[f"{name}low"], line[f"{name}high"] = _interval(
                gain.groupby(groups).agg(["sum", "size"]).to_numpy()
            )
        errors = (1 - correct[[first, second]].dropna()).sum()
        lines.append({**line, "error_ratio": errors[second] / max(errors[first], 1)})
    return pd.DataFrame(lines)


def _interval(groups: np.ndarray) -> np.ndarray:
    if len(groups) < 5:
        return np.full(2, np.nan)
    kinds, counts = np.unique(groups, axis=0, return_counts=True)
    sums, sizes = (
        np.random.default_rng(0).multinomial(len(groups), counts / len(groups), DRAWS) @ kinds
    ).T
    return np.percentile(sums / sizes, [2.5, 97.5])


def run(results: Path) -> pd.DataFrame:
    table = answers(results)
    sources = by_source(table)
    write_csv(sources, results / "table1-by-source.csv")
    write_csv(differences(table), results / "table1-differences.csv")
    return sources.pivot(index="row", columns="source", values="accuracy").reset_index()
