"""Input dropout as a correction to a product that is shared by all uses of a word.

With a mask m, U (m x) = U x - U ((1 - m) x). The first term is computed once per word type. The
second touches only the dropped inputs, and they are the same for a whole sequence. At a rate of
0.3 that is a third of the arithmetic of the masked product, with the same result.

A block's tokens are stored step by step: sequence `s` at step `t` is row `starts[t] + s`.
"""

import numpy as np

from authorship.compiling import compiled
from authorship.simd import WIDTH, load, store
from hrsn.products import add_product


@compiled
def _dropped(keep: np.ndarray, buffer: np.ndarray) -> np.ndarray:
    count = np.uintp(0)
    for j in range(len(keep)):  # without a branch, which would be mispredicted
        buffer[count] = j
        count += np.uintp(keep[j] == 0)
    return buffer[:count]


@compiled
def project(
    minus_table: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    keep: np.ndarray,
    kernel: np.ndarray,
    projected: np.ndarray,
    sums: np.ndarray,
) -> None:
    """sums = U (m x) + b for one gate and every token of a block, given `projected` = U x + b."""
    buffer = np.empty(minus_table.shape[1] + 1, np.uint32)
    for s, length in enumerate(lengths):
        tokens, dropped = starts[:length] + s, _dropped(keep[s], buffer)
        for token in tokens:
            row = rows[token]
            for column in range(0, sums.shape[1], WIDTH):
                store(
                    sums,
                    token * sums.shape[1] + column,
                    load(projected, row * sums.shape[1] + column, WIDTH),
                )
        add_product(sums, tokens, minus_table, rows[tokens], dropped, kernel, dropped)


@compiled
def correct_gradient(
    minus_table: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    lengths: np.ndarray,
    keep: np.ndarray,
    live: np.ndarray,
    dsums: np.ndarray,
    dkernel: np.ndarray,
) -> None:
    """Add the dropped inputs' (negative) share to one gate's `dkernel`, for `live` sequences."""
    buffer = np.empty(minus_table.shape[1] + 1, np.uint32)
    for s in live:
        tokens, dropped = starts[: lengths[s]] + s, _dropped(keep[s], buffer)
        add_product(dkernel, dropped, minus_table.T, dropped, rows[tokens], dsums, tokens)
