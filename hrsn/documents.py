"""Texts as the encoder reads them: sentences of word ids."""

from collections.abc import Sequence

import numpy as np

from authorship.problems import Problem
from authorship.tokens import document_tokens
from authorship.vectors import Vectors


def sentence_ids(texts: Sequence[str], vectors: Vectors, words: int) -> list[np.ndarray]:
    """For each text (sentences, words) ids. Longer sentences are cut, and 0 pads."""
    distinct = list(dict.fromkeys(texts))
    documents = {}
    for text, tokens in zip(distinct, document_tokens(distinct), strict=True):
        sentence = np.cumsum(tokens["opens_sentence"]) - 1
        starts = np.flatnonzero(tokens["opens_sentence"])
        position = np.arange(len(tokens)) - starts[sentence]
        kept = position < words
        documents[text] = np.zeros((len(starts), words), np.int32)
        documents[text][sentence[kept], position[kept]] = vectors.ids(tokens["word"][kept])
    return [documents[text] for text in texts]


def pad(documents: Sequence[Sequence[np.ndarray]], sentences: int) -> np.ndarray:
    """Join each item's documents, cut to `sentences`: (items, sentences, words)."""
    batch = np.zeros((len(documents), sentences, documents[0][0].shape[1]), np.int32)
    for row, parts in zip(batch, documents, strict=True):
        joined = np.concatenate(parts)[:sentences]
        row[: len(joined)] = joined
    return batch


class EncodedProblems:
    """Problems as ids, ready to be batched."""

    def __init__(
        self, problems: Sequence[Problem], vectors: Vectors, words: int, sentences: int
    ) -> None:
        texts = [text for problem in problems for text in (*problem.known, problem.unknown)]
        ids = iter(sentence_ids(texts, vectors, words))
        self.documents = [[next(ids) for _ in range(len(p.known) + 1)] for p in problems]
        self.sentences = sentences

    def __len__(self) -> int:
        return len(self.documents)

    def batch(
        self, chosen: np.ndarray, shuffle: np.random.Generator | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Known and unknown ids. `shuffle` reorders the known documents before they are cut."""
        known = [self.documents[at][:-1] for at in chosen]
        if shuffle:
            known = [[parts[at] for at in shuffle.permutation(len(parts))] for parts in known]
        unknown = [self.documents[at][-1:] for at in chosen]
        return pad(known, self.sentences), pad(unknown, self.sentences)
