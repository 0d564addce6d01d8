"""A space of common features, with the directions in which one author's texts vary turned down."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from authorship.feature_table import FeatureTable
from authorship.style_features import VIEWS, Bag, view_of
from hrsn.weighted_features import against_cohort, nearest_statistics

NEIGHBOURS, GENRE_AXES = 100, 6
AXIS_BANDS = [2, 8, 24, 80]
MAX_COHORT = 5000


class Placed(NamedTuple):
    """Texts in the space. Each array has a row per text."""

    vectors: np.ndarray  # centred feature vectors
    plain: np.ndarray  # their coordinates on the main axes
    damped: np.ndarray  # the same, with within-author variation turned down
    lengths: np.ndarray  # of the whole vector after damping


@dataclass(frozen=True)
class StyleSpace:
    table: FeatureTable  # the commonest features
    mean: np.ndarray
    packed_axes: np.ndarray  # (dimensions, features) in 8 bits, which keeps a model small
    damping: np.ndarray  # (dimensions, dimensions)
    cohort: np.ndarray  # (texts, dimensions)

    @classmethod
    def fit(
        cls,
        table: FeatureTable,
        excerpts: Sequence[Bag],
        authors: np.ndarray,
        texts: Sequence[Bag],
        dimensions: int,
        seed: int,
    ) -> StyleSpace:
        """`excerpts` and their `authors` give the axes; whole `texts` are the cohort."""
        from sklearn.utils.extmath import randomized_svd

        vectors = _feature_vectors(excerpts, table)
        mean = vectors.mean(axis=0)
        vectors -= mean
        dimensions = max(GENRE_AXES, min(dimensions, len(vectors) // 10))
        axes = randomized_svd(vectors, dimensions, n_iter=2, random_state=seed)[2]
        packed = np.round(127 * axes / abs(axes).max(axis=1, keepdims=True)).astype(np.int8)
        space = cls(table, mean, packed, np.empty(0), np.empty(0))

        coordinates = vectors @ space.axes.T
        sums = np.zeros((authors.max() + 1, len(axes)))
        np.add.at(sums, authors, coordinates)
        within = coordinates - sums[authors] / np.bincount(authors)[authors, None]
        variances, directions = np.linalg.eigh(within.T @ within)
        floor = max(np.median(variances), 1e-9)
        damping = directions * np.sqrt(floor / variances.clip(floor))
        # A rotation changes no distance, and puts first the axes on which authors differ most.
        means = (coordinates - within) @ damping
        rotation = np.linalg.eigh(means.T @ means)[1][:, ::-1]
        space = replace(space, damping=(damping @ rotation).astype(np.float32))
        placed = space.place(texts[:: 1 + len(texts) // MAX_COHORT])
        return replace(space, cohort=(placed.damped / placed.lengths[:, None]).astype(np.float16))

    @cached_property
    def axes(self) -> np.ndarray:
        axes = self.packed_axes.astype(np.float32)
        return axes / np.linalg.norm(axes, axis=1, keepdims=True)

    def place(self, bags: Sequence[Bag]) -> Placed:
        vectors = _feature_vectors(bags, self.table) - self.mean
        plain = vectors @ self.axes.T
        damped = plain @ self.damping
        squares = _dots(vectors, vectors) - _dots(plain, plain) + _dots(damped, damped)
        return Placed(vectors, plain, damped, np.sqrt(squares.clip(1e-9)))

    def compare(self, placed: Placed, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Symmetric measures of the pairs of texts `first` and `second`, a row for each."""
        by_view = np.column_stack(
            [_dots(v[first], v[second]) for v in _views(placed.vectors, self.table)]
        )
        whole = by_view.sum(axis=1)
        plain, damped = (_dots(own[first], own[second]) for own in (placed.plain, placed.damped))
        scale = placed.lengths[first] * placed.lengths[second]
        cosine = (whole - plain + damped) / scale
        units = placed.damped / placed.lengths[:, None]
        nearest = nearest_statistics(units @ self.cohort.T.astype(np.float32), NEIGHBOURS)
        # How much of a text the axes explain, and where it lies, tell a familiar genre from a new.
        kind = np.column_stack([nearest, _dots(units, units), placed.plain[:, :GENRE_AXES]])
        bands = [(own[first], own[second]) for own in np.split(placed.damped, AXIS_BANDS, axis=1)]
        return np.column_stack(
            [
                by_view / scale[:, None],
                *(_dots(a, b) / scale for a, b in bands),
                *(np.sqrt(_dots(a - b, a - b)) for a, b in bands),
                cosine,
                plain / scale,
                against_cohort(cosine, nearest[first], nearest[second]),
                (kind[first] + kind[second]) / 2,
            ]
        )


def _feature_vectors(bags: Sequence[Bag], table: FeatureTable) -> np.ndarray:
    """(texts, features): damped counts, weighted by rarity, of unit length in each view."""
    vectors = np.zeros((len(bags), len(table.features)), np.float32)
    weights = np.sqrt(table.rarity.clip(0.3))
    for vector, (features, counts) in zip(vectors, bags, strict=True):
        rows = table.rows(features)
        known = rows >= 0
        vector[rows[known]] = np.log1p(counts[known]) * weights[rows[known]]
    for view in _views(vectors, table):
        view /= np.sqrt(_dots(view, view)).clip(1e-9)[:, None]
    return vectors


def _views(vectors: np.ndarray, table: FeatureTable) -> list[np.ndarray]:
    return np.split(vectors, np.searchsorted(view_of(table.features), range(1, len(VIEWS))), axis=1)


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second)
