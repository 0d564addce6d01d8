"""The form that trains on a GPU. Here JAX runs it on the CPU."""

import json
import os
import subprocess
import sys

import jax
import numpy as np
import pytest
import tensorflow as tf
from conftest import made_up_pairs
from test_encoder import VECTORS, assert_all_close, encoder, in_loss, output_and_gradients

from authorship import keras_training
from authorship.lazy import lazy_names
from authorship.model_file import load_model
from hrsn import examiner, lanes, packed_jax
from hrsn.loss import ContrastiveLoss

RATES = (0.3, 0.5)


@pytest.mark.parametrize("sequences", [2, 9, 301])
def test_lanes_hold_every_token_once_and_in_order(sequences):
    rng = np.random.default_rng(0)
    rows = np.where(rng.random((sequences, 20)) < rng.random((sequences, 1)) ** 2, 1, 0)
    rows = rows * rows.cumsum().reshape(rows.shape) - 1
    laid = jax.tree.map(np.asarray, jax.jit(lanes.lay_out)(rows))
    held, owners, is_last = (np.vstack(own[: laid.used_segments]) for own in laid.slots)
    for number, (own, last, lane) in enumerate(zip(rows, laid.last_steps, laid.lanes, strict=True)):
        steps = slice(last + 1 - (own >= 0).sum(), last + 1)
        assert held[steps, lane].tolist() == own[own >= 0].tolist()
        assert (owners[steps, lane] == number).all() and not is_last[steps, lane][:-1].any()
        assert last == -1 or is_last[last, lane]


@pytest.mark.parametrize("factors", ["float32", "bfloat16"])
def test_outputs_and_gradients_equal_the_stock_layers_given_the_same_masks(factors, monkeypatch):
    monkeypatch.setattr(packed_jax, "TRAINING_FACTORS", factors)
    monkeypatch.setattr(lanes, "MAX_SEGMENT", 2)
    rng, lstm, table = np.random.default_rng(0), encoder().word_lstm, tf.Variable(VECTORS)
    real = rng.random((301, 7)) < rng.random((301, 1))
    rows = np.where(real, rng.integers(0, 30, real.shape), -1).astype(np.int32)
    drawn = [rng.random((4, 301, 24)) > rate for rate in RATES]

    def run(table, *weights):
        output = packed_jax.run_in_lanes(table, rows, weights, RATES, jax.numpy.zeros(2), True)
        return (jax.numpy.sin(3 * output + 1) * in_loss(len(output))).sum(), output

    masks = iter(drawn)
    monkeypatch.setattr(
        jax.random, "bernoulli", lambda _, __, shape: jax.numpy.array(next(masks)[..., : shape[2]])
    )
    gradients, output = jax.jit(jax.grad(run, (0, 1, 2, 3), True))(VECTORS, *lstm.get_weights())

    names = ("get_dropout_mask", "get_recurrent_dropout_mask")
    for name, mask, rate, width in zip(names, drawn, RATES, (11, 18), strict=True):
        scaled = tf.constant(mask[..., :width] / (1 - rate), tf.float32)
        monkeypatch.setattr(lstm.cell, name, lambda _, scaled=scaled: scaled)
    stock = output_and_gradients(
        lambda: lstm(tf.gather(table, rows.clip(0)), mask=tf.constant(real), training=True),
        [table, *lstm.trainable_variables],
    )
    for own, other in zip([output, *gradients], stock, strict=True):
        error = np.linalg.norm(own - other.numpy()) / np.linalg.norm(other)
        assert error < (1e-5 if factors == "float32" else 0.02)


def test_filling_up_a_short_batch_leaves_its_loss_as_it_was(monkeypatch):
    monkeypatch.setattr(keras_training, "needs_jit", lambda: True)
    same, distances, short = np.arange(9) % 2, np.linspace(0, 4, 9), np.array([7, 2, 5])
    chosen, weights = keras_training.filled_up(short, 8)
    assert len(chosen) == 8
    loss = ContrastiveLoss()
    filled = loss(same[chosen], distances[chosen], weights)
    assert_all_close([filled], [loss(same[short], distances[short])])


TRAIN = """
import json, sys
sys.modules["tensorflow"] = None
from pathlib import Path
from conftest import made_up_pairs, made_up_text
from authorship.model_file import save_model
from hrsn import Pretraining, SiameseVerifier, lanes, pretraining

lanes.MAX_SEGMENT = 1  # compiles sooner
pretraining.paragraphs = lambda _: [made_up_text(author, 200) for author in range(8)]
pretraining.sentence_pairs = lambda _: [("the of", "and to a", at % 2) for at in range(8)]
model = SiameseVerifier(
    sys.argv[1], 6, 4, 8, 4, init_range=0.5, batch_size=8, epochs=60, pretraining=Pretraining()
)
model.fit(*made_up_pairs(range(8)), made_up_pairs(range(8, 12)))
save_model(model, "test", Path(sys.argv[2]))
print(json.dumps(model.decision_function(made_up_pairs(range(12, 16))[0]).tolist()))
"""


def test_a_model_trained_on_jax_alone_scores_the_same_on_tensorflow(vectors_file, tmp_path):
    trained = subprocess.run(
        [sys.executable, "-c", TRAIN, vectors_file, tmp_path / "model"],
        env={**os.environ, "KERAS_BACKEND": "jax", "PYTHONPATH": os.pathsep.join(sys.path)},
        stdout=subprocess.PIPE,
        check=True,
    )
    model = load_model(tmp_path / "model", "test", lazy_names("test", examiner.STORED_CLASSES))
    losses = [epoch["loss"] for epoch in model.history_]
    assert np.mean(losses[-10:]) < 0.8 * np.mean(losses[:10])
    scores = model.decision_function(made_up_pairs(range(12, 16))[0])
    assert_all_close([scores], [json.loads(trained.stdout)])
