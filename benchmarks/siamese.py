"""The packed encoder against stock Keras, on real batches of Table 1."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import tensorflow as tf

from authorship.corpora.pair_corpus import load_pairs
from authorship.problems import problems_and_labels
from authorship.vectors import load_vectors
from benchmarks.timing import line, median_seconds
from hrsn.documents import EncodedProblems
from hrsn.encoder import HierarchicalEncoder
from hrsn.siamese import SiameseNetwork, compile_siamese

ROUNDS, BATCH = 7, 32
MARGINS = 0.0, 100.0  # no pair meets them: ours would skip its gradient, and look faster


class ReshapedEncoder(HierarchicalEncoder):
    """The fastest stock form: all of a batch's sentences go through one LSTM call."""

    def encode_sentences(self, ids: Any, training: bool = False) -> Any:
        flat = tf.reshape(ids, [-1, ids.shape[2]])
        last = self.word_lstm(tf.gather(self.vectors, flat), mask=flat != 0, training=training)
        return tf.reshape(last, [-1, ids.shape[1], self.sentence_units])


def measure(vectors_name: str) -> Iterator[dict[str, object]]:
    vectors, instances = load_vectors(vectors_name), load_pairs("table1")
    drawn = np.random.default_rng(0).permutation(len(instances))[: (ROUNDS + 1) * BATCH]
    problems, labels = problems_and_labels([instances[at] for at in drawn])
    encoded = EncodedProblems(problems, vectors, words=33, sentences=123)
    batches = [
        (encoded.batch(own), labels[own]) for own in np.arange(len(drawn)).reshape(-1, BATCH)
    ]

    def network(encoder: HierarchicalEncoder) -> SiameseNetwork:
        model = SiameseNetwork(encoder)
        compile_siamese(model, MARGINS, learning_rate=1.0, clipnorm=5.0)
        return model

    def trainer(model: SiameseNetwork) -> Callable[[int], object]:
        return lambda number: model.train_on_batch(*batches[number])

    def predictor(model: SiameseNetwork) -> Callable[[int], object]:
        return lambda number: model.predict_on_batch(batches[number][0])

    ours, stock = (
        network(HierarchicalEncoder(vectors.table)),
        network(ReshapedEncoder(vectors.table, packed=False)),
    )
    square = np.ones((3000, 3000), np.float32)
    step = median_seconds(
        {"ours": trainer(ours), "stock": trainer(stock), "product": lambda _: square @ square},
        ROUNDS,
    )
    yield line("hrsn-train-step", step["ours"], step["stock"], "s")

    flops = np.mean([dense_flops(np.concatenate(pair)) for pair, _ in batches[1:]])
    limit = float(flops / (2 * len(square) ** 3) * step["product"])
    yield line("hrsn-train-step-product-limit", step["ours"], limit, "s")

    encode = median_seconds({"ours": predictor(ours), "stock": predictor(stock)}, ROUNDS)
    yield line("hrsn-encode", encode["ours"], encode["stock"], "s")

    plain = network(HierarchicalEncoder(vectors.table, packed=False))
    step = median_seconds({"ours": trainer(ours), "plain": trainer(plain)}, 2)
    yield line("hrsn-train-step-time-distributed", step["ours"], step["plain"], "s")


def dense_flops(ids: np.ndarray) -> int:
    """A step's matrix products over real tokens only, done densely. The word vectors are frozen."""
    tokens, sentences = np.count_nonzero(ids), np.count_nonzero(ids.any(axis=2))
    return int(2 * (tokens * 600 * (2 * 300 + 3 * 150) + sentences * 300 * 3 * (150 + 75)))
