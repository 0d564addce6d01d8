"""The HRSN paper's two stages of pretraining (section 3.3)."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator

from authorship.cache import Arrays, cached_arrays, stage_path
from authorship.corpora.pretraining import paragraphs, sentence_pairs
from authorship.keras_training import needs_jit, shuffled_batches, train_epochs
from authorship.vectors import load_vectors
from hrsn.autoencoder import HierarchicalAutoencoder, SentenceEncoder
from hrsn.documents import pad, sentence_ids
from hrsn.encoder import HierarchicalEncoder
from hrsn.siamese import SiameseNetwork, adadelta, compile_siamese
from hrsn.siamese_verifier import SiameseVerifier

NOT_USED_HERE = {"max_sentences", "epochs", "augment", "checkpoint"}


class Pretraining(BaseEstimator):
    """A sentence Siamese network trains the word LSTM; an autoencoder, the sentence LSTM.

    Args:
        sentence_corpus, paragraph_corpus: "snli" and "wikipedia", or "demo".
        sentence_epochs, paragraph_epochs: passes over each.
        paragraphs: how many to draw, among those of three sentences or more.
        paragraph_sentences: where a paragraph is cut.
    """

    def __init__(
        self,
        sentence_corpus: str = "snli",
        sentence_epochs: int = 5,
        paragraph_corpus: str = "wikipedia",
        paragraph_epochs: int = 1,
        paragraphs: int = 20_000,
        paragraph_sentences: int = 8,
    ) -> None:
        self.sentence_corpus = sentence_corpus
        self.sentence_epochs = sentence_epochs
        self.paragraph_corpus = paragraph_corpus
        self.paragraph_epochs = paragraph_epochs
        self.paragraphs = paragraphs
        self.paragraph_sentences = paragraph_sentences

    def weights(self, verifier: SiameseVerifier) -> list[np.ndarray]:
        """Starting weights for `verifier`'s encoder: trained once, and then read by every fold."""

        def train() -> Arrays:
            encoder = verifier.new_encoder()
            encoder.sentence_lstm.trainable = False
            self._train_word_level(encoder, verifier)
            encoder.sentence_lstm.trainable, encoder.word_lstm.trainable = True, False
            self._train_sentence_level(encoder, verifier)
            encoder.word_lstm.trainable = True
            return {str(at): v.numpy() for at, v in enumerate(encoder.trainable_variables)}

        settings = {k: v for k, v in verifier.get_params().items() if k not in NOT_USED_HERE}
        key = self, settings, load_vectors(verifier.vectors).table[::100]
        return list(
            cached_arrays(stage_path("pretraining", Pretraining, key, ".npz"), train).values()
        )

    def _train_word_level(self, encoder: HierarchicalEncoder, verifier: SiameseVerifier) -> None:
        *sides, similar = zip(*sentence_pairs(self.sentence_corpus), strict=True)
        first, second = (pad([[ids] for ids in _ids(side, verifier)], 1) for side in sides)
        labels = np.array(similar, int)
        network = SiameseNetwork(SentenceEncoder(encoder), name="sentences")
        compile_siamese(network, verifier.margins, verifier.learning_rate, verifier.clipnorm)

        def batches(epoch: int) -> Iterator[Any]:
            rng = np.random.default_rng([verifier.seed, epoch])
            for chosen in shuffled_batches(len(labels), verifier.batch_size, rng):
                yield (first[chosen], second[chosen]), labels[chosen]

        train_epochs(
            network, batches, math.ceil(len(labels) / verifier.batch_size), self.sentence_epochs
        )

    def _train_sentence_level(
        self, encoder: HierarchicalEncoder, verifier: SiameseVerifier
    ) -> None:
        likely = [text for text in paragraphs(self.paragraph_corpus) if text.count(". ") >= 2]
        drawn = np.random.default_rng(verifier.seed).permutation(len(likely))[: self.paragraphs]
        ids = pad(
            [[own] for own in _ids([likely[at] for at in drawn], verifier)],
            self.paragraph_sentences,
        )
        network = HierarchicalAutoencoder(encoder, verifier.seed)
        # The network returns its own error, so the target is zero.
        network.compile(
            adadelta(verifier.learning_rate, verifier.clipnorm), "mae", jit_compile=needs_jit()
        )

        def batches(epoch: int) -> Iterator[Any]:
            rng = np.random.default_rng([verifier.seed, epoch])
            for chosen in shuffled_batches(len(ids), verifier.batch_size, rng):
                yield ids[chosen], np.zeros(len(chosen), np.float32)

        train_epochs(
            network, batches, math.ceil(len(ids) / verifier.batch_size), self.paragraph_epochs
        )


def _ids(texts: Any, verifier: SiameseVerifier) -> list[np.ndarray]:
    return sentence_ids(texts, load_vectors(verifier.vectors), verifier.max_words)
