"""The reservoir's update, compiled (equation 4):

    x(t) = (1 - a) x(t - 1) + a tanh(Win u(t) + W x(t - 1) + Wbias)

`drive` holds Win u + Wbias for each input id. W is sparse: unit `u` hears the units `sources[u]`,
through `weights`. All units share that one row of weights, which saves a third of the loads.
"""

import numpy as np

from authorship.activations import tanh
from authorship.compiling import compiled
from authorship.simd import WIDTH, add_scaled, load, store

LANES = WIDTH  # streams stepped together: one weight serves them all in one instruction
TRANSPOSE_BLOCK = 64  # units; a block of all lanes stays in the first-level cache


@compiled
def advance(
    state: np.ndarray,
    sums: np.ndarray,
    drive: np.ndarray,
    sources: np.ndarray,
    weights: np.ndarray,
    leak_rate: np.float32,
    ids: np.ndarray,
    slots: np.ndarray,
    out: np.ndarray,
) -> None:
    """Step `state` (units, lanes) through `ids` (steps, streams); `sums` is scratch of its shape.

    `sources` come from `pack_sources`, and `state` has four rows for each of theirs. After a step,
    a stream's state goes to `out[stream, slots[step, stream]]` unless that is -1.
    """
    units, lanes = drive.shape[1], state.shape[1]
    flat_state, flat_sums = state.ravel(), sums.ravel()
    for step in range(len(ids)):
        for first in range(0, units, TRANSPOSE_BLOCK):
            for stream in range(ids.shape[1]):
                row = drive[ids[step, stream]]
                for unit in _block(first, units):
                    sums[unit, stream] = row[unit]
        if lanes == 1:
            _add_recurrence_alone(flat_sums, flat_state, sources, weights)
        else:
            _add_recurrence(sums, state, sources, weights)
        for j in range(len(flat_state)):
            flat_state[j] += leak_rate * (tanh(flat_sums[j]) - flat_state[j])
        for first in range(0, units, TRANSPOSE_BLOCK):
            for stream in range(ids.shape[1]):
                if slots[step, stream] >= 0:
                    row = out[stream, slots[step, stream]]
                    for unit in _block(first, units):
                        row[unit] = state[unit, stream]


@compiled
def _block(first: int, units: int) -> range:
    """Unsigned, so that Numba need not check for negative indices."""
    return range(np.uintp(first), np.uintp(min(first + TRANSPOSE_BLOCK, units)))


def pack_sources(sources: np.ndarray) -> np.ndarray:
    """Four units' sources in each 64-bit number: (units / 4 rounded up, connections).

    Loads limit the speed, and four sums at a time never wait for their own last addition.
    """
    fours = np.pad(sources, ((0, -len(sources) % 4), (0, 0))).reshape(-1, 4, sources.shape[1])
    return (fours.astype(np.uint64) << np.arange(0, 64, 16, dtype=np.uint64)[:, None]).sum(axis=1)


@compiled
def _unpack(four: np.uint64) -> tuple[np.uint16, np.uint16, np.uint16, np.uint16]:
    return np.uint16(four), np.uint16(four >> 16), np.uint16(four >> 32), np.uint16(four >> 48)


@compiled
def _add_recurrence(
    sums: np.ndarray, state: np.ndarray, sources: np.ndarray, weights: np.ndarray
) -> None:
    """sums += W state, in all lanes."""
    for group in range(len(sources)):
        at = 4 * group * LANES
        sum0, sum1 = load(sums, at, LANES), load(sums, at + LANES, LANES)
        sum2, sum3 = load(sums, at + 2 * LANES, LANES), load(sums, at + 3 * LANES, LANES)
        for k in range(len(weights)):
            a, b, c, d = _unpack(sources[group, k])
            sum0 = add_scaled(sum0, weights[k], load(state, a * LANES, LANES))
            sum1 = add_scaled(sum1, weights[k], load(state, b * LANES, LANES))
            sum2 = add_scaled(sum2, weights[k], load(state, c * LANES, LANES))
            sum3 = add_scaled(sum3, weights[k], load(state, d * LANES, LANES))
        store(sums, at, sum0)
        store(sums, at + LANES, sum1)
        store(sums, at + 2 * LANES, sum2)
        store(sums, at + 3 * LANES, sum3)


@compiled
def _add_recurrence_alone(
    sums: np.ndarray, state: np.ndarray, sources: np.ndarray, weights: np.ndarray
) -> None:
    """The same for a single stream, whose state fits the first-level cache."""
    for group in range(len(sources)):
        at = 4 * group
        sum0, sum1, sum2, sum3 = sums[at], sums[at + 1], sums[at + 2], sums[at + 3]
        for k in range(len(weights)):
            a, b, c, d = _unpack(sources[group, k])
            sum0 += weights[k] * state[a]
            sum1 += weights[k] * state[b]
            sum2 += weights[k] * state[c]
            sum3 += weights[k] * state[d]
        sums[at], sums[at + 1], sums[at + 2], sums[at + 3] = sum0, sum1, sum2, sum3
