"""Sequences laid end to end in lanes of nearly equal length: packing with fixed shapes, in JAX."""

import math
from typing import NamedTuple

import jax.numpy as jnp
from jax import Array

SEQUENCES_PER_LANE, FEW_SEQUENCES = 3, 256
# A segment's steps are unrolled. Long ones save kernel launches, but compile slowly and end late.
SLOTS_PER_SEGMENT, MAX_SEGMENT = 16384, 41


class Slots(NamedTuple):
    """Each is (segments, steps, lanes). There is room for a batch without any padding."""

    rows: Array  # of the input table
    sequences: Array
    is_last: Array  # in its sequence


class Lanes(NamedTuple):
    slots: Slots
    used_segments: Array
    last_steps: Array  # (sequences,) or -1 for an empty one
    lanes: Array  # (sequences,)


def lay_out(rows: Array) -> Lanes:
    """`rows` is (sequences, steps), with -1 for padding, which may stand anywhere."""
    count, longest = rows.shape
    turns = SEQUENCES_PER_LANE if count > FEW_SEQUENCES else 1
    width = math.ceil(count / turns)
    segment = min(max(SLOTS_PER_SEGMENT // width, 1), MAX_SEGMENT, turns * longest)
    depth = math.ceil(turns * longest / segment) * segment

    real = jnp.pad(rows >= 0, ((0, turns * width - count), (0, 0)))
    lengths = real.sum(axis=1)
    # Dealt to and fro, longest first, so that a long sequence shares its lane with short ones.
    dealt = jnp.argsort(-lengths).reshape(turns, width)
    dealt = dealt.at[1::2].set(dealt[1::2, ::-1])
    stops = lengths[dealt].cumsum(axis=0)
    own_stops = jnp.zeros_like(lengths).at[dealt].set(stops)[:count]
    lanes = jnp.zeros_like(lengths).at[dealt].set(jnp.arange(width))[:count]
    real, lengths = real[:count], lengths[:count]

    steps = jnp.where(real, (own_stops - lengths)[:, None] + real.cumsum(axis=1) - 1, depth)
    done = jnp.arange(depth)[:, None, None]
    slots = (
        jnp.zeros((depth, width), rows.dtype).at[steps, lanes[:, None]].set(rows, mode="drop"),
        jnp.take_along_axis(dealt, (done >= stops[:-1]).sum(axis=1), axis=0),
        (done + 1 == stops).any(axis=1),
    )
    return Lanes(
        Slots(*(own.reshape(-1, segment, width) for own in slots)),
        (stops.max() + segment - 1) // segment,
        jnp.where(lengths > 0, own_stops - 1, -1),
        lanes,
    )
