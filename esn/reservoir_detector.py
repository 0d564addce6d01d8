"""The ESN paper's model as a stream method."""

from collections.abc import Sequence

import numpy as np

from authorship.streams import Trace
from esn.inputs import TrigramInput, WordInput
from esn.interface import StreamDetector, Tags
from esn.network import EchoStateNetwork


class ReservoirDetector(StreamDetector):
    """An echo state network on one kind of input, with a score for every token.

    Args:
        inputs: `WordInput` (WV) or `TrigramInput` (C3).
        network: the settings of the reservoir and readout. Its vectors come from `inputs`.
    """

    def __init__(self, inputs: WordInput | TrigramInput, network: EchoStateNetwork) -> None:
        self.inputs = inputs
        self.network = network

    def _fit(self, texts: Sequence[str], passages: Tags) -> None:
        series = self.inputs.series(texts)
        targets = self._targets(series.ends, passages)
        network = self.network.with_vectors(series.table)
        self.readout_ = network.fit(series.ids, targets, series.sampled).readout_

    def _trace(self, texts: Sequence[str]) -> list[Trace]:
        series = self.inputs.series(texts)
        network = self.network.with_vectors(series.table)
        network.reservoir_, network.readout_ = network.new_reservoir(), self.readout_
        scores = network.decision_function(series.ids, series.sampled)
        return list(map(Trace, series.ends, scores, strict=True))

    def cross_decision(
        self, texts: Sequence[str], passages: Tags, folds: np.ndarray
    ) -> list[Trace]:
        """Each text's trace from a readout fitted on the other folds, in two passes for all."""
        series = self.inputs.series(texts)
        targets = self._targets(series.ends, self._check(texts, passages))
        scores = self.network.with_vectors(series.table).cross_decision(
            series.ids, targets, folds.tolist(), series.sampled
        )
        return list(map(Trace, series.ends, scores, strict=True))
