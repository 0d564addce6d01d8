"""The reservoir against reservoirpy, with the same matrices, on real issues of SFGram."""

import itertools
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
import scipy.sparse
from reservoirpy.nodes import Reservoir as ReferenceReservoir

from authorship.corpora.sfgram import read_issues
from benchmarks.timing import line, median_seconds
from esn.inputs import WordInput
from esn.network import EchoStateNetwork
from esn.readout import apply_readout

ROUNDS, STREAMS, TOKENS, LONG = 3, 32, 20_000, 100_000


def measure(vectors_name: str) -> Iterator[dict[str, object]]:
    """Both sides turn token ids into one readout's score per token."""
    series = WordInput(vectors_name).series([issue.text for issue in read_issues()[:STREAMS]])
    network = EchoStateNetwork(series.table).fit([series.ids[0][:2000]], [np.arange(2000) > 1000])

    def reference(streams: list[np.ndarray], dtype: type, sparse: bool, workers: int) -> object:
        store: Callable = scipy.sparse.csr_array if sparse else np.asarray
        matrices = network.reservoir_.recurrent_weights, network.reservoir_.input_weights
        recurrent, inputs = (store(matrix.astype(dtype)) for matrix in matrices)
        node = ReferenceReservoir(W=recurrent, Win=inputs, lr=network.leak_rate, dtype=dtype)
        series_in = [series.table[stream].astype(dtype, copy=False) for stream in streams]
        node.initialize(series_in)
        node.state = {"out": np.zeros(network.units, dtype)}  # its own start would force float64
        return [
            apply_readout(states, network.readout_)
            for states in node.run(series_in, workers=workers)
        ]

    many, one = [ids[:TOKENS] for ids in series.ids], [np.concatenate(series.ids)[:LONG]]
    # reservoirpy takes streams one by one, so a share of them shows its rate.
    for name, streams, share in (
        ("esn-many-streams", many, many[:4]),
        ("esn-one-stream", one, one),
    ):
        workers = (1, -1) if len(share) > 1 else (1,)
        settings = itertools.product((np.float32, np.float64), (True, False), workers)
        trial = [stream[:2000] for stream in share]
        rivals = {
            str(s): partial(reference, dtype=s[0], sparse=s[1], workers=s[2]) for s in settings
        }
        trials = median_seconds(
            {key: _ignoring_round(run, trial) for key, run in rivals.items()}, 1
        )
        fastest = rivals[min(trials, key=trials.__getitem__)]
        seconds = median_seconds(
            {
                "ours": _ignoring_round(network.decision_function, streams),
                "theirs": _ignoring_round(fastest, share),
            },
            ROUNDS,
        )
        yield line(
            name,
            sum(map(len, streams)) / seconds["ours"],
            sum(map(len, share)) / seconds["theirs"],
            "tokens/s",
        )
    yield from _scaling(network, [ids[:3000] for ids in series.ids])


def _scaling(network: EchoStateNetwork, short: list[np.ndarray]) -> Iterator[dict[str, object]]:
    """Fitting on streams ten times as long (ours) against the short ones (reference)."""
    rates, peaks = [], []
    for streams in ([np.tile(stream, 10) for stream in short], short):
        fit = partial(
            network.normal_equations,
            network.reservoir_,
            streams,
            [s % 2 for s in streams],
            [0] * len(streams),
        )
        rates.append(
            sum(map(len, streams)) / median_seconds({"": _ignoring_round(fit, None)}, 1)[""]
        )
        tracemalloc.start()
        fit(None)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1e6)
        tracemalloc.stop()
    yield line("esn-fit-rate-at-10x-length", rates[0], rates[1], "tokens/s")
    yield line("esn-fit-memory-at-10x-length", peaks[0], peaks[1], "MB")


def _ignoring_round(function: Callable, argument: object) -> Callable[[int], object]:
    return lambda _: function(argument)
