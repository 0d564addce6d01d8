"""The hierarchical encoder of the HRSN paper (section 2.1)."""

from typing import Any

import keras
import numpy as np
from keras import ops

from authorship.keras_training import needs_jit
from hrsn.packed_lstm import packed_lstm


@keras.saving.register_keras_serializable("hrsn")
class HierarchicalEncoder(keras.layers.Layer):
    """Words to sentence embeddings, and those to a document embedding.

    Args:
        vectors: (vocabulary, width) word vectors, frozen.
        sentence_units, document_units: the paper's D_s and D_d.
        dropout: variational, on the inputs and states of both LSTMs.
        init_range: weights start uniform in ±`init_range`.
        forget_bias: where the forget gates' biases start.
        packed: skip all padding. `False` calls the stock layers: easy to modify, slow.
        seed: for the initial weights and the dropout masks.

    Input: (batch, sentences, words) ids, where 0 pads. Output: (batch, document_units).

    >>> encoder = HierarchicalEncoder(np.ones((10, 300)))
    >>> tuple(encoder(np.array([[[4, 2, 0], [7, 0, 0]]])).shape)
    (1, 75)
    """

    def __init__(
        self,
        vectors: np.ndarray,
        sentence_units: int = 150,
        document_units: int = 75,
        dropout: float = 0.3,
        init_range: float = 0.05,
        forget_bias: float = 2.5,
        packed: bool = True,
        seed: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if np.ndim(vectors) != 2:
            raise ValueError(
                f"Expected (vocabulary, width) vectors, got shape {np.shape(vectors)}."
            )
        if not 0 <= dropout < 1:
            raise ValueError(f"Expected a dropout rate from 0 to below 1, got {dropout}.")
        self.sentence_units, self.document_units = sentence_units, document_units
        self.dropout, self.init_range, self.forget_bias = dropout, init_range, forget_bias
        self.packed, self.seed = packed, seed
        self.supports_jit = not packed or needs_jit()  # XLA cannot compile a call into NumPy
        self.vectors = self.add_weight(
            shape=np.shape(vectors),
            initializer=lambda shape, dtype: ops.convert_to_tensor(vectors, dtype),
            trainable=False,
            name="vectors",
        )
        self.words_to_sentences = keras.layers.TimeDistributed(self._lstm(sentence_units, 0))
        self.sentence_lstm = self._lstm(document_units, 1)
        self.build(None)

    def _lstm(self, units: int, level: int) -> keras.layers.LSTM:
        seed = None if self.seed is None else 2 * self.seed + level
        return keras.layers.LSTM(
            units, dropout=self.dropout, recurrent_dropout=self.dropout, seed=seed
        )

    @property
    def word_lstm(self) -> keras.layers.LSTM:
        return self.words_to_sentences.layer

    def build(self, input_shape: Any) -> None:
        self.words_to_sentences.build((None, None, None, self.vectors.shape[1]))
        self.sentence_lstm.build((None, None, self.sentence_units))
        rng = np.random.default_rng(self.seed)
        for lstm in (self.word_lstm, self.sentence_lstm):
            weights = [
                rng.uniform(-self.init_range, self.init_range, w.shape) for w in lstm.weights
            ]
            weights[-1][lstm.units : 2 * lstm.units] = self.forget_bias
            lstm.set_weights(weights)

    def call(self, ids: Any, training: bool = False) -> Any:
        if len(ids.shape) != 3:
            raise ValueError(f"Expected (batch, sentences, words) ids, got shape {ids.shape}.")
        ids = ops.cast(ids, "int32")
        real = ops.any(ids != 0, axis=2)  # (batch, sentences)
        return self.encode_documents(self.encode_sentences(ids, training), real, training)

    def encode_sentences(self, ids: Any, training: bool = False) -> Any:
        """Equations 1-5: (batch, sentences, words) to (batch, sentences, sentence_units)."""
        if not self.packed:
            words = ops.take(self.vectors, ids, axis=0)
            return self.words_to_sentences(words, mask=ids != 0, training=training)
        batch, sentences, words = ops.shape(ids)
        rows = ops.reshape(ops.where(ids != 0, ids, -1), (batch * sentences, words))
        last = packed_lstm(self.word_lstm, self.vectors.value, rows, training, table_trains=False)
        return ops.reshape(last, (batch, sentences, self.sentence_units))

    def encode_documents(self, sentences: Any, real: Any, training: bool = False) -> Any:
        """Equations 6-10: (batch, sentences, sentence_units) to (batch, document_units)."""
        if not self.packed:
            return self.sentence_lstm(sentences, mask=real, training=training)
        rows = ops.where(real, ops.reshape(ops.arange(ops.size(real)), ops.shape(real)), -1)
        table = ops.reshape(sentences, (-1, self.sentence_units))
        return packed_lstm(self.sentence_lstm, table, rows, training, table_trains=True)

    def compute_output_shape(self, input_shape: Any) -> tuple[Any, int]:
        return input_shape[0], self.document_units

    def get_config(self) -> dict[str, Any]:
        settings = (
            "sentence_units",
            "document_units",
            "dropout",
            "init_range",
            "forget_bias",
            "packed",
            "seed",
        )
        config = {name: getattr(self, name) for name in settings}
        return {**super().get_config(), **config, "vectors_shape": tuple(self.vectors.shape)}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> HierarchicalEncoder:
        """The vectors are weights, so they arrive when the weights are loaded."""
        config = dict(config)
        return cls(np.zeros(config.pop("vectors_shape"), np.float32), **config)
