"""The parts of `hrsn-plus`."""

import keras
import numpy as np
import pytest
import tensorflow as tf
from conftest import made_up_pairs

from authorship.vectors import load_vectors
from hrsn import pooling_verifier
from hrsn.loss import InBatchLoss
from hrsn.packed_lstm import packed_lstm
from hrsn.spelled_texts import SpelledTexts


@pytest.mark.parametrize("training", [False, True])
def test_summed_states_and_their_gradients_equal_the_stock_layers(training):
    rng = np.random.default_rng(0)
    table = tf.constant(rng.normal(size=(9, 5)), tf.float32)
    rows = np.where(np.arange(6) < rng.integers(7, size=(40, 1)), rng.integers(9, size=(40, 6)), -1)
    ours, stock = keras.layers.LSTM(7), keras.layers.LSTM(7, return_sequences=True)
    for layer in (ours, stock):
        layer.build((None, None, 5))
    stock.set_weights(ours.get_weights())

    def with_gradients(layer, run):
        with tf.GradientTape() as tape:
            tape.watch(table)
            sums = run()
            loss = tf.reduce_sum(tf.sin(sums))
        return [sums, *map(tf.convert_to_tensor, tape.gradient(loss, [table, *layer.weights]))]

    found = with_gradients(
        ours, lambda: packed_lstm(ours, table, tf.constant(rows), training, True, summed=True)
    )
    wanted = with_gradients(
        stock,
        lambda: tf.reduce_sum(stock(tf.gather(table, rows.clip(0))) * (rows >= 0)[..., None], 1),
    )
    for own, expected in zip(found, wanted, strict=True):
        np.testing.assert_allclose(own, expected, atol=1e-3)


def test_no_word_is_lost_to_a_long_sentence_or_text(vectors_file):
    texts = SpelledTexts(["of " * 100, "it is. " * 500], load_vectors(vectors_file), 2**20)
    excerpts, starts = texts.deal(24)
    words = np.add.reduceat([np.count_nonzero(own >= 0) for own in excerpts], starts)
    assert words.tolist() == [100, 1500]


def test_unknown_words_are_as_alike_as_their_spellings(vectors_file):
    texts = SpelledTexts(["definately definatly zebra"], load_vectors(vectors_file), 2**20)
    batch = texts.batch(texts.sentences)
    first, second, other = (set(batch.pieces[batch.piece_words == word]) for word in range(3))
    assert not batch.vectors.any()
    assert len(first & second) == 7 and len(other) == 6 and not first & other


def test_only_other_authors_are_negatives():
    embeddings = np.tile(np.eye(2, dtype=np.float32), (2, 1))
    loss = InBatchLoss(temperature=1.0)
    assert float(loss(np.array([0, 1, 0, 1]), embeddings)) == pytest.approx(np.log(1 + 2 / np.e))
    assert float(loss(np.zeros(4), embeddings)) == 0


def test_it_learns_and_resumes_as_if_it_had_not_stopped(vectors_file, tmp_path, monkeypatch):
    def fit(checkpoint):
        model = pooling_verifier.PoolingVerifier(
            vectors_file, 8, 16, 8, 8, 16, batch_size=8, epochs=2, checkpoint=checkpoint
        )
        return model.fit(*made_up_pairs(range(60)))

    def stop_in_the_second_epoch(items, size, rng):
        if (tmp_path / "saved.npz").exists():
            raise RuntimeError("stopped")
        return shuffled(items, size, rng)

    shuffled, (pairs, labels) = pooling_verifier.shuffled_batches, made_up_pairs(range(60, 80))
    with monkeypatch.context() as patch, pytest.raises(Exception, match="stopped"):
        patch.setattr(pooling_verifier, "shuffled_batches", stop_in_the_second_epoch)
        fit(str(tmp_path / "saved.npz"))
    whole, resumed = fit(None), fit(str(tmp_path / "saved.npz"))
    assert whole.score(pairs, labels) > 0.8
    np.testing.assert_allclose(
        resumed.decision_function(pairs), whole.decision_function(pairs), atol=1e-3
    )
