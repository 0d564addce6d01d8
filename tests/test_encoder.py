import subprocess
import sys

import keras
import numpy as np
import pytest
import tensorflow as tf

from hrsn import ContrastiveLoss, HierarchicalEncoder, SiameseNetwork, packing, recurrence
from hrsn.packed_lstm import packed_lstm
from hrsn.siamese import compile_siamese

VECTORS = np.random.default_rng(0).normal(size=(30, 11)).astype(np.float32)
VECTORS[1] = 0  # the unknown word


def encoder(**settings):
    return HierarchicalEncoder(
        VECTORS,
        **{"sentence_units": 18, "document_units": 5, "init_range": 0.5, "seed": 0, **settings},
    )


def random_ids(documents=6, sentences=4, words=7, seed=0):
    """With padding everywhere: inside sentences, whole sentences, and a whole document."""
    rng = np.random.default_rng(seed)
    ids = rng.integers(1, 30, (documents, sentences, words))
    ids *= (rng.random(ids.shape) < 0.7) & (rng.random((documents, sentences, 1)) < 0.8)
    ids[-1] = 0
    return ids


def in_loss(outputs):
    """Some outputs get no gradient, like pairs beyond their margin."""
    return np.arange(outputs)[:, None] % 20 != 1


def output_and_gradients(run, variables):
    with tf.GradientTape() as tape:
        output = run()
        loss = tf.reduce_sum(tf.sin(3 * output + 1) * in_loss(len(output)))
    return [output, *map(tf.convert_to_tensor, tape.gradient(loss, variables))]


def assert_all_close(ours, theirs):
    for own, other in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(own, other, rtol=1e-3, atol=5e-5)


def paper_lstm(inputs, real, weights):
    """Equations 2-4, or 7-9."""
    (u_i, u_f, u_c, u_o), (w_i, w_f, w_c, w_o), (b_i, b_f, b_c, b_o) = (
        np.split(w.T, 4) for w in weights
    )
    h = c = np.zeros(len(b_i))
    for x, is_real in zip(inputs, real, strict=True):
        f = 1 / (1 + np.exp(-(w_f @ h + u_f @ x + b_f)))
        i = 1 / (1 + np.exp(-(w_i @ h + u_i @ x + b_i)))
        o = 1 / (1 + np.exp(-(w_o @ h + u_o @ x + b_o)))
        if is_real:
            c = f * c + i * np.tanh(w_c @ h + u_c @ x + b_c)
            h = o * np.tanh(c)
    return h


@pytest.mark.parametrize("packed", [True, False])
def test_outputs_equal_the_papers_equations(packed):
    layer, ids = encoder(packed=packed), random_ids()
    expected = [
        paper_lstm(
            [
                paper_lstm(VECTORS[words], words > 0, layer.word_lstm.get_weights())
                for words in document
            ],
            document.any(axis=1),
            layer.sentence_lstm.get_weights(),
        )
        for document in ids
    ]
    np.testing.assert_allclose(layer(ids), expected, atol=1e-5)


@pytest.mark.parametrize("training", [False, True])
def test_packed_and_stock_forms_give_the_same_outputs_and_gradients(training):
    ids = random_ids(documents=20)
    layers = [encoder(packed=packed, dropout=0.0) for packed in (True, False)]
    assert_all_close(
        *(
            output_and_gradients(lambda e=e: e(ids, training=training), e.trainable_variables)
            for e in layers
        )
    )


def test_dropout_equals_the_stock_layers_given_the_same_masks(monkeypatch):
    lstm, table = encoder().word_lstm, tf.Variable(VECTORS)
    shape = (recurrence.CHUNK + 5, 9)  # so that the first steps take two chunks, and the last one
    rows = np.tril(np.random.default_rng(0).integers(1, 30, shape))[::-1].astype(np.int32) - 1
    monkeypatch.setattr(packing, "MIN_BLOCK", len(rows))
    masks, draw = [], packing.draw_masks
    monkeypatch.setattr(
        packing, "draw_masks", lambda *given: masks.append(draw(*given)) or masks[-1]
    )
    variables = [table, *lstm.trainable_variables]
    ours = output_and_gradients(lambda: packed_lstm(lstm, table * 1, rows, True, True), variables)

    for name, mask in zip(("get_dropout_mask", "get_recurrent_dropout_mask"), masks, strict=True):
        monkeypatch.setattr(
            lstm.cell, name, lambda _, mask=mask: tf.constant(mask / 0.7, tf.float32)
        )
    stock = output_and_gradients(
        lambda: lstm(tf.gather(table, rows.clip(0)), mask=tf.constant(rows >= 0), training=True),
        variables,
    )
    assert_all_close(ours, stock)
    assert np.concatenate(masks, axis=2).mean() == pytest.approx(0.7, abs=0.04)


