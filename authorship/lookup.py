"""Small tables of hashes, kept sorted."""

from collections.abc import Iterable

import numpy as np


def positions(keys: np.ndarray, sought: np.ndarray) -> np.ndarray:
    """Where each of `sought` is in the sorted `keys`, or -1."""
    at = np.searchsorted(keys, sought).clip(max=len(keys) - 1)
    return np.where(keys[at] == sought, at, -1)


def most_used(texts: Iterable[np.ndarray], count: int) -> np.ndarray:
    """The `count` hashes that occur in the most of `texts`, sorted."""
    hashes, users = np.unique(np.concatenate([np.unique(own) for own in texts]), return_counts=True)
    return np.sort(hashes[np.argsort(-users, kind="stable")[:count]])
