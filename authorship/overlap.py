"""Passages that two texts share word for word: quotation, not style."""

import numpy as np

from authorship.ngrams import ngrams, word_hashes
from authorship.streams import runs

PASSAGE_WORDS = 8


def shared_spans(text: str, other: str) -> list[tuple[int, int]]:
    """The stretches of `text` made of runs of eight words that are in `other` too."""
    words, starts, _ = word_hashes(text)
    ours = ngrams(words, PASSAGE_WORDS)
    theirs = np.sort(ngrams(word_hashes(other)[0], PASSAGE_WORDS))
    if not len(ours) or not len(theirs):
        return []
    shared = theirs.take(np.searchsorted(theirs, ours), mode="clip") == ours
    if not shared.any():
        return []
    covered = np.convolve(shared, np.ones(PASSAGE_WORDS)) > 0
    # A stretch runs up to the next word, so that its closing punctuation goes with it.
    offsets = np.append(starts, len(text))[runs(covered)]
    return [(start, end) for start, end in offsets.tolist()]


def cut_spans(text: str, spans: list[tuple[int, int]]) -> str:
    """`text` without the given ordered, disjoint stretches."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def without_shared(text: str, other: str) -> str:
    """`text` less all that it shares with `other`, including runs that the cuts bring together."""
    while spans := shared_spans(text, other):
        text = cut_spans(text, spans)
    return text
