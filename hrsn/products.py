"""A matrix product for small operands, which BLAS would first copy into a layout of its own."""

import numpy as np

from authorship.compiling import compiled
from authorship.simd import WIDTH, add_scaled, load, store, zero

TILE = 6  # rows whose sums are held in registers together


@compiled
def with_spare(rows: int, columns: int) -> np.ndarray:
    """Zeros that can be the `left` of a product, as they are or transposed."""
    return np.zeros((rows + TILE, columns + TILE), np.float32)


@compiled
def add_product(
    out: np.ndarray,
    out_rows: np.ndarray,
    left: np.ndarray,
    right: np.ndarray,
    right_rows: np.ndarray,
) -> None:
    """out[out_rows] += left @ right[right_rows]. `left` has TILE spare rows, of any value."""
    width = out.shape[1]
    for first in range(0, len(out_rows), TILE):
        for column in range(0, width, WIDTH):
            a = b = c = d = e = f = zero()  # adding `out` last frees registers for the loop
            for k in range(len(right_rows)):
                values = load(right, right_rows[k] * width + column)
                a = add_scaled(a, left[np.uintp(first), k], values)
                b = add_scaled(b, left[np.uintp(first + 1), k], values)
                c = add_scaled(c, left[np.uintp(first + 2), k], values)
                d = add_scaled(d, left[np.uintp(first + 3), k], values)
                e = add_scaled(e, left[np.uintp(first + 4), k], values)
                f = add_scaled(f, left[np.uintp(first + 5), k], values)
            for i, total in enumerate((a, b, c, d, e, f)):
                if first + i < len(out_rows):
                    at = out_rows[np.uintp(first + i)] * width + column
                    store(out, at, add_scaled(total, np.float32(1), load(out, at)))
