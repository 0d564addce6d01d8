"""Activations that Numba can vectorise; the C library's `tanh` is a call per number."""

import numpy as np
from numba import njit
from numpy.polynomial import Polynomial


def _lambert_fraction(depth: int) -> tuple[tuple[np.float32, ...], ...]:
    """P and Q in x², highest power first, with x P / Q = x / (1 + x² / (3 + x² / (5 + ...)))."""
    top, bottom = Polynomial([1]), Polynomial([2 * depth - 1])
    for odd in range(2 * depth - 3, 0, -2):
        top, bottom = bottom, odd * bottom + Polynomial([0, 1]) * top
    return tuple(tuple((p.coef / bottom.coef[0]).astype(np.float32)[::-1]) for p in (top, bottom))


P, Q = _lambert_fraction(13)
LIMIT, HALF = np.float32(8), np.float32(0.5)


@njit(inline="always")
def tanh(x: np.float32) -> np.float32:
    """Within 1e-6 of the true value, everywhere."""
    x = min(max(x, -LIMIT), LIMIT)
    s = x * x
    top = (((((P[0] * s + P[1]) * s + P[2]) * s + P[3]) * s + P[4]) * s + P[5]) * s + P[6]
    bottom = (((((Q[0] * s + Q[1]) * s + Q[2]) * s + Q[3]) * s + Q[4]) * s + Q[5]) * s + Q[6]
    return x * top / bottom


@njit(inline="always")
def sigmoid(x: np.float32) -> np.float32:
    return HALF + HALF * tanh(HALF * x)
