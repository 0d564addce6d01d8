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
    return _covered_spans(shared, starts, len(text))


def cut_spans(text: str, spans: list[tuple[int, int]]) -> str:
    """`text` without the given ordered, disjoint stretches."""
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))


def without_shared(text: str, other: str) -> str:
    """`text` less all that it shares with `other`, including runs that the cuts bring together."""
    while spans := shared_spans(text, other):
        text = cut_spans(text, spans)
    return text


def without_repeats(text: str) -> str:
    """`text` less each run of eight words that stands earlier in it: a copy adds no evidence."""
    words, starts, _ = word_hashes(text)
    hashes = ngrams(words, PASSAGE_WORDS)
    repeated = np.ones(len(hashes), bool)
    repeated[np.unique(hashes, return_index=True)[1]] = False
    return cut_spans(text, _covered_spans(repeated, starts, len(text)))


def _covered_spans(marked_runs: np.ndarray, starts: np.ndarray, size: int) -> list[tuple[int, int]]:
    if not marked_runs.any():
        return []
    covered = np.convolve(marked_runs, np.ones(PASSAGE_WORDS)) > 0
    # A stretch runs up to the next word, so that its closing punctuation goes with it.
    return [(start, end) for start, end in np.append(starts, size)[runs(covered)].tolist()]
