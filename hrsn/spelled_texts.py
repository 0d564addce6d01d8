"""Whole texts as `PoolingEncoder` reads them: sentences of words, and each word's spelling."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from spacy.strings import get_string_id

from authorship.ngrams import code_points, ngrams, span_hashes, token_spans
from authorship.normalising import normalise
from authorship.vectors import Vectors

SENTENCE_WORDS = 32  # a longer sentence carries on as a new one
SENTENCE_ENDS = code_points(".!?")
SPELLING_NGRAM = 3


class SpelledBatch(NamedTuple):
    """Some excerpts. Each distinct word is described once."""

    vectors: np.ndarray  # (words, width) pretrained
    pieces: np.ndarray  # hashes of each word, and of its character n-grams
    piece_words: np.ndarray  # the word of each
    sentences: np.ndarray  # (sentences, SENTENCE_WORDS) words, where -1 pads
    sentence_excerpts: np.ndarray  # the excerpt of each


class SpelledTexts:
    def __init__(self, texts: Sequence[str], vectors: Vectors, buckets: int) -> None:
        texts = [normalise(text) or "." for text in texts]  # an empty text needs an embedding too
        words: dict[str, int] = {}
        self.sentences = [_sentences(text, words) for text in texts]
        self.table = vectors.table
        self.vector_rows = vectors.ids(np.array([get_string_id(w) for w in words], np.uint64))
        hashes, self.piece_counts = _spellings(list(words))
        self.pieces = (hashes % np.uint64(buckets)).astype(np.int32)
        self.piece_starts = np.cumsum(self.piece_counts) - self.piece_counts

    def draw(self, text: int, size: int, rng: np.random.Generator) -> np.ndarray:
        """An excerpt: `size` sentences from anywhere in a text, in their order."""
        sentences = self.sentences[text]
        return sentences[np.sort(rng.permutation(len(sentences))[:size])]

    def deal(self, size: int) -> tuple[list[np.ndarray], np.ndarray]:
        """All sentences, dealt into excerpts of about `size`; and each text's first excerpt."""
        counts = np.array([max(1, round(len(own) / size)) for own in self.sentences])
        hands = zip(self.sentences, counts, strict=True)
        return [own[at::n] for own, n in hands for at in range(n)], np.cumsum(counts) - counts

    def batch(self, excerpts: Sequence[np.ndarray]) -> SpelledBatch:
        sentences = np.concatenate(excerpts)
        real = sentences >= 0
        sentences[real], words = pd.factorize(sentences[real])
        counts = self.piece_counts[words]
        piece_words = np.repeat(np.arange(len(words), dtype=np.int32), counts)
        shifts = self.piece_starts[words] - (np.cumsum(counts) - counts)
        return SpelledBatch(
            self.table[self.vector_rows[words]],
            self.pieces[np.arange(len(piece_words)) + shifts[piece_words]],
            piece_words,
            sentences,
            np.repeat(np.arange(len(excerpts), dtype=np.int32), list(map(len, excerpts))),
        )


def _sentences(text: str, words: dict[str, int]) -> np.ndarray:
    """(sentences, SENTENCE_WORDS) numbers in `words`, which grows."""
    codes = code_points(text)
    starts, ends, _ = token_spans(codes)
    _, firsts, kinds = np.unique(
        span_hashes(codes, starts, ends), return_index=True, return_inverse=True
    )
    spans = zip(starts[firsts].tolist(), ends[firsts].tolist(), strict=True)
    numbers = np.array([words.setdefault(text[start:end], len(words)) for start, end in spans])
    closes, at = np.isin(codes[starts], SENTENCE_ENDS), np.arange(len(starts))
    opens = np.append(True, closes[:-1] & ~closes[1:])
    position = (at - np.maximum.accumulate(at * opens)) % SENTENCE_WORDS
    sentence = np.cumsum(position == 0) - 1
    rows = np.full((sentence[-1] + 1, SENTENCE_WORDS), -1, np.int32)
    rows[sentence, position] = numbers[kinds]
    return rows


def _spellings(words: list[str]) -> tuple[np.ndarray, np.ndarray]:
    """Word after word, the hashes of its n-grams and of itself; and how many each word has."""
    codes = code_points("".join(f" {word} " for word in words))
    sizes = np.array([len(word) + 2 for word in words])
    ends = np.cumsum(sizes)
    hashes = np.resize(ngrams(codes, SPELLING_NGRAM), len(codes))
    left = np.repeat(ends, sizes) - np.arange(len(codes))
    # The first n-gram that would run into the next word gives its place to the whole word.
    hashes[left == SPELLING_NGRAM - 1] = span_hashes(codes, ends - sizes, ends)
    return hashes[left >= SPELLING_NGRAM - 1], sizes - SPELLING_NGRAM + 2
