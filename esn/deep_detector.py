"""The ESN paper's outlook: reservoirs that read both ways, or on top of each other."""

from collections.abc import Sequence

import numpy as np

from authorship.streams import Trace
from esn.inputs import TrigramInput, WordInput
from esn.interface import StreamDetector, Tags
from esn.network import EchoStateNetwork
from esn.readout import NormalEquations, apply_readout, solve_ridge, solve_without_each


class DeepReservoirDetector(StreamDetector):
    """One readout on the states of several reservoirs, side by side.

    The states must be held to be joined, so only every `stride`th token's are; they change slowly.

    Args:
        inputs, network: as for `ReservoirDetector`.
        bidirectional: add a copy of the reservoir that reads each text from its end.
        upper: the settings of a second layer, which steps once for each kept state of the first.
    """

    def __init__(
        self,
        inputs: WordInput | TrigramInput,
        network: EchoStateNetwork,
        bidirectional: bool = False,
        upper: EchoStateNetwork | None = None,
        stride: int = 64,
    ) -> None:
        self.inputs = inputs
        self.network = network
        self.bidirectional = bidirectional
        self.upper = upper
        self.stride = stride

    def _fit(self, texts: Sequence[str], passages: Tags) -> None:
        ends, states = self._states(texts)
        sums = _summed(states, self._targets(ends, passages))
        (self.readout_,) = solve_ridge([sums], [self.network.ridge / self.stride])

    def _trace(self, texts: Sequence[str]) -> list[Trace]:
        ends, states = self._states(texts)
        return [
            Trace(e, apply_readout(own, self.readout_)) for e, own in zip(ends, states, strict=True)
        ]

    def cross_decision(
        self, texts: Sequence[str], passages: Tags, folds: np.ndarray
    ) -> list[Trace]:
        ends, states = self._states(texts)
        targets = self._targets(ends, self._check(texts, passages))
        members = {fold: np.flatnonzero(folds == fold) for fold in set(folds)}
        parts = {
            fold: [_summed([states[at] for at in own], [targets[at] for at in own])]
            for fold, own in members.items()
        }
        readouts = solve_without_each(folds, parts, self.network.ridge / self.stride)
        return [
            Trace(ends[at], apply_readout(states[at], readouts[fold]))
            for at, fold in enumerate(folds)
        ]

    def _states(self, texts: Sequence[str]) -> tuple[list[np.ndarray], list[np.ndarray]]:
        series = self.inputs.series(texts)
        table, ids = series.table, series.ids
        kept, ends = series.strided(self.stride)
        reservoir = self.network.with_vectors(table).new_reservoir()
        layers = [reservoir.states(table, ids, kept)]
        if self.upper:
            upper = self.upper.with_vectors(layers[0][0]).new_reservoir()
            layers.append([upper.states(own, [np.arange(len(own))])[0] for own in layers[0]])
        if self.bidirectional:
            mirrored = [len(own) - 1 - steps[::-1] for own, steps in zip(ids, kept, strict=True)]
            layers.append(
                [own[::-1] for own in reservoir.states(table, [own[::-1] for own in ids], mirrored)]
            )
        return ends, [np.hstack(own) for own in zip(*layers, strict=True)]


def _summed(states: list[np.ndarray], targets: list[np.ndarray]) -> NormalEquations:
    sums = NormalEquations(states[0].shape[1], targets[0].shape[1])
    for own, wanted in zip(states, targets, strict=True):
        if len(own):
            sums.add(own.copy(), wanted)
    return sums
