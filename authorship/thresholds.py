"""Decision thresholds. A score above the threshold is positive."""

import numpy as np


def _cuts(scores: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Thresholds halfway between distinct scores, highest first, and their true and false hits."""
    order = np.argsort(-scores)
    ranked = scores[order].astype(float)
    last = np.flatnonzero(np.diff(ranked, append=-np.inf))
    hits = np.cumsum(labels[order])[last]
    below = np.append(ranked[1:], -np.inf)[last]
    return (ranked[last] + below) / 2, hits, last + 1 - hits


def best_f1_threshold(scores: np.ndarray, labels: np.ndarray) -> float:
    thresholds, hits, false_hits = _cuts(scores, labels)
    return float(thresholds[np.argmax(hits / (hits + false_hits + hits[-1]))])


def equal_error_threshold(scores: np.ndarray, labels: np.ndarray) -> float:
    """Where the shares of false acceptances and of false rejections come closest."""
    thresholds, hits, false_hits = _cuts(scores, labels)
    return float(thresholds[np.argmin(abs(false_hits / false_hits[-1] - (1 - hits / hits[-1])))])
