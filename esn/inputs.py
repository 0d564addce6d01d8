"""The ESN paper's two ways to turn text into a series of vectors (section 4.2)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.base import BaseEstimator

from authorship.cache import Arrays, cached_arrays, stage_path
from authorship.corpora.pretraining import paragraphs
from authorship.tokens import stream_tokens
from authorship.vectors import Vectors, load_vectors
from esn.trigram_vectors import train_trigram_vectors, trigram_hashes


class Series(NamedTuple):
    """Texts as the reservoir reads them. Outputs are wanted at word tokens, which end at `ends`."""

    table: np.ndarray
    ids: list[np.ndarray]
    sampled: list[np.ndarray] | None
    ends: list[np.ndarray]

    def strided(self, stride: int) -> tuple[list[np.ndarray], list[np.ndarray]]:
        """The steps of every `stride`th token, and where those tokens end."""
        steps = self.sampled or [np.arange(len(ids)) for ids in self.ids]
        return [own[::stride] for own in steps], [own[::stride] for own in self.ends]


class WordInput(BaseEstimator):
    """WV: a step per token.

    Args:
        vectors: a spaCy pipeline's name, or a GloVe text file.
        white_space: whether line breaks and runs of spaces are steps too.
    """

    def __init__(self, vectors: str = "en_core_web_lg", white_space: bool = True) -> None:
        self.vectors = vectors
        self.white_space = white_space

    def series(self, texts: Sequence[str]) -> Series:
        tokens = [
            own if self.white_space else own[~own["is_space"]] for own in stream_tokens(texts)
        ]
        vectors = load_vectors(self.vectors)
        ids = [vectors.ids(own["word"]) for own in tokens]
        return Series(vectors.table, ids, None, [own["end"] for own in tokens])


class TrigramInput(BaseEstimator):
    """C3: a step per character, with outputs sampled at each token's last character.

    Args:
        trigram_corpus: what the vectors are trained on, once: "wikipedia" or "demo".
        examples: how many predictions train them, but no more than the corpus has characters.
    """

    def __init__(
        self,
        trigram_corpus: str = "wikipedia",
        dimensions: int = 60,
        examples: int = 20_000_000,
        trigram_seed: int = 0,
    ) -> None:
        self.trigram_corpus = trigram_corpus
        self.dimensions = dimensions
        self.examples = examples
        self.trigram_seed = trigram_seed

    def series(self, texts: Sequence[str]) -> Series:
        vectors, ends = self.vectors(), [own["end"] for own in stream_tokens(texts)]
        ids = [vectors.ids(trigram_hashes(text)) for text in texts]
        return Series(vectors.table, ids, [own - 1 for own in ends], ends)

    def vectors(self) -> Vectors:
        def train() -> Arrays:
            text = " ".join(paragraphs(self.trigram_corpus))
            examples = min(self.examples, len(text))
            return vars(train_trigram_vectors(text, self.dimensions, examples, self.trigram_seed))

        return Vectors(**cached_arrays(stage_path("trigrams", TrigramInput, self, ".npz"), train))
