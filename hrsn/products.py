"""Matrix products on chosen rows and columns, which BLAS would first copy into its own layout."""

import numpy as np

from authorship.compiling import compiled
from authorship.simd import WIDEST, WIDTH, add_scaled, load, store, zero

TILE = 6  # rows whose sums are held in registers together
DEPTH = 160  # rows of `right` that stay in cache from one tile to the next


@compiled
def add_product(
    out: np.ndarray,
    out_rows: np.ndarray,
    left: np.ndarray,
    left_rows: np.ndarray,
    left_columns: np.ndarray,
    right: np.ndarray,
    right_rows: np.ndarray,
) -> None:
    """out[out_rows] += left[left_rows][:, left_columns] @ right[right_rows]."""
    operands = out, out_rows, left, left_rows, left_columns, right, right_rows
    rest = out.shape[1] // WIDEST * WIDEST
    _add_columns(operands, 0, rest, WIDEST)
    if rest < out.shape[1]:
        _add_columns(operands, rest, out.shape[1], WIDTH)


@compiled
def add_whole_product(out: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    """out += left @ right, without the columns of `left` that `right` has no row for."""
    rows = np.arange(len(out))
    for first in range(0, len(right), DEPTH):
        inner = np.arange(first, min(first + DEPTH, len(right)))
        add_product(out, rows, left, rows, inner, right, inner)


@compiled
def _add_columns(operands: tuple[np.ndarray, ...], start: int, stop: int, lanes: int) -> None:
    out, out_rows, left, left_rows, left_columns, right, right_rows = operands
    width, last = out.shape[1], len(out_rows) - 1
    for first in range(0, len(out_rows), TILE):
        rows = _tile(left_rows, first, last)
        for column in range(start, stop, lanes):
            a = b = c = d = e = f = zero(lanes)  # adding `out` last frees registers for the loop
            for k in range(len(right_rows)):
                values = load(right, right_rows[k] * width + column, lanes)
                inner = np.uintp(left_columns[k])
                a = add_scaled(a, left[rows[0], inner], values)
                b = add_scaled(b, left[rows[1], inner], values)
                c = add_scaled(c, left[rows[2], inner], values)
                d = add_scaled(d, left[rows[3], inner], values)
                e = add_scaled(e, left[rows[4], inner], values)
                f = add_scaled(f, left[rows[5], inner], values)
            for i, total in enumerate((a, b, c, d, e, f)):
                if first + i <= last:
                    at = out_rows[np.uintp(first + i)] * width + column
                    store(out, at, add_scaled(total, np.float32(1), load(out, at, lanes)))


@compiled
def _tile(rows: np.ndarray, first: int, last: int) -> tuple[np.uintp, ...]:
    """TILE of `rows`. The last stands in for any beyond it."""
    return (
        np.uintp(rows[first]),
        np.uintp(rows[min(first + 1, last)]),
        np.uintp(rows[min(first + 2, last)]),
        np.uintp(rows[min(first + 3, last)]),
        np.uintp(rows[min(first + 4, last)]),
        np.uintp(rows[min(first + 5, last)]),
    )
