"""Input dropout as a correction to a product that is shared by all uses of a word.

With a mask m, U (m x) = U x - U ((1 - m) x). The first term is computed once per word type. The
second touches only the dropped inputs, and they are the same for a whole sequence. At a rate of
0.3 that is a third of the arithmetic of the masked product, with the same result.

A block's tokens are stored step by step: sequence `s` at step `t` is row `starts[t] + s`.
"""

import numpy as np

from authorship.activations import compiled
from authorship.simd import WIDTH, add_scaled, load, store

TILE = 4  # rows whose sums are held in registers together


@compiled
def _add_product(
    out: np.ndarray,
    out_rows: np.ndarray,
    left: np.ndarray,
    right: np.ndarray,
    right_rows: np.ndarray,
) -> None:
    """out[out_rows] += left @ right[right_rows]. `left` has TILE spare rows."""
    width, last = out.shape[1], len(out_rows) - 1
    for column in range(0, width, WIDTH):
        for i in range(0, len(out_rows), TILE):
            # A tile that overhangs repeats the last row; the true sum is stored last.
            at0, at1 = out_rows[i] * width + column, out_rows[min(i + 1, last)] * width + column
            at2 = out_rows[min(i + 2, last)] * width + column
            at3 = out_rows[min(i + 3, last)] * width + column
            sum0, sum1, sum2, sum3 = load(out, at0), load(out, at1), load(out, at2), load(out, at3)
            row = np.uintp(i)
            for k in range(len(right_rows)):
                values = load(right, right_rows[k] * width + column)
                sum0 = add_scaled(sum0, left[row, k], values)
                sum1 = add_scaled(sum1, left[row + np.uintp(1), k], values)
                sum2 = add_scaled(sum2, left[row + np.uintp(2), k], values)
                sum3 = add_scaled(sum3, left[row + np.uintp(3), k], values)
            store(out, at3, sum3)
            store(out, at2, sum2)
            store(out, at1, sum1)
            store(out, at0, sum0)


@compiled
def _dropped(keep: np.ndarray, buffer: np.ndarray) -> np.ndarray:
    count = np.uintp(0)
    for j in range(len(keep)):  # without a branch, which would be mispredicted
        buffer[count] = j
        count += np.uintp(keep[j] == 0)
    return buffer[:count]


@compiled
def project(
    table: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    keep: np.ndarray,
    kernel: np.ndarray,
    projected: np.ndarray,
    sums: np.ndarray,
) -> None:
    """sums = U (m x) + b for one gate and every token of a block, given `projected` = U x + b."""
    minus_x = np.zeros((len(starts) + TILE, table.shape[1]), np.float32)
    buffer = np.empty(table.shape[1] + 1, np.uint32)
    for s, length in enumerate(lengths):
        tokens, dropped = starts[:length] + s, _dropped(keep[s], buffer)
        for t, token in enumerate(tokens):
            row = rows[token]
            for column in range(0, sums.shape[1], WIDTH):
                store(
                    sums,
                    token * sums.shape[1] + column,
                    load(projected, row * sums.shape[1] + column),
                )
            for k in range(len(dropped)):
                minus_x[np.uintp(t), k] = -table[np.uintp(row), dropped[k]]
        _add_product(sums, tokens, minus_x, kernel, dropped)


@compiled
def correct_gradient(
    table: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    keep: np.ndarray,
    dsums: np.ndarray,
    dkernel: np.ndarray,
) -> None:
    """Add the dropped inputs' (negative) share to one gate's `dkernel`."""
    minus_x = np.zeros((table.shape[1] + TILE, len(starts)), np.float32)
    buffer = np.empty(table.shape[1] + 1, np.uint32)
    for s, length in enumerate(lengths):
        tokens, dropped = starts[:length] + s, _dropped(keep[s], buffer)
        for t, token in enumerate(tokens):
            row = np.uintp(rows[token])
            for k in range(len(dropped)):
                minus_x[k, np.uintp(t)] = -table[row, dropped[k]]
        _add_product(dkernel, dropped, minus_x, dsums, tokens)
