"""The packed LSTM for a GPU: all lanes step together, and start from zero after each sequence.

Gates are in Keras's order (i, f, c, o), each with dropout masks of its own. In the products, `g` is
the gate, `s` the step, `n` the lane, `x` and `h` the inputs, and `u` the unit.
"""

from functools import partial
from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
from jax import Array, lax

from hrsn.lanes import Lanes, Slots, lay_out

ALIGNMENT = 8  # a GPU's matrix units are slow on other widths
TRAINING_FACTORS = jnp.bfloat16  # sums, states and weights stay in float32


class Weights(NamedTuple):
    kernel: Array  # (g, x, u)
    recurrent: Array  # (g, h, u)
    bias: Array  # (g, 1, u)


class Masks(NamedTuple):
    inputs: Array  # (g, sequences, x)
    states: Array  # (g, sequences, h)


def run_in_lanes(
    table: Array,
    rows: Array,
    weights: list[Array],
    rates: tuple[float, float] | None,
    seed: Array,
    table_trains: bool,
) -> Array:
    """`rates` are the input's and the state's dropout in training. See `packed_lstm`."""
    units = len(weights[1])
    kernel, recurrent, bias = (_widened(w.reshape(-1, 4, units)).swapaxes(0, 1) for w in weights)
    kept = [1 - rate for rate in rates or (0, 0)]
    keys, scaled, masks = jax.random.split(seed.astype(jnp.uint32)), [], []
    for key, share, own in zip(keys, kept, (kernel, recurrent), strict=True):
        scaled.append(_widened(own, axis=1) / share)  # cheaper than scaling up what dropout keeps
        shape = (4, len(rows), scaled[-1].shape[1])
        masks.append(jax.random.bernoulli(key, share, shape) if rates else jnp.ones(shape, bool))
    factors = TRAINING_FACTORS if rates else jnp.float32
    inputs = table, Weights._make([*scaled, bias]), Masks(*masks), lay_out(rows)
    return _last_states(factors, table_trains, *inputs)[:, :units]


def _widened(array: Array, axis: int = -1) -> Array:
    spare = [(0, 0)] * array.ndim
    spare[axis] = (0, -array.shape[axis] % ALIGNMENT)
    return jnp.pad(array, spare)


def _cell(sums: Array, c: Array) -> tuple[Array, Array]:
    i, f, candidate, o = sums.astype(jnp.float32)
    c = jax.nn.sigmoid(f) * c + jax.nn.sigmoid(i) * jnp.tanh(candidate)
    return jax.nn.sigmoid(o) * jnp.tanh(c), c


def _product(factors: Any, axes: str, left: Array, right: Array, result: Any = None) -> Array:
    return jnp.einsum(
        axes, left.astype(factors), right.astype(factors), preferred_element_type=result or factors
    )


def _segment(table: Array, masks: Masks, lanes: Lanes, at: Array) -> tuple[Slots, Array, Array]:
    """A segment's slots, its masked inputs, and its states' masks."""
    slots = Slots(*(own[at] for own in lanes.slots))
    inputs = _widened(table[slots.rows]) * masks.inputs[:, slots.sequences]
    return slots, inputs, masks.states[:, slots.sequences]


def _forward(
    factors: Any, table_trains: bool, table: Array, weights: Weights, masks: Masks, lanes: Lanes
) -> tuple[Array, Any]:
    product = partial(_product, factors)

    def advance(at: Array, carried: Any) -> Any:
        h, c, tapes = carried
        slots, inputs, keep = _segment(table, masks, lanes, at)
        projected, recorded = product("gsnx,gxu->gsnu", inputs, weights.kernel), []
        for step, is_last in enumerate(slots.is_last[:, :, None]):
            recurring = product("gnh,ghu->gnu", h * keep[:, step], weights.recurrent)
            sums = weights.bias + projected[:, step] + recurring
            after = _cell(sums, c)
            recorded.append((sums, h, c, after[0]))
            h, c = (jnp.where(is_last, 0, state) for state in after)
        new = zip(tapes, zip(*recorded, strict=True), strict=True)
        return h, c, [tape.at[at].set(jnp.stack(own).astype(tape.dtype)) for tape, own in new]

    segments, steps, width = lanes.slots.rows.shape
    zero = jnp.zeros((width, weights.bias.shape[2]))
    tapes = [
        lax.empty((segments, steps, *gates, *zero.shape), dtype)
        for gates, dtype in (([4], factors), ([], factors), ([], zero.dtype), ([], zero.dtype))
    ]
    *tapes, outputs = lax.fori_loop(0, lanes.used_segments, advance, (zero, zero, tapes))[2]
    last = outputs.reshape(-1, *zero.shape)[lanes.last_steps, lanes.lanes]
    return jnp.where(lanes.last_steps[:, None] >= 0, last, 0), (table, weights, masks, lanes, tapes)


def _backward(factors: Any, table_trains: bool, saved: Any, doutput: Array) -> Any:
    """Written out, since JAX cannot differentiate a loop whose length depends on the data."""
    table, weights, masks, lanes, tapes = saved
    product = partial(_product, factors)

    def retreat(done: Array, carried: Any) -> Any:
        dh, dc, dtable, dweights = carried
        at = lanes.used_segments - 1 - done
        slots, inputs, keep = _segment(table, masks, lanes, at)
        sums, h, c = (tape[at] for tape in tapes)
        by_step: list[Array] = []
        for step in reversed(range(len(sums))):
            is_last = slots.is_last[step, :, None]
            dafter = (
                jnp.where(is_last, doutput[slots.sequences[step]], dh),
                jnp.where(is_last, 0, dc),
            )
            dsums, dc = jax.vjp(_cell, sums[step], c[step])[1](dafter)
            by_gate = product("gnu,ghu->gnh", dsums, weights.recurrent) * keep[:, step]
            dh = by_gate.sum(axis=0, dtype=jnp.float32)
            by_step.insert(0, dsums)
        # Without the barrier, XLA sums the bias's gradient with a kernel for each step.
        dsums = lax.optimization_barrier(jnp.stack(by_step, axis=1))
        if table_trains:
            by_gate = (
                product("gsnu,gxu->gsnx", dsums, weights.kernel) * masks.inputs[:, slots.sequences]
            )
            dtable = dtable.at[slots.rows].add(
                by_gate.sum(axis=0, dtype=jnp.float32)[..., : table.shape[1]]
            )
        seen = jnp.concatenate([inputs.astype(factors), h * keep], axis=3)
        seen, dsums = lax.collapse(seen, 1, 3), lax.collapse(dsums, 1, 3)  # or XLA transposes them
        dboth = product("gnx,gnu->gxu", seen, dsums, jnp.float32)
        dbias = dsums.sum(axis=1, dtype=jnp.float32, keepdims=True)
        share = Weights(dboth[:, : inputs.shape[3]], dboth[:, inputs.shape[3] :], dbias)
        return dh, dc, dtable, jax.tree.map(jnp.add, dweights, share)

    zero = jnp.zeros(tapes[-1].shape[2:])
    start = jax.tree.map(jnp.zeros_like, (table if table_trains else None, weights))
    dtable, dweights = lax.fori_loop(0, lanes.used_segments, retreat, (zero, zero, *start))[2:]
    return dtable, dweights, None, None


_last_states = jax.custom_vjp(lambda *inputs: _forward(*inputs)[0], nondiff_argnums=(0, 1))
_last_states.defvjp(_forward, _backward)
