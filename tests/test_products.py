"""The hand-written matrix products against NumPy's, at the edges of their tiles."""

import numpy as np
import pytest

from hrsn.products import DEPTH, TILE, add_product, add_whole_product


def normal(*shape):
    return np.random.default_rng(shape).normal(size=shape).astype(np.float32)


@pytest.mark.parametrize("width", [16, 32, 80])
def test_only_the_chosen_rows_and_columns_take_part(width):
    rng, left, right = np.random.default_rng(0), normal(30, 20), normal(25, width)
    for count in range(2 * TILE + 2):
        for depth in (0, 1, 9):
            out_rows, left_rows = rng.permutation(15)[:count], rng.integers(30, size=count)
            columns, right_rows = rng.integers(20, size=(2, depth))
            out, expected = normal(15, width), normal(15, width)
            expected[out_rows] += left[left_rows][:, columns] @ right[right_rows]
            add_product(out, out_rows, left, left_rows, columns, right, right_rows)
            np.testing.assert_allclose(out, expected, atol=1e-5)


@pytest.mark.parametrize("depth", [0, DEPTH, 2 * DEPTH + 1])
def test_a_whole_product_with_a_transposed_factor(depth):
    out, left, right = normal(7, 48), normal(depth, 7).T, normal(depth, 48)
    expected = out + left @ right
    add_whole_product(out, left, right)
    np.testing.assert_allclose(out, expected, atol=1e-3)
