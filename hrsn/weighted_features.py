"""A text's style features with TF-IDF weights, and what two texts have in common."""

from typing import NamedTuple

import numpy as np

from authorship.feature_table import FeatureTable
from authorship.normalising import normalise
from authorship.style_features import VIEWS, Bag, count_occurrences, occurrences, view_of

# Shared features are summed by the share of texts that use them, so that each band can be
# given its own weight: a shared "the" and a shared misspelling say different things.
RARITY_BANDS = -np.log([0.3, 0.1, 0.03, 0.01, 0.003])
BANDS = len(RARITY_BANDS) + 2  # the last is for unseen features


class Weighted(NamedTuple):
    bag: Bag
    rows: np.ndarray  # in the table, or -1
    weights: np.ndarray  # of unit length in each view


def style_bag(text: str) -> Bag:
    return count_occurrences([view.features for view in occurrences(normalise(text))])


def weigh(bag: Bag, table: FeatureTable) -> Weighted:
    rows, views = table.rows(bag.features), view_of(bag.features)
    weights = (1 + np.log(bag.counts)) * table.rarity[rows]
    lengths = np.sqrt(np.bincount(views, weights**2)).clip(1e-9).astype(np.float32)
    return Weighted(bag, rows, weights / lengths[views])


def overlaps(first: Weighted, second: Weighted, table: FeatureTable) -> np.ndarray:
    """(views, bands). A row sums to that view's cosine."""
    # One stable sort merges the two sorted lists, and equal neighbours are the shared features.
    both = np.concatenate([first.bag.features, second.bag.features])
    order = np.argsort(both, kind="stable")
    equal = np.flatnonzero(np.diff(both[order]) == 0)
    ours, theirs = order[equal], order[equal + 1] - len(first.rows)
    rows = first.rows[ours]
    bands = np.where(rows < 0, BANDS - 1, np.searchsorted(RARITY_BANDS, table.rarity[rows]))
    cells = view_of(first.bag.features[ours]) * BANDS + bands
    sums = np.bincount(cells, first.weights[ours] * second.weights[theirs], len(VIEWS) * BANDS)
    return sums.reshape(len(VIEWS), BANDS)


def nearest_statistics(similarities: np.ndarray, neighbours: int) -> np.ndarray:
    """(texts, 2): the mean and spread of each row's highest similarities to a cohort."""
    nearest = np.sort(similarities, axis=1)[:, -neighbours:]
    return np.column_stack([nearest.mean(axis=1), nearest.std(axis=1).clip(1e-3)])


def against_cohort(similarity: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """How far pairs' similarity stands out from both sides' `nearest_statistics`."""
    return np.mean([(similarity - side[:, 0]) / side[:, 1] for side in (first, second)], axis=0)
