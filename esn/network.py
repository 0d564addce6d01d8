"""The leaky echo state network of the ESN paper (section 4.1), on streams of ids."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import lru_cache
from typing import Self

import numpy as np
from sklearn.base import BaseEstimator, clone
from sklearn.utils.validation import check_is_fitted

from esn.readout import NormalEquations, apply_readout, solve_ridge, solve_without_each
from esn.reservoir import Chunk, Reservoir

type Streams = Sequence[np.ndarray]
# A live stream would otherwise pay for the eigenvalues at every step.
_random_reservoir = lru_cache(maxsize=4)(Reservoir.random)


class EchoStateNetwork(BaseEstimator):
    """A fixed random reservoir and a trained linear readout.

    Args:
        vectors: (vocabulary, width) input vectors. Streams are 1-D arrays of its row numbers.
        units, leak_rate: the paper's N_x and a.
        spectral_radius, input_scaling, bias_scaling: the scales of W, Win and Wbias.
        density: the share of non-zero weights in W and Win.
        ridge: the readout's penalty, as scikit-learn's `alpha`.

    Every method takes `sampled`: for each stream, the rising steps that have a target and get a
    score. By default all do.

    >>> network = EchoStateNetwork(np.eye(2), units=20, leak_rate=0.5)
    >>> stream = np.repeat([0, 1], 50)
    >>> network.fit([stream], [stream]).decision_function([stream])[0].shape
    (100,)
    """

    def __init__(
        self,
        vectors: np.ndarray | None = None,
        units: int = 1000,
        leak_rate: float = 0.01,
        spectral_radius: float = 1.0,
        input_scaling: float = 0.5,
        bias_scaling: float = 0.0,
        density: float = 0.05,
        ridge: float = 1.0,
        seed: int = 0,
    ) -> None:
        self.vectors = vectors
        self.units = units
        self.leak_rate = leak_rate
        self.spectral_radius = spectral_radius
        self.input_scaling = input_scaling
        self.bias_scaling = bias_scaling
        self.density = density
        self.ridge = ridge
        self.seed = seed

    def fit(self, streams: Streams, targets: Streams, sampled: Streams | None = None) -> Self:
        """`targets` are 0 or 1 per step: (steps,), or (steps, authors) for several at once."""
        self.reservoir_ = self.new_reservoir()
        (parts,) = self.normal_equations(
            self.reservoir_, streams, targets, [0] * len(streams), sampled
        ).values()
        (readout,) = solve_ridge(parts, [self.ridge])
        self.readout_ = readout[:, 0] if np.ndim(targets[0]) == 1 else readout
        return self

    def decision_function(
        self, streams: Streams, sampled: Streams | None = None
    ) -> list[np.ndarray]:
        """For each stream a score per step, shaped like the targets."""
        check_is_fitted(self)
        readout = self.readout_.reshape(len(self.readout_), -1)
        scores = self._read(self.reservoir_, streams, [readout] * len(streams), sampled)
        return [own[:, 0] for own in scores] if self.readout_.ndim == 1 else scores

    def cross_decision(
        self,
        streams: Streams,
        targets: Streams,
        folds: Sequence[int],
        sampled: Streams | None = None,
    ) -> list[np.ndarray]:
        """Score each stream, (steps, authors), by a readout fitted on the other folds' streams.

        States depend on neither author nor fold, so this takes two passes in all.
        """
        reservoir = self.new_reservoir()
        by_fold = self.normal_equations(reservoir, streams, targets, folds, sampled)
        readouts = solve_without_each(folds, by_fold, self.ridge)
        return self._read(reservoir, streams, [readouts[fold] for fold in folds], sampled)

    def with_vectors(self, vectors: np.ndarray) -> Self:
        """An unfitted copy, for other input vectors."""
        return clone(self).set_params(vectors=vectors)

    def new_reservoir(self) -> Reservoir:
        if not isinstance(self.seed, int | np.integer):
            raise ValueError(
                f"Expected an integer seed, got {self.seed!r}: "
                "a saved model rebuilds its reservoir from it."
            )
        settings = {k: v for k, v in self.get_params().items() if k not in ("vectors", "ridge")}
        return deepcopy(_random_reservoir(self._table().shape[1], **settings))

    def normal_equations(
        self,
        reservoir: Reservoir,
        streams: Streams,
        targets: Streams,
        folds: Sequence[int],
        sampled: Streams | None,
    ) -> dict[int, list[NormalEquations]]:
        streams, columns = _arrays(streams), [np.asarray(own) for own in targets]
        if not any(map(len, columns)) or list(map(len, columns)) != list(
            map(len, sampled or streams)
        ):
            raise ValueError("Expected some steps to learn from, and one target for each of them.")
        columns = [own[:, None] if own.ndim == 1 else own for own in columns]

        def collect(chunks: Iterator[Chunk]) -> dict[int, NormalEquations]:
            sums: dict[int, NormalEquations] = defaultdict(
                lambda: NormalEquations(self.units, columns[0].shape[1])
            )
            for stream, where, states in chunks:
                sums[folds[stream]].add(states, columns[stream][where])
            return sums

        by_fold = defaultdict(list)
        for batch in reservoir.run(self._table(), streams, collect, sampled):
            for fold, part in batch.items():
                by_fold[fold].append(part)
        return by_fold

    def _read(
        self, reservoir: Reservoir, streams: Streams, readouts: Streams, sampled: Streams | None
    ) -> list[np.ndarray]:
        def read(chunk: Chunk) -> np.ndarray:
            return apply_readout(chunk.states, readouts[chunk.stream])

        width = readouts[0].shape[1] if readouts else 0
        return reservoir.outputs(self._table(), _arrays(streams), read, width, sampled)

    def _table(self) -> np.ndarray:
        if np.ndim(self.vectors) != 2:  # type: ignore[arg-type]
            raise ValueError("Expected `vectors`: a (vocabulary, width) array.")
        return np.asarray(self.vectors)


def _arrays(streams: Streams) -> list[np.ndarray]:
    arrays = [np.asarray(stream) if np.size(stream) else np.empty(0, int) for stream in streams]
    if any(array.ndim != 1 or array.dtype.kind not in "iu" for array in arrays):
        raise ValueError("Expected a list of streams, each a 1-D array of integer ids.")
    return arrays
