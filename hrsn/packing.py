"""One LSTM pass over padded sequences, in NumPy: packed into blocks and shared among threads."""

import math
from dataclasses import dataclass, field

import numpy as np

from authorship.simd import aligned_empty, round_up
from authorship.threads import map_threads
from hrsn import input_dropout, recurrence
from hrsn.products import add_whole_product

# A block's states and masks stay in cache, yet its products are large enough to run at speed.
# Sizes never depend on the number of cores, so neither do the results.
MIN_BLOCK, MAX_BLOCK, BLOCKS = 16, 378, 4


@dataclass
class Block:
    """Sequences of similar length, longest first, with their tokens stored step by step."""

    members: np.ndarray  # (sequences,) positions in the batch
    lengths: np.ndarray  # (sequences,)
    rows: np.ndarray  # (tokens,) rows of the input table
    starts: np.ndarray  # (steps,) each step's first token
    active: np.ndarray  # (steps,) how many sequences are still running
    keep_input: np.ndarray = field(init=False)  # (gate, sequences, inputs) dropout masks
    keep_state: np.ndarray = field(init=False)  # (gate, sequences, units)
    tape: np.ndarray = field(init=False)  # see `recurrence.forward`


def pack(rows: np.ndarray) -> list[Block]:
    """Sort the non-empty sequences of `rows` (sequences, steps; -1 pads) into blocks.

    Leaving padding out is the same as holding both states over it (equations 3, 4, 8 and 9).
    """
    real = rows >= 0
    lengths = real.sum(axis=1)
    closed_up = np.zeros_like(rows)
    closed_up[np.arange(rows.shape[1]) < lengths[:, None]] = rows[real]
    order = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
    size = min(max(len(order) // BLOCKS, MIN_BLOCK), MAX_BLOCK)
    blocks = []
    for start in range(0, len(order), size):
        members = order[start : start + size]
        running = lengths[members] > np.arange(lengths[members[0]])[:, None]  # (steps, sequences)
        active = running.sum(axis=1)
        tokens = closed_up[members, : len(active)].T[running]
        blocks.append(Block(members, lengths[members], tokens, active.cumsum() - active, active))
    return blocks


def draw_masks(bits: np.random.PCG64, sequences: int, size: int, rate: float) -> np.ndarray:
    """(gate, sequences, size): 1 where an entry is kept. One 64-bit draw serves four entries."""
    draws = bits.random_raw(sequences * size).view(np.uint16).reshape(4, sequences, size)
    return (draws >= int(rate * 2**16)).view(np.uint8)


class Workspace:
    """Memory that serves pass after pass. Fresh pages would cost a sixth of a training step."""

    def __init__(self) -> None:
        self.buffers: dict[str, np.ndarray] = {}

    def take(self, name: str, *shape: int) -> np.ndarray:
        size = math.prod(shape)
        if name not in self.buffers or len(self.buffers[name]) < size:
            self.buffers[name] = aligned_empty(size + size // 4)
        return self.buffers[name][:size].reshape(shape)


class PackedPass:
    """One batch through one LSTM. Weights and gradients have Keras's shapes.

    A pass is valid until the next one uses its workspace.
    """

    def __init__(
        self,
        workspace: Workspace,
        table: np.ndarray,
        rows: np.ndarray,
        kernel: np.ndarray,
        recurrent: np.ndarray,
        bias: np.ndarray,
        *,
        summed: bool = False,
    ) -> None:
        self.workspace, self.summed = workspace, summed
        self.table, self.blocks, self.sequences = table, pack(rows), len(rows)
        self.units, self.width = len(recurrent), round_up(len(recurrent))
        self.kernel, self.recurrent, self.bias = map(self._by_gate, (kernel, recurrent, bias))

    def infer(self) -> np.ndarray:
        projected = self._project_table()

        def run(block: Block) -> np.ndarray:
            return recurrence.infer(
                projected, block.rows, block.starts, block.active, self.recurrent, self.summed
            )

        return self._unpack(map_threads(run, self.blocks))

    def forward(self, dropout: float, recurrent_dropout: float, seed: np.ndarray) -> np.ndarray:
        """Run with dropout, and keep what `backward` needs."""
        self.kept = np.float32(1 - dropout), np.float32(1 - recurrent_dropout)
        self.kernel /= self.kept[0]  # cheaper than scaling up the entries that dropout keeps
        self.recurrent /= self.kept[1]
        projected = self._project_table()
        self.minus_table = np.negative(self.table, self.workspace.take("minus", *self.table.shape))
        sizes = np.cumsum([0, *(6 * len(block.rows) * self.width for block in self.blocks)])
        tapes = np.split(self.workspace.take("tapes", sizes[-1]), sizes[1:])

        def run(number: int) -> np.ndarray:
            block, bits = self.blocks[number], np.random.PCG64([*seed.astype(np.uint32), number])
            block.keep_input = draw_masks(bits, len(block.members), self.table.shape[1], dropout)
            block.keep_state = draw_masks(bits, len(block.members), self.units, recurrent_dropout)
            block.tape = tapes[number].reshape(6, -1, self.width)
            for gate in range(4):
                inputs = self._inputs(block, gate)
                input_dropout.project(*inputs, self.kernel[gate], projected[gate], block.tape[gate])
            return recurrence.forward(
                block.tape,
                block.starts,
                block.active,
                self.recurrent,
                block.keep_state,
                self.summed,
            )

        return self._unpack(map_threads(run, range(len(self.blocks))))

    def backward(self, doutput: np.ndarray, table_trains: bool) -> list[np.ndarray]:
        """Gradients of the table (empty unless it trains), kernel, recurrent kernel and bias."""
        doutput = np.pad(doutput, ((0, 0), (0, self.width - self.units)))
        transposed = self._by_gate(self.recurrent.transpose(2, 0, 1))

        dkernels = self.workspace.take("dkernels", len(self.blocks), *self.kernel.shape)

        def through_time(number: int) -> np.ndarray:
            block, dkernel = self.blocks[number], dkernels[number]
            own = doutput[block.members]
            # A pair that is already beyond its margin has no gradient, and can be left out.
            live = np.flatnonzero(own.any(axis=1))
            drecurrent = recurrence.backward(
                block.tape,
                block.starts,
                block.active,
                transposed,
                block.keep_state,
                own,
                live,
                self.summed,
            )
            dkernel.fill(0)
            for gate in range(4):
                input_dropout.correct_gradient(
                    *self._inputs(block, gate), live, block.tape[gate], dkernel[gate]
                )
            return drecurrent

        def through_table(gate: int) -> None:
            dprojected = self.workspace.take("projected", 4, len(self.table), self.width)[gate]
            dprojected.fill(0)
            for block in self.blocks:
                recurrence.add_by_row(dprojected, block.rows, block.tape[gate])
            add_whole_product(dkernel[gate], self.table.T, dprojected)
            dbias[gate] = dprojected.sum(axis=0)

        shares = map_threads(through_time, range(len(self.blocks)))
        drecurrent = sum(shares, np.zeros_like(self.recurrent))
        dkernel, dbias = dkernels.sum(axis=0), np.empty_like(self.bias)
        map_threads(through_table, range(4))
        dtable = self._table_gradient() if table_trains else np.empty(0, np.float32)
        dweights = (dkernel / self.kept[0], drecurrent / self.kept[1], dbias)
        dkernel, drecurrent, dbias = (np.hstack(list(d[:, :, : self.units])) for d in dweights)
        return [dtable, dkernel, drecurrent, dbias[0]]

    def _table_gradient(self) -> np.ndarray:
        if self.kept[0] == 1:  # with no mask, once per row of the table is enough
            dprojected = self.workspace.take("projected", 4, len(self.table), self.width)
            return (dprojected @ self.kernel.transpose(0, 2, 1)).sum(axis=0)

        def of_tokens(block: Block) -> np.ndarray:
            sequence = np.arange(len(block.rows)) - np.repeat(block.starts, block.active)
            by_gate = block.tape[:4] @ self.kernel.transpose(0, 2, 1)
            return (by_gate * block.keep_input[:, sequence]).sum(axis=0)

        dtable = np.zeros_like(self.table)
        for block, dtokens in zip(self.blocks, map_threads(of_tokens, self.blocks), strict=True):
            recurrence.add_by_row(dtable, block.rows, dtokens)
        return dtable

    def _by_gate(self, weights: np.ndarray) -> np.ndarray:
        """Keras's (rows, 4 * units) as (gate, rows, width)."""
        gates = weights.reshape(-1, 4, self.units).transpose(1, 0, 2)
        widened = aligned_empty(4, gates.shape[1], self.width)
        widened[:, :, : self.units], widened[:, :, self.units :] = gates, 0
        return widened

    def _project_table(self) -> np.ndarray:
        """U x + b for every row of the table: once per word type, not per token."""
        projected = self.workspace.take("projected", 4, len(self.table), self.width)

        def project(gate: int) -> None:
            projected[gate] = self.bias[gate]
            add_whole_product(projected[gate], self.table, self.kernel[gate])

        map_threads(project, range(4))
        return projected

    def _inputs(self, block: Block, gate: int) -> tuple[np.ndarray, ...]:
        return self.minus_table, block.rows, block.starts, block.lengths, block.keep_input[gate]

    def _unpack(self, outputs: list[np.ndarray]) -> np.ndarray:
        output = np.zeros((self.sequences, self.units), np.float32)
        for block, own in zip(self.blocks, outputs, strict=True):
            output[block.members] = own[:, : self.units]
        return output
