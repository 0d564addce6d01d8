"""An LSTM's steps, forward and backward, over one block of sequences sorted longest first.

At step `t` only the first `active[t]` sequences are still running, so padding is never touched.
Tokens are stored step by step, from row `starts[t]`. Gates are in Keras's order (i, f, c, o), and
as in Keras each has a dropout mask of its own, kept over all steps. Rows may be wider than the
LSTM has units; the spare columns have zero weights. A sequence's output is its last h, or with
`summed` the sum of all its h.
"""

import numpy as np

from authorship.activations import sigmoid, tanh
from authorship.compiling import compiled
from hrsn.products import add_product, add_whole_product

ONE = np.float32(1)
CHUNK = 48  # sequences whose masked states stay in cache from one product to the next


@compiled
def _cell(sums: np.ndarray, c: np.ndarray, h: np.ndarray) -> None:
    """Equations 2 and 7, in place. `sums` is (gate, sequences, width), and leaves activated."""
    i, f, candidate, o = sums[0].ravel(), sums[1].ravel(), sums[2].ravel(), sums[3].ravel()
    for gate in (i, f, o):
        for j in range(len(gate)):
            gate[j] = sigmoid(gate[j])
    for j in range(len(candidate)):
        candidate[j] = tanh(candidate[j])
    c, h = c.ravel(), h.ravel()
    for j in range(len(i)):
        c[j] = f[j] * c[j] + i[j] * candidate[j]
    for j in range(len(i)):
        h[j] = o[j] * tanh(c[j])


@compiled
def _cell_gradient(gates: np.ndarray, before: np.ndarray, dh: np.ndarray, dc: np.ndarray) -> None:
    """Turn one step's `gates` into the gradient of their sums, and `dc` into the step before's."""
    i, f, candidate, o = gates[0].ravel(), gates[1].ravel(), gates[2].ravel(), gates[3].ravel()
    before, dh, dc = before.ravel(), dh.ravel(), dc.ravel()
    # Three loops, since LLVM does not vectorise one that writes all these arrays.
    for j in range(len(i)):
        squashed = tanh(f[j] * before[j] + i[j] * candidate[j])
        dc[j] += dh[j] * o[j] * (ONE - squashed * squashed)
        o[j] = dh[j] * squashed * o[j] * (ONE - o[j])
    for j in range(len(i)):
        both = dc[j] * i[j]
        i[j] = both * candidate[j] * (ONE - i[j])
        candidate[j] = both * (ONE - candidate[j] * candidate[j])
    for j in range(len(i)):
        dc[j] *= f[j]
        f[j] = dc[j] * before[j] * (ONE - f[j])


@compiled
def infer(
    projected: np.ndarray,
    rows: np.ndarray,
    starts: np.ndarray,
    active: np.ndarray,
    recurrent: np.ndarray,
    summed: bool,
) -> np.ndarray:
    """Each sequence's output, without dropout. `projected[gate]` is U x + b by table row."""
    h, c = _states(active, projected), _states(active, projected)
    output = np.zeros_like(h) if summed else h
    for t, n in enumerate(active):
        sums = np.empty((4, n, h.shape[1]), np.float32)
        for gate in range(4):
            for s in range(n):
                _copy(sums[gate, s], projected[gate, rows[starts[t] + s]])
            if t:  # h starts at zero
                add_whole_product(sums[gate], h, recurrent[gate])
        _cell(sums, c[:n], h[:n])
        if summed:
            _add(output[:n].ravel(), h[:n].ravel())
    return output


