"""A stock Keras LSTM's weights, run without padding, as a differentiable TensorFlow function."""

import itertools
from collections.abc import Callable
from typing import Any

import keras
import numpy as np
import tensorflow as tf

from hrsn.packing import PackedPass, Workspace


def packed_lstm(
    lstm: keras.layers.LSTM,
    table: Any,
    rows: Any,
    training: bool,
    table_trains: bool,
    summed: bool = False,
) -> Any:
    """What `lstm(table[rows], mask=rows >= 0)` returns: (sequences, units).

    `table` is (inputs, width) and `rows` is (sequences, steps), with -1 for padding.
    `summed` gives the sum of each sequence's states in place of the last one.
    """
    cell = lstm.cell
    _require_standard(lstm)
    dropout, recurrent_dropout = (cell.dropout, cell.recurrent_dropout) if training else (0.0, 0.0)
    seed = cell.seed_generator.next() if training else tf.zeros(2, tf.int64)
    # The activations stay on this side, since TensorFlow would copy them out and back in.
    latest: dict[int, PackedPass] = {}
    workspace, tickets = Workspace(), itertools.count()

    def forward(seed: np.ndarray, *inputs: np.ndarray) -> tuple[np.ndarray, np.int64]:
        latest.clear()
        run, ticket = PackedPass(workspace, *inputs, summed=summed), next(tickets)
        if not training:
            return run.infer(), np.int64(ticket)
        latest[ticket] = run
        return run.forward(dropout, recurrent_dropout, seed), np.int64(ticket)

    def backward(
        doutput: np.ndarray, ticket: np.ndarray, seed: np.ndarray, *inputs: np.ndarray
    ) -> list[np.ndarray]:
        run = latest.get(int(ticket))
        latest.clear()
        if run is None:  # not a training pass, or another call came between
            run = PackedPass(workspace, *inputs, summed=summed)
            run.forward(dropout, recurrent_dropout, seed)
        return run.backward(doutput, table_trains)

    @tf.custom_gradient
    def apply(table: Any, *weights: Any) -> tuple[Any, Callable[[Any], list[Any]]]:
        inputs = [seed, table, rows, *weights]
        output, ticket = tf.numpy_function(forward, inputs, [tf.float32, tf.int64])
        output.set_shape((rows.shape[0], cell.units))

        def gradient(doutput: Any) -> list[Any]:
            arguments = [tf.convert_to_tensor(doutput), ticket, *inputs]
            dtable, *dweights = tf.numpy_function(backward, arguments, [tf.float32] * 4)
            shaped = [tf.ensure_shape(d, w.shape) for d, w in zip(dweights, weights, strict=True)]
            return [tf.reshape(dtable, tf.shape(table)) if table_trains else None, *shaped]

        return output, gradient

    weights = (cell.kernel, cell.recurrent_kernel, cell.bias)
    return apply(table, *map(tf.convert_to_tensor, weights))


def _require_standard(lstm: keras.layers.LSTM) -> None:
    standard = (
        type(lstm) is keras.layers.LSTM
        and (lstm.activation, lstm.recurrent_activation)
        == (keras.activations.tanh, keras.activations.sigmoid)
        and lstm.use_bias
        and not (lstm.go_backwards or lstm.return_sequences or lstm.stateful)
    )
    if not standard:
        raise ValueError(
            f"The packed form expects a forward LSTM with tanh, sigmoid and a bias, but "
            f"{lstm.name} is something else. Pass packed=False to run a modified layer."
        )
