"""A stock Keras LSTM's weights, run without padding, on either of two Keras backends."""

from typing import Any

import keras

from authorship.errors import InputError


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
    _require_standard(lstm)
    cell, backend = lstm.cell, keras.backend.backend()
    weights = [variable.value for variable in cell.weights]
    rates = (cell.dropout, cell.recurrent_dropout) if training else None
    seed = cell.seed_generator.next() if training else keras.ops.zeros(2, "int32")
    if backend == "tensorflow":
        from hrsn.packed_tensorflow import run_packed

        return run_packed(table, rows, weights, rates, seed, table_trains, summed)
    if backend == "jax" and not summed:
        from hrsn.packed_jax import run_in_lanes

        return run_in_lanes(table, rows, weights, rates, seed, table_trains)
    raise InputError(f"this model does not run on {backend}: set KERAS_BACKEND=tensorflow")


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
