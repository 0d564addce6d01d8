"""`PackedPass`, which runs on the CPU, as a differentiable TensorFlow function."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf

from hrsn.packing import PackedPass, Workspace


def run_packed(
    table: Any,
    rows: Any,
    weights: list[Any],
    rates: tuple[float, float] | None,
    seed: Any,
    table_trains: bool,
    summed: bool,
) -> Any:
    """`rates` are the input's and the state's dropout in training. See `packed_lstm`."""
    table, rows = _used_rows(table, rows)
    dropout, recurrent_dropout = rates or (0.0, 0.0)
    # The activations stay on this side, since TensorFlow would copy them out and back in.
    latest: dict[int, PackedPass] = {}
    workspace, tickets = Workspace(), itertools.count()

    def forward(seed: np.ndarray, *inputs: np.ndarray) -> tuple[np.ndarray, np.int64]:
        latest.clear()
        run, ticket = PackedPass(workspace, *inputs, summed=summed), next(tickets)
        if rates is None:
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
        output.set_shape((rows.shape[0], weights[1].shape[0]))

        def gradient(doutput: Any) -> list[Any]:
            arguments = [tf.convert_to_tensor(doutput), ticket, *inputs]
            dtable, *dweights = tf.numpy_function(backward, arguments, [tf.float32] * 4)
            shaped = [tf.ensure_shape(d, w.shape) for d, w in zip(dweights, weights, strict=True)]
            return [tf.reshape(dtable, tf.shape(table)) if table_trains else None, *shaped]

        return output, gradient

    return apply(table, *map(tf.convert_to_tensor, weights))


def _used_rows(table: Any, rows: Any) -> tuple[Any, Any]:
    """The pass projects every row of its table, so it gets only those that the batch uses."""
    used, numbers = tf.unique(tf.reshape(tf.maximum(rows, 0), [-1]))
    table = tf.convert_to_tensor(table)  # once gathered from, a variable is copied at every read
    return tf.gather(table, used), tf.where(rows >= 0, tf.reshape(numbers, tf.shape(rows)), -1)
