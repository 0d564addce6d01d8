"""The HRSN paper's model as a pair method."""

import math
from collections.abc import Iterator
from typing import Any

import keras
import numpy as np
from sklearn.metrics import roc_auc_score

from authorship.keras_training import assign, filled_up, needs_jit, shuffled_batches, train_epochs
from authorship.problems import Problem
from authorship.vectors import load_vectors
from hrsn.documents import EncodedProblems
from hrsn.encoder import HierarchicalEncoder
from hrsn.interface import Labelled, PairVerifier
from hrsn.siamese import SiameseNetwork, compile_siamese


class SiameseVerifier(PairVerifier):
    """A hierarchical recurrent Siamese network, with the settings of the paper's section 3.3.

    The score is the threshold of equation 13 less the distance. The epoch with the best
    development accuracy is kept. See `HierarchicalEncoder` for the encoder's settings.

    Args:
        vectors: a spaCy pipeline's name, or a GloVe text file.
        max_words, max_sentences: the paper's T(w) and T(s); text beyond them is cut.
        margins: the loss's tau 1 and tau 2.
        augment: join the known documents in a new order in every epoch.
        pretraining: a `Pretraining`, to start from its weights.
        checkpoint: a file in which to save each epoch, and from which to resume.
    """

    def __init__(
        self,
        vectors: str = "en_core_web_lg",
        max_words: int = 33,
        max_sentences: int = 123,
        sentence_units: int = 150,
        document_units: int = 75,
        dropout: float = 0.3,
        init_range: float = 0.05,
        forget_bias: float = 2.5,
        margins: tuple[float, float] = (1.0, 3.0),
        learning_rate: float = 1.0,
        clipnorm: float = 5.0,
        batch_size: int = 32,
        epochs: int = 30,
        augment: bool = False,
        pretraining: Any = None,
        packed: bool = True,
        seed: int = 0,
        checkpoint: str | None = None,
    ) -> None:
        self.vectors = vectors
        self.max_words = max_words
        self.max_sentences = max_sentences
        self.sentence_units = sentence_units
        self.document_units = document_units
        self.dropout = dropout
        self.init_range = init_range
        self.forget_bias = forget_bias
        self.margins = margins
        self.learning_rate = learning_rate
        self.clipnorm = clipnorm
        self.batch_size = batch_size
        self.epochs = epochs
        self.augment = augment
        self.pretraining = pretraining
        self.packed = packed
        self.seed = seed
        self.checkpoint = checkpoint

    def new_encoder(self) -> HierarchicalEncoder:
        return HierarchicalEncoder(
            load_vectors(self.vectors).table,
            sentence_units=self.sentence_units,
            document_units=self.document_units,
            dropout=self.dropout,
            init_range=self.init_range,
            forget_bias=self.forget_bias,
            packed=self.packed,
            seed=self.seed,
        )

    def _fit(self, train: Labelled, development: Labelled) -> None:
        encoded, held = self._encode(train.problems), self._encode(development.problems)
        pretrained = self.pretraining.weights(self) if self.pretraining else None
        network = SiameseNetwork(self.new_encoder(), name="hrsn")
        if pretrained:
            assign(network.trainable_variables, pretrained)
        compile_siamese(network, self.margins, self.learning_rate, self.clipnorm)

        def batches(epoch: int) -> Iterator[Any]:
            rng = np.random.default_rng([self.seed, epoch])
            for drawn in shuffled_batches(len(encoded), self.batch_size, rng):
                chosen, weights = filled_up(drawn, self.batch_size)
                pairs = encoded.batch(chosen, rng if self.augment else None)
                yield pairs, train.labels[chosen], weights

        def evaluate() -> dict[str, float]:
            scores = self._margins(network, held)
            return {
                "development_accuracy": float(np.mean((scores > 0) == development.labels)),
                "development_auc": float(roc_auc_score(development.labels, scores)),
            }

        steps = math.ceil(len(encoded) / self.batch_size)
        self.history_ = train_epochs(
            network, batches, steps, self.epochs, evaluate, self.checkpoint
        )
        self.weights_ = [variable.numpy() for variable in network.trainable_variables]
        self._network = network

    def _score(self, problems: list[Problem]) -> np.ndarray:
        if not hasattr(self, "_network"):  # loaded from a file
            self._network = SiameseNetwork(self.new_encoder())
            self._network.compile(jit_compile=needs_jit())
            assign(self._network.trainable_variables, self.weights_)
        return self._margins(self._network, self._encode(problems))

    def _encode(self, problems: list[Problem]) -> EncodedProblems:
        return EncodedProblems(
            problems, load_vectors(self.vectors), self.max_words, self.max_sentences
        )

    def _margins(self, network: keras.Model, encoded: EncodedProblems) -> np.ndarray:
        # The last batch is filled up with repeats: a new shape would be traced anew.
        size = self.batch_size
        chunks = np.resize(np.arange(len(encoded)), (math.ceil(len(encoded) / size), size))
        distances = [network.predict_on_batch(encoded.batch(chunk)) for chunk in chunks]
        return np.mean(self.margins) - np.concatenate(distances)[: len(encoded)]