def test_dropout_is_new_in_each_call_and_repeats_with_the_seed():
    ids, first, second = random_ids(), encoder(), encoder()
    once, twice = first(ids, training=True), first(ids, training=True)
    assert not np.allclose(once, twice)
    np.testing.assert_array_equal(once, second(ids, training=True))


def test_gradients_hold_when_one_traced_function_runs_twice_before_them():
    layers = encoder(), encoder()
    traced = tf.function(layers[0])
    first, second = (tf.constant(random_ids(seed=seed)) for seed in (1, 2))
    assert_all_close(
        *(
            output_and_gradients(
                lambda f=f: f(first, training=True) - f(second, training=True),
                layer.trainable_variables,
            )
            for f, layer in zip((traced, layers[1]), layers, strict=True)
        )
    )


def test_padding_changes_nothing_but_an_unknown_word_is_a_step():
    layer, ids = encoder(), random_ids()
    np.testing.assert_allclose(layer(ids), layer(np.pad(ids, ((0, 0), (1, 2), (0, 3)))), atol=1e-6)
    assert not np.allclose(layer(np.array([[[5, 1]]])), layer(np.array([[[5, 0]]])))
    assert not layer(np.zeros((2, 3, 4), int), training=True).numpy().any()


def test_defaults_are_the_papers():
    layer = HierarchicalEncoder(np.ones((5, 300)))
    assert [tuple(v.shape) for v in layer.trainable_variables] == [
        (300, 600),
        (150, 600),
        (600,),
        (150, 300),
        (75, 300),
        (300,),
    ]
    kernel, _, bias = layer.word_lstm.get_weights()
    assert 0.049 < abs(kernel).max() <= 0.05
    assert (bias[150:300] == 2.5).all() and abs(np.delete(bias, np.s_[150:300])).max() <= 0.05


def test_a_modified_layer_is_refused_by_the_packed_form():
    layer = encoder()
    layer.word_lstm.cell.activation = keras.activations.relu
    with pytest.raises(ValueError, match="packed=False"):
        layer(random_ids())


def test_loss_equals_equation_12_worked_by_hand():
    losses = ContrastiveLoss(reduction=None)(np.array([1, 1, 0, 0]), np.array([0.5, 3.0, 2.0, 3.5]))
    np.testing.assert_allclose(losses, [0, 2, 0.5, 0])


def test_identical_documents_give_finite_weights():
    network, ids = SiameseNetwork(encoder(dropout=0.0)), random_ids()
    compile_siamese(network, (1.0, 3.0), 1.0, 5.0)
    network.train_on_batch((ids, ids), np.zeros(len(ids)))
    assert all(np.isfinite(weights).all() for weights in network.get_weights())


def test_no_shape_is_traced_again():
    layer = encoder()
    traced = tf.function(
        lambda ids: layer(ids, training=True), input_signature=[tf.TensorSpec([None] * 3, tf.int32)]
    )
    shapes = [
        tuple(traced(random_ids(*shape).astype(np.int32)).shape)
        for shape in ((2, 3, 4), (40, 1, 9))
    ]
    assert shapes == [(2, 5), (40, 5)]
    assert traced.experimental_get_tracing_count() == 1


def test_network_and_loss_load_in_a_new_process(tmp_path):
    network, pair = SiameseNetwork(encoder()), (random_ids(seed=1), random_ids(seed=2))
    network.compile("adadelta", ContrastiveLoss(0.5, 2.0))
    network.fit(pair, np.arange(6) % 2, verbose=0)
    network.save(tmp_path / "model.keras")
    np.savez(tmp_path / "case.npz", pair=pair, distances=network(pair))
    check = (
        "import keras, numpy as np; from hrsn import SiameseNetwork\n"
        f"model = keras.saving.load_model(r'{tmp_path}/model.keras')\n"
        f"case = np.load(r'{tmp_path}/case.npz')\n"
        "np.testing.assert_allclose(model(tuple(case['pair'])), case['distances'], atol=1e-6)\n"
        "assert model.loss.different_margin == 2"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
