"""The two networks that pretrain the encoder's levels."""

from typing import Any

import keras
from keras import ops

from hrsn.encoder import HierarchicalEncoder
from hrsn.siamese import euclidean_distance


class SentenceEncoder(keras.layers.Layer):
    """The word level alone: (batch, 1, words) ids to (batch, sentence_units)."""

    def __init__(self, encoder: HierarchicalEncoder) -> None:
        super().__init__()
        self.encoder = encoder

    def call(self, ids: Any, training: bool = False) -> Any:
        return self.encoder.encode_sentences(ids, training)[:, 0]


class HierarchicalAutoencoder(keras.Model):
    """Unfolds a paragraph's embedding into sentences, and those into word vectors.

    The output is each paragraph's mean Euclidean distance between true and rebuilt word vectors.
    """

    def __init__(self, encoder: HierarchicalEncoder, seed: int) -> None:
        super().__init__(name="autoencoder")
        self.encoder = encoder
        keras.utils.set_random_seed(seed)
        units, width = encoder.sentence_units, encoder.vectors.shape[1]
        self.to_sentences = keras.layers.LSTM(units, return_sequences=True)
        self.to_words = keras.layers.LSTM(units, return_sequences=True)
        self.to_vectors = keras.layers.Dense(width)
        self.to_sentences.build((None, None, encoder.document_units))
        self.to_words.build((None, None, units))
        self.to_vectors.build((None, None, units))
        self.built = True

    def call(self, ids: Any, training: bool = False) -> Any:
        _, sentences, words = ids.shape
        frozen = ops.stop_gradient(self.encoder.encode_sentences(ids))
        paragraph = self.encoder.encode_documents(frozen, ops.any(ids != 0, axis=2), training)
        unfolded = self.to_sentences(ops.repeat(paragraph[:, None], sentences, axis=1))
        unfolded = ops.reshape(unfolded, (-1, 1, self.encoder.sentence_units))
        rebuilt = self.to_vectors(self.to_words(ops.repeat(unfolded, words, axis=1)))
        true = ops.take(self.encoder.vectors, ops.reshape(ids, (-1, words)), axis=0)
        distances = ops.reshape(euclidean_distance(rebuilt, true), (-1, sentences, words))
        real = ops.cast(ids != 0, "float32")
        return ops.sum(distances * real, axis=(1, 2)) / ops.sum(real, axis=(1, 2))
