"""A ridge readout (equation 5), solved from sums so that no state need be kept."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np


class NormalEquations:
    """X'X and X'Y over all rows seen, where X is the states and a last column of ones."""

    def __init__(self, units: int, outputs: int) -> None:
        self.xx, self.xy = np.zeros((units + 1, units + 1)), np.zeros((units + 1, outputs))
        self._scaled_means: list[np.ndarray] = []

    def add(self, states: np.ndarray, targets: np.ndarray) -> None:
        """Add (steps, units) states, which are overwritten, and their (steps, outputs) targets."""
        # Slow states are mostly their mean. Without it, float32 is exact enough, and twice as fast.
        mean = np.ones(len(states), states.dtype) @ states / len(states)
        states -= mean
        self.xx[:-1, :-1] += states.T @ states
        self.xy[:-1] += states.T @ (targets - targets.mean(axis=0)).astype(states.dtype)
        self.xy += np.outer(np.append(mean, 1.0), targets.sum(axis=0, dtype=float))
        self._scaled_means.append(np.append(mean, 1.0) * np.sqrt(len(states)))
        if len(self._scaled_means) >= 256:
            self._restore_means()

    def _restore_means(self) -> None:
        means = np.reshape(self._scaled_means, (-1, len(self.xx)))
        self.xx += means.T @ means
        self._scaled_means = []


def solve_ridge(parts: Iterable[NormalEquations], ridges: Iterable[float]) -> list[np.ndarray]:
    """For each penalty, (units + 1, outputs) weights. The last row is an unpenalised intercept."""
    parts = list(parts)
    for part in parts:
        part._restore_means()
    xx, xy = (np.sum(own, axis=0) for own in zip(*((p.xx, p.xy) for p in parts), strict=True))
    means = xx[-1, :-1] / xx[-1, -1]
    # Eigenvectors in place of a Cholesky factor: with no ridge, the matrix may be singular.
    values, vectors = np.linalg.eigh(xx[:-1, :-1] - np.outer(means, xx[-1, :-1]))
    kept = values > 1e-12 * max(values[-1], 0)
    values, vectors = values[kept, None], vectors[:, kept]
    rotated = vectors.T @ (xy[:-1] - np.outer(means, xy[-1]))
    solutions = (vectors @ (rotated / (values + ridge)) for ridge in ridges)
    return [np.vstack([w, xy[-1] / xx[-1, -1] - means @ w]).astype(np.float32) for w in solutions]


def apply_readout(states: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return states @ weights[:-1] + weights[-1]


def solve_without_each(
    folds: Iterable[int], by_fold: Mapping[int, Sequence[NormalEquations]], ridge: float
) -> dict[int, np.ndarray]:
    """For each fold, the readout fitted on all the others."""
    readouts = {}
    for fold in set(folds):
        others = [part for other, parts in by_fold.items() if other != fold for part in parts]
        (readouts[fold],) = solve_ridge(others, [ridge])
    return readouts
