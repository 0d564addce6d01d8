"""A stream as a run of short blocks, each with its style features and its words."""

from typing import NamedTuple

import numpy as np

from authorship.ngrams import word_hashes
from authorship.normalising import normalise
from authorship.pieces import piece_pattern
from authorship.style_features import occurrences


class Blocks(NamedTuple):
    ends: np.ndarray  # (blocks,) character offsets into the text as given
    features: np.ndarray  # every occurrence of a style feature
    feature_blocks: np.ndarray  # the block of each
    words: np.ndarray  # every word, as a hash
    word_blocks: np.ndarray


def split_blocks(text: str, words: int) -> Blocks:
    found = list(piece_pattern(words).finditer(text))
    pieces = [normalise(block[0]) for block in found] or [""]
    starts = np.cumsum([0, *(len(piece) + 1 for piece in pieces)])
    joined = " ".join(pieces)
    block_at = np.repeat(np.arange(len(pieces), dtype=np.int32), np.diff(starts))
    views, (hashes, word_starts, _) = occurrences(joined), word_hashes(joined)
    return Blocks(
        np.array([block.end() for block in found] or [len(text)]),
        np.concatenate([view.features for view in views]),
        np.concatenate([block_at[view.starts] for view in views]),
        hashes,
        block_at[word_starts],
    )
