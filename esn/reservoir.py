"""A fixed random recurrent layer, run over many streams without keeping their states."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from authorship.simd import aligned_empty
from authorship.threads import map_threads
from esn.kernels import LANES, advance, pack_sources

CHUNK_STATES = 2048  # per stream: enough for BLAS to run at full speed on them


class Chunk(NamedTuple):
    """Consecutive states of one stream. The next chunk reuses the memory."""

    stream: int
    where: slice  # among the stream's sampled steps
    states: np.ndarray  # (steps, units)


@dataclass(frozen=True)
class Reservoir:
    input_weights: np.ndarray  # (units, inputs)
    bias: np.ndarray  # (units,)
    sources: np.ndarray  # (units, connections)
    weights: np.ndarray  # (connections,)
    leak_rate: float

    @classmethod
    def random(
        cls,
        inputs: int,
        units: int,
        leak_rate: float,
        spectral_radius: float,
        input_scaling: float,
        bias_scaling: float,
        density: float,
        seed: int,
    ) -> Reservoir:
        """A share `density` of each row is non-zero: +1 or -1, scaled. Biases are uniform."""
        if not (0 < leak_rate <= 1 and 0 < density <= 1 and 0 < units < 2**16):
            raise ValueError(
                "Expected leak_rate and density above 0 and at most 1, and 1 to 65,535 units; "
                f"got {leak_rate}, {density} and {units}."
            )
        input_rng, recurrent_rng, bias_rng = np.random.default_rng(seed).spawn(3)
        heard = _connections(input_rng, units, inputs, density)
        input_weights = _dense(
            heard, input_scaling * input_rng.choice([-1, 1], heard.shape), inputs
        )
        sources = _connections(recurrent_rng, units, units, density)
        signs = np.resize(np.array([1, -1], np.float32), sources.shape[1])
        scale = np.float32(
            spectral_radius / abs(np.linalg.eigvals(_dense(sources, signs, units))).max()
        )
        bias = (bias_scaling * bias_rng.uniform(-1, 1, units)).astype(np.float32)
        return cls(input_weights, bias, sources, signs * scale, leak_rate)

    @property
    def recurrent_weights(self) -> np.ndarray:
        return _dense(self.sources, self.weights, len(self.bias))

    def run[Result](
        self,
        vectors: np.ndarray,
        streams: Sequence[np.ndarray],
        reduce: Callable[[Iterator[Chunk]], Result],
        sampled: Sequence[np.ndarray] | None = None,
    ) -> list[Result]:
        """Step the streams, 16 together on each thread, and give each batch's chunks to `reduce`.

        `streams` hold rows of `vectors`. `sampled` lists the rising steps whose states are wanted
        (default: all). Every stream starts from the zero state.
        """
        used = np.zeros(len(vectors), bool)
        for stream in streams:
            if len(stream) and not 0 <= stream.min() <= stream.max() < len(vectors):
                raise ValueError(
                    f"Expected ids from 0 to {len(vectors) - 1}, the rows of `vectors`."
                )
            used[stream] = True
        drive = vectors[used].astype(np.float32, copy=False) @ self.input_weights.T
        drive += self.bias
        drive_rows = (np.cumsum(used) - 1).astype(np.int32)
        sources, leak_rate = pack_sources(self.sources), np.float32(self.leak_rate)

        def chunks(batch: np.ndarray) -> Iterator[Chunk]:
            state, sums = aligned_empty(2, 4 * len(sources), LANES if len(batch) > 1 else 1)
            state[:] = sums[:] = 0
            out = np.empty((len(batch), CHUNK_STATES, len(self.bias)), np.float32)
            for ids, slots, wheres in _steps(streams, sampled, batch):
                advance(
                    state,
                    sums,
                    drive,
                    sources,
                    self.weights,
                    leak_rate,
                    drive_rows[ids].clip(0),
                    slots,
                    out,
                )
                for stream, states, where in zip(batch, out, wheres, strict=True):
                    if where.stop > where.start:
                        yield Chunk(stream, where, states[: where.stop - where.start])
                bar.update(len(ids))

        order = np.argsort([-len(stream) for stream in streams], kind="stable")
        batches = [order[start : start + LANES] for start in range(0, len(order), LANES)]
        steps = sum(len(streams[batch[0]]) for batch in batches)
        with tqdm(desc="reservoir", total=steps, delay=3, mininterval=2, leave=False) as bar:
            return map_threads(lambda batch: reduce(chunks(batch)), batches)

    def outputs(
        self,
        vectors: np.ndarray,
        streams: Sequence[np.ndarray],
        read: Callable[[Chunk], np.ndarray],
        width: int,
        sampled: Sequence[np.ndarray] | None = None,
    ) -> list[np.ndarray]:
        """For each stream (sampled steps, width): what `read` makes of its chunks."""
        outputs = [np.empty((len(steps), width), np.float32) for steps in sampled or streams]

        def fill(chunks: Iterator[Chunk]) -> None:
            for chunk in chunks:
                outputs[chunk.stream][chunk.where] = read(chunk)

        self.run(vectors, streams, fill, sampled)
        return outputs

    def states(
        self,
        vectors: np.ndarray,
        streams: Sequence[np.ndarray],
        sampled: Sequence[np.ndarray] | None = None,
    ) -> list[np.ndarray]:
        """The sampled states themselves: 4 kB each at 1,000 units."""
        return self.outputs(vectors, streams, lambda chunk: chunk.states, len(self.bias), sampled)


def _steps(
    streams: Sequence[np.ndarray], sampled: Sequence[np.ndarray] | None, batch: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray, list[slice]]]:
    """A batch's ids and output slots, (steps, streams), for `CHUNK_STATES` states at a time."""
    start, done, longest = 0, [0] * len(batch), len(streams[batch[0]])
    while start < longest:
        wanted = [
            sampled[stream][count : count + CHUNK_STATES]
            if sampled
            else np.arange(start, min(start + CHUNK_STATES, len(streams[stream])))
            for stream, count in zip(batch, done, strict=True)
        ]
        stop = min(
            [steps[-1] + 1 for steps in wanted if len(steps) == CHUNK_STATES], default=longest
        )
        ids, slots = (
            np.zeros((stop - start, len(batch)), int),
            np.full((stop - start, len(batch)), -1),
        )
        wheres = []
        for lane, (stream, steps) in enumerate(zip(batch, wanted, strict=True)):
            own, steps = streams[stream][start:stop], steps[steps < stop]
            ids[: len(own), lane], slots[steps - start, lane] = own, np.arange(len(steps))
            wheres.append(slice(done[lane], done[lane] + len(steps)))
        yield ids, slots, wheres
        start, done = stop, [where.stop for where in wheres]


def _connections(rng: np.random.Generator, rows: int, columns: int, density: float) -> np.ndarray:
    count = max(1, round(density * columns))
    return np.array([rng.choice(columns, count, replace=False) for _ in range(rows)])


def _dense(columns: np.ndarray, values: np.ndarray, width: int) -> np.ndarray:
    matrix = np.zeros((len(columns), width), np.float32)
    np.put_along_axis(matrix, columns, values, axis=1)
    return matrix
