"""From each row's folds to a table's summary."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from authorship.measures import COUNTS, f1_from_counts
from experiments.runner import papers
from experiments.runner.store import read_csv, row_files, write_csv

DESIGN_FOLDS = (0, 1)  # settings were chosen while looking at these


def write_summary(results: Path, table: str) -> pd.DataFrame:
    """Summarise every `<table>/<row>.csv` under `results` into `<table>.csv`."""
    paths = row_files(results, table)
    summarise = _pair_summary if table == "table1" else _stream_summary
    summary = pd.DataFrame(
        [line for path in paths for line in summarise(table, path.stem, read_csv(path))]
    )
    if paths:
        write_csv(summary, results / f"{table}.csv")
    else:
        (results / f"{table}.csv").unlink(missing_ok=True)
    return summary


def _pair_summary(table: str, row: str, folds: pd.DataFrame) -> list[dict[str, Any]]:
    printed = papers.TABLE1.get(row) if folds.corpus[0] == "table1" else None
    paper = dict(zip(papers.TABLE1_COLUMNS, printed or [np.nan] * 5, strict=True))
    line: dict[str, Any] = {"row": row}
    for measure in ("precision", "recall", "f1", "accuracy"):
        line |= {measure: folds[measure].mean(), f"{measure}_sd": folds[measure].std()}
    line |= {
        "folds": len(folds),
        "paper_accuracy": paper["paper_accuracy"],
        "pooled_accuracy": np.average(folds.accuracy, weights=folds.instances),
        "later_folds_accuracy": folds.accuracy[~folds.fold.isin(DESIGN_FOLDS)].mean(),
        "auc": folds.auc.mean(),
        "development_auc": folds.development_auc.mean() if "development_auc" in folds else np.nan,
    }
    return [
        {
            **line,
            **paper,
            "split": folds.split[0],
            "labels": "published",
            "masked": False,
            "corpus": folds.corpus[0],
        }
    ]


def _stream_summary(table: str, row: str, folds: pd.DataFrame) -> list[dict[str, Any]]:
    printed = papers.SFGRAM.get((table, row), ()) if folds.corpus[0] == "sfgram" else ()
    paper = dict(zip(papers.SFGRAM_AUTHORS, printed, strict=False))
    f1 = folds.pivot(index="fold", columns="author", values="f1")
    f1["average"] = f1.mean(axis=1)
    pooled = f1_from_counts(folds.groupby("author")[COUNTS].sum())
    pooled["average"] = pooled.mean()
    return [
        {
            "row": row,
            "author": author,
            "f1": scores.mean(),
            "f1_sd": scores.std(),
            "folds": scores.count(),
            "paper_f1": paper.get(str(author), np.nan),
            "pooled_f1": pooled[author],
            "later_folds_f1": scores[~scores.index.isin(DESIGN_FOLDS)].mean(),
            **folds.loc[0, ["split", "labels", "masked", "corpus"]],
        }
        for author, scores in f1.items()
    ]
