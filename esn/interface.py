"""The one interface of all stream methods."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from authorship.streams import Passage, Trace, step_labels

type Tags = Sequence[Sequence[Passage]]


class StreamDetector(BaseEstimator):
    """Learns authors from tagged texts, and scores every part of a new text for each of them.

    A higher score speaks for the author. A method implements `_fit` and `_trace`. It may also have
    `cross_decision(texts, passages, folds)`, if it can score all folds faster than one by one.
    """

    threshold: float | None = None  # set by a method whose scores have a natural one

    def fit(self, texts: Sequence[str], passages: Sequence[Sequence[Any]]) -> Self:
        """`passages` lists each text's `(start, end)` or `(start, end, author)`, in characters."""
        self._fit(texts, self._check(texts, passages))
        return self

    def decision_function(self, texts: Sequence[str]) -> list[Trace]:
        """A trace per text, with a column of scores for each of `authors_`."""
        check_is_fitted(self)
        _require_texts(texts)
        return self._trace(texts)

    def evidence(self, texts: Sequence[str]) -> list[Trace]:
        """Scores before any smoothing, for reports."""
        return self.decision_function(texts)

    def _fit(self, texts: Sequence[str], passages: Tags) -> None:
        raise NotImplementedError

    def _trace(self, texts: Sequence[str]) -> list[Trace]:
        raise NotImplementedError

    def _check(self, texts: Sequence[str], passages: Sequence[Sequence[Any]]) -> Tags:
        _require_texts(texts)
        tags = [[Passage(*passage) for passage in own] for own in passages]
        if len(tags) != len(texts) or not any(tags):
            raise ValueError("Expected a list of passages for each text, and at least one passage.")
        self.authors_ = sorted({passage.author for own in tags for passage in own})
        return tags

    def _targets(self, ends: Sequence[np.ndarray], passages: Tags) -> list[np.ndarray]:
        return [step_labels(e, own, self.authors_) for e, own in zip(ends, passages, strict=True)]


def _require_texts(texts: Sequence[str]) -> None:
    if isinstance(texts, str) or not all(isinstance(text, str) for text in texts):
        raise ValueError("Expected a list of strings.")
