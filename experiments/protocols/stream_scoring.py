"""The ESN paper's two tasks, for one author and one fold (section 3.2)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from authorship.measures import COUNTS, f1_from_counts
from authorship.streams import runs
from authorship.thresholds import best_f1_threshold

type Series = Sequence[np.ndarray]


def standardise(outputs: Series) -> list[np.ndarray]:
    """Zero mean and unit variance over the pooled outputs of a set of issues."""
    pooled = np.concatenate(outputs, dtype=float)
    mean, deviation = pooled.mean(), pooled.std() or 1.0
    return [(own - mean) / deviation for own in outputs]


def decided_units(task: int, series: Series) -> list[np.ndarray]:
    """Task 1 decides tokens. Task 2 decides issues, by their peak: is there an interest point?"""
    return list(series) if task == 1 else [own.max(keepdims=True) for own in series]


def choose_threshold(task: int, outputs: Series, labels: Series) -> float:
    return best_f1_threshold(
        *(np.concatenate(decided_units(task, own)) for own in (outputs, labels))
    )


def interest_points(output: np.ndarray, threshold: float) -> np.ndarray:
    """The tokens at which the output rises above the threshold."""
    return runs(output > threshold)[:, 0]


def edge_errors(found: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Tokens from each true start and end to the nearest found one; infinite if none was found."""
    gaps = abs(runs(truth)[:, None] - runs(found)[None]).astype(float)
    return gaps.min(axis=1, initial=np.inf).ravel()


def score_issue(
    task: int, output: np.ndarray, truth: np.ndarray, threshold: float
) -> dict[str, Any]:
    found, true = decided_units(task, [output > threshold, truth])
    record = {
        "present": truth.any(),
        "peak": output.max(),
        "peak_token": output.argmax(),
        "threshold": threshold,
        "hits": (found & true).sum(),
        "false_alarms": (found & ~true).sum(),
        "misses": (~found & true).sum(),
    }
    if task == 1:
        return {**record, "edge_errors": " ".join(f"{e:.0f}" for e in edge_errors(found, true))}
    return {**record, "interest_points": len(interest_points(output, threshold))}


def score_fold(
    task: int,
    outputs: dict[int, np.ndarray],
    labels: Series,
    halves: np.ndarray,
    threshold: float | None = None,
) -> pd.DataFrame:
    """A line per held-out issue. Each half is tested once, with the other as its validation set.

    A given `threshold` is applied to the outputs as they are, and needs no validation set.
    """
    sets = [[at for at in outputs if halves[at] % 2 == side] for side in (0, 1)]
    scaled = [[outputs[at] for at in own] for own in sets]
    if threshold is None:
        scaled = [standardise(own) for own in scaled]
    records = []
    for test, validation in ((0, 1), (1, 0)):
        known = [labels[at] for at in sets[validation]]
        cut = choose_threshold(task, scaled[validation], known) if threshold is None else threshold
        for at, output in zip(sets[test], scaled[test], strict=True):
            records.append(
                {"issue": at, "half": test, **score_issue(task, output, labels[at], cut)}
            )
    return pd.DataFrame(records)


def fold_f1(issues: pd.DataFrame) -> float:
    """The mean over the two test sets. One with nothing to find and nothing found has no F1."""
    return float(f1_from_counts(issues.groupby("half")[COUNTS].sum()).mean())
