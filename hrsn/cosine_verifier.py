"""PAN's outside reference: the cosine of TF-IDF vectors of common character n-grams."""

import numpy as np

from authorship.lookup import positions
from authorship.ngrams import code_points, lower_case, ngrams
from authorship.problems import Problem
from authorship.thresholds import equal_error_threshold
from hrsn.batching import distinct_texts
from hrsn.interface import Labelled, PairVerifier

MAX_TEXTS = 2000  # plenty to find the commonest n-grams


class CosineVerifier(PairVerifier):
    """The score is the cosine less its equal-error threshold on the development set.

    Args:
        n: the n-grams' length, in lower-cased characters.
        vocabulary: how many of the training texts' most frequent n-grams count.
    """

    def __init__(self, n: int = 4, vocabulary: int = 3000) -> None:
        self.n = n
        self.vocabulary = vocabulary

    def _fit(self, train: Labelled, development: Labelled) -> None:
        texts = distinct_texts(train.problems)
        hashes, counts = zip(*map(self._count, texts[:: 1 + len(texts) // MAX_TEXTS]), strict=True)
        distinct, at, users = np.unique(
            np.concatenate(hashes), return_inverse=True, return_counts=True
        )
        kept = np.sort(
            np.argsort(-np.bincount(at, np.concatenate(counts)), kind="stable")[: self.vocabulary]
        )
        self.ngrams_, self.idf_ = distinct[kept], 1 + np.log((1 + len(hashes)) / (1 + users[kept]))
        self.threshold_ = equal_error_threshold(
            self._cosines(development.problems), development.labels
        )

    def _score(self, problems: list[Problem]) -> np.ndarray:
        return self._cosines(problems) - self.threshold_

    def _cosines(self, problems: list[Problem]) -> np.ndarray:
        return np.array([self._vector(p.known_text) @ self._vector(p.unknown) for p in problems])

    def _count(self, text: str) -> tuple[np.ndarray, np.ndarray]:
        codes = code_points(" ".join(lower_case(text).split()).ljust(self.n))
        return np.unique(ngrams(codes, self.n), return_counts=True)

    def _vector(self, text: str) -> np.ndarray:
        hashes, counts = self._count(text)
        at = positions(hashes, self.ngrams_)
        vector = (at >= 0) * counts[at] * self.idf_
        return vector / (np.linalg.norm(vector) or 1)
