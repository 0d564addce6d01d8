"""N-gram cosines, measured against each text's nearest neighbours in a cohort."""

import numpy as np
import scipy.sparse

from authorship.feature_table import FeatureTable
from authorship.fingerprint import digest
from authorship.problems import Problem
from authorship.style_features import VIEWS, view_of
from authorship.thresholds import equal_error_threshold
from hrsn.batching import batches, distinct_texts, numbered_texts
from hrsn.interface import Labelled, PairVerifier
from hrsn.weighted_features import (
    Weighted,
    against_cohort,
    nearest_statistics,
    overlaps,
    style_bag,
    weigh,
)

DENSE_SHARE = 0.03  # features in more of the cohort than this multiply faster as a dense matrix


class CohortVerifier(PairVerifier):
    """Two texts count as alike only if they are more alike than their neighbours are to them.

    The score is the mean over the five views of `authorship.style_features`, less its equal-error
    threshold on the development set. Little is learnt, so a small corpus will do.

    Args:
        cohort: how many training texts to draw.
        neighbours: how many of them each text is measured against.
    """

    def __init__(self, cohort: int = 1500, neighbours: int = 50, seed: int = 0) -> None:
        self.cohort = cohort
        self.neighbours = neighbours
        self.seed = seed

    def _fit(self, train: Labelled, development: Labelled) -> None:
        texts = distinct_texts(train.problems)
        drawn = np.random.default_rng(self.seed).permutation(len(texts))[: self.cohort]
        bags = [style_bag(texts[at]) for at in drawn]
        self.table_ = FeatureTable.count(
            (bag.features for bag in bags), min_users=1 + (len(bags) > 100)
        )
        self.cohort_ = self._matrix([weigh(bag, self.table_) for bag in bags]).tocsc()
        self.members_ = np.array([digest(texts[at]) for at in drawn])
        self.threshold_ = equal_error_threshold(
            self._standing(development.problems), development.labels
        )

    def _score(self, problems: list[Problem]) -> np.ndarray:
        return self._standing(problems) - self.threshold_

    def _standing(self, problems: list[Problem]) -> np.ndarray:
        return np.concatenate([self._batch_standing(own) for own in batches(problems)])

    def _batch_standing(self, problems: list[Problem]) -> np.ndarray:
        texts, first, second = numbered_texts(problems)
        weighted = [weigh(style_bag(text), self.table_) for text in texts]
        cosines = np.array(
            [
                overlaps(weighted[a], weighted[b], self.table_).sum(axis=1)
                for a, b in zip(first, second, strict=True)
            ]
        )
        matrix, views = self._matrix(weighted).tocsc(), view_of(self.table_.features)
        common = self.table_.users > DENSE_SHARE * self.table_.texts
        itself = np.array([digest(text) for text in texts])[:, None] == self.members_
        standing = np.zeros(len(problems))
        for view in range(len(VIEWS)):
            dense, sparse = (views == view) & common, (views == view) & ~common
            similarities = matrix[:, dense].toarray() @ self.cohort_[:, dense].toarray().T
            similarities += (matrix[:, sparse] @ self.cohort_[:, sparse].T).toarray()
            neighbours = min(self.neighbours, max(len(self.members_) - 1, 1))
            nearest = nearest_statistics(np.where(itself, 0, similarities), neighbours)
            standing += against_cohort(cosines[:, view], nearest[first], nearest[second])
        return standing / len(VIEWS)

    def _matrix(self, texts: list[Weighted]) -> scipy.sparse.csr_array:
        rows = [own.rows[own.rows >= 0] for own in texts]
        weights = np.concatenate([own.weights[own.rows >= 0] for own in texts])
        starts = np.cumsum([0, *map(len, rows)])
        return scipy.sparse.csr_array(
            (weights, np.concatenate(rows), starts), (len(texts), len(self.table_.features))
        )