@compiled
def forward(
    tape: np.ndarray,
    starts: np.ndarray,
    active: np.ndarray,
    recurrent: np.ndarray,
    keep: np.ndarray,
    summed: bool,
) -> np.ndarray:
    """Each sequence's output.

    `tape` is (6, tokens, width). It comes in with each gate's U x + b, and leaves with the four
    gates, and h and c as they were before each step.
    """
    h, c = _states(active, tape), _states(active, tape)
    output = np.zeros_like(h) if summed else h
    masked, units = np.empty((CHUNK, keep.shape[2]), np.float32), np.arange(keep.shape[2])
    for t, n in enumerate(active):
        now = slice(starts[t], starts[t] + n)
        for gate in range(4 if t else 0):  # h starts at zero
            for first in range(0, n, CHUNK):
                rows = np.arange(first, min(first + CHUNK, n))
                _mask(masked, h, keep[gate], rows)
                sums, places = tape[gate][now], np.arange(len(rows))
                add_product(sums, rows, masked, places, units, recurrent[gate], units)
        _copy(tape[4][now].ravel(), h.ravel())
        _copy(tape[5][now].ravel(), c.ravel())
        _cell((tape[0][now], tape[1][now], tape[2][now], tape[3][now]), c[:n], h[:n])
        if summed:
            _add(output[:n].ravel(), h[:n].ravel())
    return output


@compiled
def backward(
    tape: np.ndarray,
    starts: np.ndarray,
    active: np.ndarray,
    transposed: np.ndarray,
    keep: np.ndarray,
    doutput: np.ndarray,
    live: np.ndarray,
    summed: bool,
) -> np.ndarray:
    """The recurrent weights' gradient, given the output's. The gates on `tape` become gradients.

    `live` lists, in order, the sequences whose `doutput` is not all zeros.
    """
    units, width = np.arange(keep.shape[2]), tape.shape[2]
    drecurrent = np.zeros((4, len(units), width), np.float32)
    masked = np.empty((CHUNK, len(units)), np.float32)
    product = np.empty((CHUNK, width), np.float32)
    dh, dc = doutput.copy(), np.zeros_like(doutput)
    for t in range(len(active) - 1, -1, -1):
        n = active[t]
        now = slice(starts[t], starts[t] + n)
        gates = (tape[0][now], tape[1][now], tape[2][now], tape[3][now])
        _cell_gradient(gates, tape[5][now], dh[:n], dc[:n])
        dh[:n] = 0
        if summed:
            _copy(dh[:n].ravel(), doutput[:n].ravel())
        running = live[live < n]
        for gate in range(4 if t else 0):
            for first in range(0, len(running), CHUNK):
                rows = running[first : first + CHUNK]
                _add_state_gradient(dh, rows, gates[gate], transposed[gate], keep[gate], product)
                _mask(masked, tape[4][now], keep[gate], rows)
                places = np.arange(len(rows))
                add_product(drecurrent[gate], units, masked.T, units, places, gates[gate], rows)
    return drecurrent


@compiled
def _add_state_gradient(
    dh: np.ndarray,
    rows: np.ndarray,
    dsums: np.ndarray,
    transposed: np.ndarray,
    keep: np.ndarray,
    product: np.ndarray,
) -> None:
    """One gate's share: dh[rows] += (dsums[rows] @ transposed) * keep[rows]."""
    units = np.arange(keep.shape[1])
    product.fill(0)
    add_product(product, np.arange(len(rows)), dsums, rows, units, transposed, units)
    for at in range(len(rows)):
        s = np.uintp(rows[at])
        for j in range(keep.shape[1]):
            dh[s, j] += product[at, j] * np.float32(keep[s, j])


@compiled
def add_by_row(totals: np.ndarray, rows: np.ndarray, values: np.ndarray) -> None:
    """`np.add.at(totals, rows, values)`, many times as fast."""
    for at, row in enumerate(rows):
        _add(totals[row], values[at])


# Plain loops: Numba's whole-array forms check for overlap and broadcasting, and run far slower.
@compiled
def _mask(out: np.ndarray, h: np.ndarray, keep: np.ndarray, rows: np.ndarray) -> None:
    for at in range(len(rows)):
        s = np.uintp(rows[at])
        for j in range(keep.shape[1]):
            out[at, j] = h[s, j] * np.float32(keep[s, j])


@compiled
def _copy(target: np.ndarray, source: np.ndarray) -> None:
    for j in range(len(target)):
        target[j] = source[j]


@compiled
def _add(target: np.ndarray, source: np.ndarray) -> None:
    for j in range(len(target)):
        target[j] += source[j]


@compiled
def _states(active: np.ndarray, like: np.ndarray) -> np.ndarray:
    return np.zeros((active[0], like.shape[2]), np.float32)
