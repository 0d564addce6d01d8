"""The hierarchical encoder, with spellings below it and pooling at every level."""

from typing import Any

import keras
import tensorflow as tf

from hrsn.packed_lstm import packed_lstm
from hrsn.spelled_texts import SpelledBatch


class PoolingEncoder(keras.Model):
    """Maps a `SpelledBatch` to an embedding of unit length for each excerpt.

    A word is its pretrained vector plus a learnt one for its spelling. The embedding is made from
    three means: of the words, under attention; of the word LSTM's states; of the sentence LSTM's.

    Args:
        width: of the pretrained vectors.
        buckets: how many learnt vectors the hashes of spellings share.
        word_units, sentence_units, document_units: the widths of the three means.
        dropout: on the means.
    """

    def __init__(
        self,
        width: int,
        buckets: int,
        word_units: int,
        sentence_units: int,
        document_units: int,
        embedding_units: int,
        dropout: float,
        seed: int,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        seeds = iter(range(20 * seed, 20 * seed + 20))

        def start() -> Any:
            return keras.initializers.GlorotUniform(next(seeds))

        def built(layer: Any, *shape: int | None) -> Any:
            layer.build((None, *shape))
            return layer

        def lstm(units: int, inputs: int) -> Any:
            orthogonal = keras.initializers.Orthogonal(seed=next(seeds))
            layer = keras.layers.LSTM(
                units, kernel_initializer=start(), recurrent_initializer=orthogonal, seed=seed
            )
            return built(layer, None, inputs)

        self.spellings = self.add_weight(
            (buckets, word_units), keras.initializers.RandomNormal(0, 0.3, next(seeds))
        )
        self.meanings = built(keras.layers.Dense(word_units, kernel_initializer=start()), width)
        self.attention = built(keras.layers.Dense(1, kernel_initializer="zeros"), word_units)
        self.word_lstm = lstm(sentence_units, word_units)
        self.sentence_lstm = lstm(document_units, sentence_units)
        pooled = word_units + sentence_units + document_units
        self.standardise = built(keras.layers.BatchNormalization(momentum=0.9), pooled)
        self.drop = keras.layers.Dropout(dropout, seed=next(seeds))
        self.embed = built(keras.layers.Dense(embedding_units, kernel_initializer=start()), pooled)
        self.supports_jit = False  # XLA cannot compile a call into NumPy
        self.built = True

    def call(self, inputs: Any, training: bool = False) -> Any:
        batch = SpelledBatch(*inputs)
        spelled = tf.sparse.segment_sqrt_n(self.spellings.value, batch.pieces, batch.piece_words)
        words = tf.tanh(spelled + self.meanings(batch.vectors))

        owners = batch.sentence_excerpts
        lengths = tf.reduce_sum(tf.cast(batch.sentences >= 0, tf.float32), axis=1, keepdims=True)
        lower = packed_lstm(
            self.word_lstm, words, batch.sentences, training, table_trains=True, summed=True
        )
        rows = tf.RaggedTensor.from_value_rowids(tf.range(tf.size(owners)), owners)
        upper = packed_lstm(
            self.sentence_lstm,
            lower / lengths,
            rows.to_tensor(-1),
            training,
            table_trains=True,
            summed=True,
        )
        means = [
            self._attend(words, batch),
            tf.math.segment_sum(lower, owners) / tf.math.segment_sum(lengths, owners),
            upper / tf.cast(rows.row_lengths(), tf.float32)[:, None],
        ]
        features = self.standardise(tf.concat(means, axis=1), training=training)
        return tf.math.l2_normalize(self.embed(self.drop(features, training=training)), axis=1)

    def _attend(self, words: Any, batch: SpelledBatch) -> Any:
        """Each excerpt's mean word, weighted by attention and by the root of the word's count."""
        size, owners = tf.shape(words)[0], batch.sentence_excerpts
        cells = tf.boolean_mask(owners[:, None] * size + batch.sentences, batch.sentences >= 0)
        cells, _, counts = tf.unique_with_counts(cells)
        weights = tf.SparseTensor(
            tf.cast(tf.stack([cells // size, cells % size], axis=1), tf.int64),
            tf.sqrt(tf.cast(counts, tf.float32)),
            tf.cast([owners[-1] + 1, size], tf.int64),
        )
        attention = tf.nn.softplus(self.attention(words))
        sums = tf.sparse.sparse_dense_matmul(weights, tf.concat([words * attention, attention], 1))
        return sums[:, :-1] / sums[:, -1:]
