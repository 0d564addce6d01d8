"""The nine feature categories of Halvani, Winter and Pflug (2016), and their similarity."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np

from authorship.ngrams import code_points, combine, ngrams, span_hashes, token_spans

N_GRAMS, AFFIXES, AFFIX_GRAMS = range(1, 11), range(1, 5), range(2, 5)
SETTINGS: list[tuple[str, tuple[int, ...]]] = [
    *(("punctuation n-grams", (n,)) for n in N_GRAMS),
    *(("character n-grams", (n,)) for n in N_GRAMS),
    *(("most frequent tokens", (percent,)) for percent in range(5, 51, 5)),
    *(("prefixes", (k,)) for k in AFFIXES),
    *(("suffixes", (k,)) for k in AFFIXES),
    *(("prefix n-grams", nk) for nk in product(AFFIX_GRAMS, AFFIXES)),
    *(("suffix n-grams", nk) for nk in product(AFFIX_GRAMS, AFFIXES)),
    *(("prefix with suffix", nk) for nk in product(AFFIXES, AFFIXES)),
    *(("suffix with next prefix", nk) for nk in product(AFFIXES, AFFIXES)),
]


def features(text: str) -> Iterator[np.ndarray]:
    """For each of `SETTINGS`, a hash for every occurrence of a feature."""
    codes = code_points(" ".join(re.sub(r"\d", "", text).split()))
    starts, ends, is_word = token_spans(codes)
    tokens = span_hashes(codes, starts, ends)
    prefixes = {k: span_hashes(codes, starts, np.minimum(starts + k, ends)) for k in AFFIXES}
    suffixes = {k: span_hashes(codes, np.maximum(ends - k, starts), ends) for k in AFFIXES}
    categories = {
        "punctuation n-grams": lambda n: ngrams(tokens[~is_word], n),
        "character n-grams": lambda n: ngrams(codes, n),
        "most frequent tokens": lambda percent: _most_frequent(tokens, percent),
        "prefixes": lambda k: prefixes[k],
        "suffixes": lambda k: suffixes[k],
        "prefix n-grams": lambda n, k: ngrams(prefixes[k], n),
        "suffix n-grams": lambda n, k: ngrams(suffixes[k], n),
        "prefix with suffix": lambda n, k: combine(prefixes[n], suffixes[k]),
        "suffix with next prefix": lambda n, k: combine(suffixes[n][:-1], prefixes[k][1:]),
    }
    for category, setting in SETTINGS:
        yield categories[category](*setting)  # type: ignore[operator]


def _most_frequent(tokens: np.ndarray, percent: int) -> np.ndarray:
    types, counts = np.unique(tokens, return_counts=True)
    top = np.argsort(-counts, kind="stable")[: -(-len(types) * percent // 100)]
    return np.repeat(types[top], counts[top])


def similarity(first: np.ndarray, second: np.ndarray) -> float:
    """1 / (1 + Manhattan distance) between the relative frequencies of two bags of hashes."""
    if not len(first) or not len(second):
        return 1 / 3  # as for bags with nothing in common
    # One sort counts both bags: each hash's lowest bit says which bag it came from.
    one = np.uint64(1)
    merged = np.sort(np.concatenate([first & ~one, second | one]))
    steps = np.where(merged & one, -1 / len(second), 1 / len(first))
    starts = np.flatnonzero(np.append(True, (merged[1:] ^ merged[:-1]) > one))
    return 1 / (1 + np.abs(np.add.reduceat(steps, starts)).sum())


def halvani_similarities(pair: tuple[str, str]) -> np.ndarray:
    return np.array([similarity(*bags) for bags in zip(*map(features, pair), strict=True)])
