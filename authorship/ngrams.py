"""Tokens and n-grams as 64-bit hashes, computed for a whole text at once in NumPy.

Hashes make counting a sort, need no vocabulary, and let a model hold counts without text.
"""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np

BASE = 0x9E3779B97F4A7C15
INVERSE = pow(BASE, -1, 2**64)
SPACE, LETTER, DIGIT, SYMBOL = range(4)


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", errors="surrogatepass"), np.uint32)


def _kind(code: int) -> int:
    char = chr(code)
    if char.isspace():
        return SPACE
    if char.isalpha() or unicodedata.combining(char):
        return LETTER
    return DIGIT if char.isdigit() else SYMBOL


@cache
def _common_kinds() -> np.ndarray:
    return np.array([_kind(code) for code in range(0x2100)], np.uint8)


def character_kinds(codes: np.ndarray) -> np.ndarray:
    """SPACE, LETTER, DIGIT or SYMBOL for each code point."""
    kinds = _common_kinds().take(codes, mode="clip")
    if (rare := codes >= len(_common_kinds())).any():
        distinct, positions = np.unique(codes[rare], return_inverse=True)
        kinds[rare] = np.array([_kind(code) for code in distinct.tolist()], np.uint8)[positions]
    return kinds


class Spans(NamedTuple):
    """Where a text's tokens start and end, and which of them are words or numbers."""

    starts: np.ndarray
    ends: np.ndarray
    is_word: np.ndarray


def token_spans(codes: np.ndarray) -> Spans:
    """Words (with their inner apostrophes), numbers, and each other visible character."""
    kinds = character_kinds(codes)
    inside = (kinds == LETTER) | (kinds == DIGIT)
    inside[1:-1] |= (codes[1:-1] == ord("'")) & inside[:-2] & inside[2:]
    joined = np.zeros(len(codes) + 1, bool)
    joined[1:-1] = inside[:-1] & inside[1:]
    starts = np.flatnonzero((kinds != SPACE) & ~joined[:-1])
    ends = np.flatnonzero((kinds != SPACE) & ~joined[1:]) + 1
    return Spans(starts, ends, inside[starts])


@cache
def _powers(base: int, bits: int) -> np.ndarray:
    return np.cumprod(np.full(2**bits, base, np.uint64))


def span_hashes(codes: np.ndarray, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """A hash of each `codes[start:end]` that does not depend on where it stands."""
    bits = max(16, len(codes).bit_length())
    sums = np.zeros(len(codes) + 1, np.uint64)
    np.cumsum(codes * _powers(BASE, bits)[: len(codes)], out=sums[1:])
    return scramble((sums[ends] - sums[starts]) * _powers(INVERSE, bits)[starts])


def scramble(hashes: np.ndarray) -> np.ndarray:
    """Spread every input bit over the output, so that its top bits can serve as an index."""
    hashes = (hashes ^ (hashes >> np.uint64(32))) * np.uint64(BASE)
    return hashes ^ (hashes >> np.uint64(29))


def combine(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Hashes of ordered pairs."""
    return scramble(first * np.uint64(INVERSE) + second)


def ngrams(items: np.ndarray, n: int) -> np.ndarray:
    """Hashes of all runs of `n` items (code points or hashes), in order of their first item."""
    count = max(len(items) - n + 1, 0)
    hashes = items[:count].astype(np.uint64)
    for offset in range(1, n):
        hashes *= np.uint64(INVERSE)
        hashes += items[offset : offset + count]
    return scramble(hashes)


def lower_case(text: str) -> str:
    """Lower case of the same length, so that offsets still hold."""
    return text.replace("İ", "i").lower()


def word_hashes(text: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The hash, start and end of each word, ignoring case and punctuation."""
    codes = code_points(lower_case(text))
    spans = token_spans(codes)
    starts, ends = spans.starts[spans.is_word], spans.ends[spans.is_word]
    return span_hashes(codes, starts, ends), starts, ends
