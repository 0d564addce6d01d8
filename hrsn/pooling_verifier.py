"""The HRSN paper's outlook as a pair method."""

import math
from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import normalize

from authorship.keras_training import assign, learnt_variables, shuffled_batches, train_epochs
from authorship.problems import Problem
from authorship.thresholds import equal_error_threshold
from authorship.vectors import load_vectors
from hrsn.batching import batches, numbered_texts
from hrsn.interface import Labelled, PairVerifier
from hrsn.links import linked_authors
from hrsn.loss import InBatchLoss
from hrsn.pooling_encoder import PoolingEncoder
from hrsn.spelled_texts import SpelledTexts
from hrsn.weighted_features import against_cohort, nearest_statistics

COHORT, NEIGHBOURS = 1000, 50
SCORED_TOGETHER = 256  # excerpts
WEIGHT_DECAY, WARM_UP_SHARE = 0.05, 0.1


class PoolingVerifier(PairVerifier):
    """HRSN with spellings, pooling, the whole batch as negatives, and no limit on length.

    Training draws an excerpt from each side of a same-author pair. Scoring deals all of a text's
    sentences into such excerpts, and averages their embeddings. The score is the cosine, measured
    against a cohort of training texts, less its equal-error threshold on the development set.
    See `PoolingEncoder` for the encoder's settings.

    Args:
        vectors: a spaCy pipeline's name, or a GloVe text file.
        hash_bits: words and their character trigrams share 2 ** `hash_bits` learnt vectors.
        batch_size: in pairs.
        checkpoint: a file in which to save each epoch, and from which to resume.
    """

    def __init__(
        self,
        vectors: str = "en_core_web_lg",
        hash_bits: int = 14,
        word_units: int = 160,
        sentence_units: int = 48,
        document_units: int = 32,
        embedding_units: int = 224,
        dropout: float = 0.1,
        excerpt_sentences: int = 24,
        temperature: float = 0.07,
        learning_rate: float = 0.02,
        batch_size: int = 64,
        epochs: int = 8,
        seed: int = 0,
        checkpoint: str | None = None,
    ) -> None:
        self.vectors = vectors
        self.hash_bits = hash_bits
        self.word_units = word_units
        self.sentence_units = sentence_units
        self.document_units = document_units
        self.embedding_units = embedding_units
        self.dropout = dropout
        self.excerpt_sentences = excerpt_sentences
        self.temperature = temperature
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.seed = seed
        self.checkpoint = checkpoint

    def _fit(self, train: Labelled, development: Labelled) -> None:
        texts, first, second = numbered_texts(train.problems)
        authors = linked_authors(len(texts), first, second, train.labels)
        pairs, spelled = np.array([first, second])[:, train.labels == 1], self._spell(texts)
        held_texts, *held_sides = numbered_texts(development.problems)
        held = self._spell(held_texts)

        def excerpts(epoch: int) -> Iterator[Any]:
            rng = np.random.default_rng([self.seed, epoch])
            for chosen in shuffled_batches(pairs.shape[1], self.batch_size, rng):
                sides = pairs[:, chosen].ravel()
                drawn = [spelled.draw(at, self.excerpt_sentences, rng) for at in sides]
                yield tuple(spelled.batch(drawn)), authors[sides]

        def evaluate() -> dict[str, float]:
            cosines = _cosines(self._embed(held), *held_sides)
            return {"development_auc": float(roc_auc_score(development.labels, cosines))}

        steps = math.ceil(pairs.shape[1] / self.batch_size)
        self._encoder = encoder = self._new_encoder()
        encoder.compile(self._optimizer(self.epochs * steps), InBatchLoss(self.temperature))
        self.history_ = train_epochs(
            encoder, excerpts, steps, self.epochs, evaluate, self.checkpoint
        )
        self.weights_ = [variable.numpy() for variable in learnt_variables(encoder)]
        members = np.random.default_rng(self.seed).permutation(len(texts))[:COHORT]
        self.cohort_ = self._embed(self._spell([texts[at] for at in members]))
        self.threshold_ = equal_error_threshold(
            self._standing(held, *held_sides), development.labels
        )

    def _score(self, problems: list[Problem]) -> np.ndarray:
        if not hasattr(self, "_encoder"):  # loaded from a file
            self._encoder = self._new_encoder()
            assign(learnt_variables(self._encoder), self.weights_)
        standings = [
            self._standing(self._spell(texts), first, second)
            for texts, first, second in map(numbered_texts, batches(problems))
        ]
        return np.concatenate(standings) - self.threshold_

    def _standing(self, texts: SpelledTexts, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        embeddings = self._embed(texts)
        nearest = nearest_statistics(embeddings @ self.cohort_.T, NEIGHBOURS)
        return against_cohort(_cosines(embeddings, first, second), nearest[first], nearest[second])

    def _embed(self, texts: SpelledTexts) -> np.ndarray:
        excerpts, starts = texts.deal(self.excerpt_sentences)
        embeddings = [
            self._encoder.predict_on_batch(tuple(texts.batch(excerpts[at : at + SCORED_TOGETHER])))
            for at in range(0, len(excerpts), SCORED_TOGETHER)
        ]
        words = np.array([[np.count_nonzero(own >= 0)] for own in excerpts], np.float32)
        return normalize(np.add.reduceat(np.concatenate(embeddings) * words, starts))

    def _spell(self, texts: list[str]) -> SpelledTexts:
        return SpelledTexts(texts, load_vectors(self.vectors), 2**self.hash_bits)

    def _new_encoder(self) -> PoolingEncoder:
        return PoolingEncoder(
            load_vectors(self.vectors).table.shape[1],
            2**self.hash_bits,
            self.word_units,
            self.sentence_units,
            self.document_units,
            self.embedding_units,
            self.dropout,
            self.seed,
            name="hrsn_plus",
        )

    def _optimizer(self, steps: int) -> keras.optimizers.Optimizer:
        rising = int(WARM_UP_SHARE * steps)
        rate = keras.optimizers.schedules.CosineDecay(
            self.learning_rate / 10,
            steps - rising,
            alpha=0.02,
            warmup_target=self.learning_rate,
            warmup_steps=rising,
        )
        return keras.optimizers.AdamW(rate, weight_decay=WEIGHT_DECAY)


def _cosines(embeddings: np.ndarray, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (embeddings[first] * embeddings[second]).sum(axis=1)
