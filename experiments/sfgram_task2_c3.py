"""The echo state network on character-trigram vectors."""

from esn.inputs import TrigramInput
from esn.network import EchoStateNetwork
from esn.reservoir_detector import ReservoirDetector
from experiments.protocols.streams import StreamExperiment

experiment = StreamExperiment(
    task=2,
    corpus="sfgram",
    folds=5,
    split="disjoint",
    labels="published",
    masked=False,
    model=ReservoirDetector(
        inputs=TrigramInput(trigram_corpus="wikipedia", dimensions=60, examples=20_000_000),
        network=EchoStateNetwork(
            units=1000,
            leak_rate=0.001,
            # The paper leaves the rest open: `make esn-settings` chose them on folds 0 and 1.
            spectral_radius=1.0,
            input_scaling=0.5,
            bias_scaling=0.0,
            density=0.05,
            ridge=1.0,
            seed=0,
        ),
    ),
)
