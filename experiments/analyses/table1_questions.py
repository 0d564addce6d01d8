"""`make table1-questions`: accuracy by source and by split, with intervals, from saved scores."""

from itertools import combinations
from pathlib import Path

import numpy as np
import pandas as pd

from authorship.errors import InputError
from experiments.runner.store import read_details, row_files, variant_folder, write_csv

DRAWS = 5000


def answers(results: Path) -> pd.DataFrame:
    rows = [path.stem for path in row_files(results, "table1")]
    if not rows:
        raise InputError(f"{results} holds no fold of Table 1 yet")
    table = pd.concat(
        read_details(results, "table1", row, "scores").assign(row=row) for row in rows
    )
    return table.assign(correct=((table.score > 0) == table.same).astype(float))


def _with_totals(table: pd.DataFrame) -> pd.DataFrame:
    pan = table[table.source.str.startswith("pan")].assign(source="all pan")
    return pd.concat([table, pan, table.assign(source="all")], ignore_index=True)


def by_source(table: pd.DataFrame) -> pd.DataFrame:
    grouped = _with_totals(table).groupby(["row", "source"], sort=False)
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
        line["low"], line["high"] = _interval(gain, _cases(cases))
        line["fold_low"], line["fold_high"] = _interval(gain, folds)
        errors = (1 - correct[[first, second]].dropna()).sum()
        lines.append({**line, "error_ratio": errors[second] / max(errors[first], 1)})
    return pd.DataFrame(lines)


def by_split(results: Path) -> pd.DataFrame:
    """What `SPLIT=random` adds, on the instances that a row has tested under both splits."""
    variant = variant_folder(results, {"split": "random"})
    if not row_files(variant, "table1"):
        return pd.DataFrame()
    both = answers(variant).merge(
        answers(results), on=["row", "id", "source"], suffixes=("", "_disjoint"), validate="1:1"
    )
    lines = []
    for (row, source), own in _with_totals(both).groupby(["row", "source"]):
        gain = own.correct - own.correct_disjoint
        low, high = _interval(gain, _cases(own.id))
        lines.append(
            {
                "row": row,
                "source": source,
                "instances": len(own),
                "disjoint": own.correct_disjoint.mean(),
                "random": own.correct.mean(),
                "difference": gain.mean(),
                "low": low,
                "high": high,
                "random_folds": own.fold.nunique(),
            }
        )
    return pd.DataFrame(lines)


def _cases(ids: pd.Index | pd.Series) -> pd.Index | pd.Series:
    return ids.str.replace("-(same|different)$", "", regex=True)


def _interval(gain: pd.Series, drawn_together: pd.Index | pd.Series) -> np.ndarray:
    groups = gain.groupby(drawn_together).agg(["sum", "size"]).to_numpy()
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
    if len(splits := by_split(results)):
        write_csv(splits, results / "table1-by-split.csv")
    return sources.pivot(index="row", columns="source", values="accuracy").reset_index()
