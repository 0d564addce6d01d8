"""Streams of text, the passages in them, and scores along them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Passage(NamedTuple):
    """`text[start:end]` is by `author`."""

    start: int
    end: int
    author: str = "author"


class Issue(NamedTuple):
    """A tagged stream, such as one issue of a magazine."""

    name: str
    text: str
    passages: list[Passage]


class Trace(NamedTuple):
    """Scores along a text. Step `i` covers the characters from `ends[i - 1]` up to `ends[i]`."""

    ends: np.ndarray  # (steps,)
    scores: np.ndarray  # (steps, authors)

    def at(self, ends: np.ndarray) -> np.ndarray:
        """The scores at other steps, such as another tokenizer's tokens."""
        return self.scores.take(np.searchsorted(self.ends, ends), axis=0, mode="clip")


def step_labels(
    ends: np.ndarray, passages: Sequence[Passage], authors: Sequence[str]
) -> np.ndarray:
    """(steps, authors): whether each step's last character lies in a passage by each author."""
    labels = np.zeros((len(ends), len(authors)), bool)
    for start, end, author in passages:
        if author in authors:
            first, last = np.searchsorted(ends, [start, end], side="right")
            labels[first:last, authors.index(author)] = True
    return labels


def runs(flags: np.ndarray) -> np.ndarray:
    """(runs, 2): where each stretch of true values starts and stops."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
