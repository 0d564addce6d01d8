"""Five views of a text's style, as hashed n-grams. None needs a word list or a language model."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from authorship.ngrams import (
    DIGIT,
    LETTER,
    character_kinds,
    code_points,
    lower_case,
    ngrams,
    span_hashes,
    token_spans,
)

VIEWS = ("words", "word pairs", "grammar", "characters", "punctuation")
VIEW_SHIFT = np.uint32(29)  # a feature is 32 bits: three for its view, the rest its hash
SHORT_WORD = 4


class Occurrences(NamedTuple):
    """One view's features in the order of the text, and the character at which each starts."""

    features: np.ndarray
    starts: np.ndarray


def occurrences(text: str) -> list[Occurrences]:
    """One entry for each of `VIEWS`, from a normalised text."""
    codes = code_points(text)
    is_upper = codes != code_points(lower_case(text))
    starts, ends, _ = token_spans(codes)
    tokens = span_hashes(codes, starts, ends)

    # A long word keeps only its ending and its capital: much of its grammar, none of its topic.
    endings = (
        codes[ends - 1] * np.uint64(2**22)
        + codes[np.maximum(ends - 2, 0)] * np.uint64(2)
        + is_upper[starts]
    )
    masked = np.where(ends - starts <= SHORT_WORD, tokens, endings)

    # Each run of small letters, of capitals or of digits shrinks to one character.
    kinds = character_kinds(codes)
    shapes = np.where(
        kinds == LETTER,
        np.where(is_upper, ord("A"), ord("a")),
        np.where(kinds == DIGIT, ord("0"), codes),
    )
    kept = np.flatnonzero(
        (np.diff(shapes, prepend=-1) != 0) | ((kinds != LETTER) & (kinds != DIGIT))
    )

    views = [
        (tokens, 1, starts),
        (tokens, 2, starts),
        (masked, 3, starts),
        (codes, 4, np.arange(len(codes))),
        (shapes[kept].astype(np.uint64), 5, kept),
    ]
    found = []
    for view, (items, n, item_starts) in enumerate(views):
        hashes = (ngrams(items, n) >> np.uint64(35)).astype(np.uint32)
        found.append(
            Occurrences(hashes | np.uint32(view) << VIEW_SHIFT, item_starts[: len(hashes)])
        )
    return found


class Bag(NamedTuple):
    """A text's distinct features, sorted (so grouped by view), and how often each occurs."""

    features: np.ndarray
    counts: np.ndarray


def count_occurrences(views: Sequence[np.ndarray]) -> Bag:
    features, counts = np.unique(np.concatenate(views), return_counts=True)
    return Bag(features, counts.astype(np.float32))


def view_of(features: np.ndarray) -> np.ndarray:
    return (features >> VIEW_SHIFT).astype(np.intp)
