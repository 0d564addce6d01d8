"""The one interface of all pair methods."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from authorship.problems import Problem, as_problems


class Labelled(NamedTuple):
    problems: list[Problem]
    labels: np.ndarray

    def joined(self, other: Labelled) -> Labelled:
        return Labelled(self.problems + other.problems, np.concatenate([self.labels, other.labels]))

    def take(self, positions: Iterable[int]) -> Labelled:
        positions = list(positions)
        return Labelled([self.problems[at] for at in positions], self.labels[positions])


class PairVerifier(ClassifierMixin, BaseEstimator):
    """A scikit-learn classifier of `(known, unknown)` pairs, where `known` is one text or several.

    Label 1, and a positive score, mean the same author. A method implements `_fit` and `_score`.
    """

    def fit(
        self, pairs: Iterable[Any], labels: Any, development: tuple[Any, Any] | None = None
    ) -> Self:
        """`development` is `(pairs, labels)`. Without it, the last tenth of each label serves."""
        train = _labelled(pairs, labels)
        if len(set(train.labels)) < 2:
            raise ValueError("Expected both same-author and different-author pairs.")
        if development is None:
            by_label = [np.flatnonzero(train.labels == label) for label in (0, 1)]
            # A label's only pair has to serve on both sides.
            cuts = [len(own) - max(1, len(own) // 10) for own in by_label]
            kept = [own[: cut or 1] for own, cut in zip(by_label, cuts, strict=True)]
            held = [own[cut:] for own, cut in zip(by_label, cuts, strict=True)]
            self._fit(*(train.take(np.sort(np.concatenate(side))) for side in (kept, held)))
        else:
            self._fit(train, _labelled(*development))
        self.classes_ = np.array([0, 1])
        return self

    def decision_function(self, pairs: Iterable[Any]) -> np.ndarray:
        check_is_fitted(self)
        problems = as_problems(pairs)
        return self._score(problems) if problems else np.empty(0)

    def predict(self, pairs: Iterable[Any]) -> np.ndarray:
        return (self.decision_function(pairs) > 0).astype(int)

    def scores_and_trust(self, problems: list[Problem]) -> tuple[np.ndarray, np.ndarray]:
        """The scores, and the factor by which each was scaled down for an unfamiliar genre."""
        return self._score(problems), np.ones(len(problems))

    def _fit(self, train: Labelled, development: Labelled) -> None:
        raise NotImplementedError

    def _score(self, problems: list[Problem]) -> np.ndarray:
        raise NotImplementedError


def _labelled(pairs: Iterable[Any], labels: Any) -> Labelled:
    problems, labels = as_problems(pairs), np.asarray(labels)
    if labels.shape != (len(problems),) or not np.isin(labels, (0, 1)).all():
        raise ValueError(f"Expected {len(problems)} labels, each 0 or 1, one for each pair.")
    return Labelled(problems, labels.astype(int))
