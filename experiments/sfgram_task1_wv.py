"""The echo state network on GloVe word vectors."""

from esn.inputs import WordInput
from esn.network import EchoStateNetwork
from esn.reservoir_detector import ReservoirDetector
from experiments.protocols.streams import StreamExperiment

experiment = StreamExperiment(
    task=1,
    corpus="sfgram",
    folds=5,
    split="disjoint",
    labels="published",
    masked=False,
    model=ReservoirDetector(
        inputs=WordInput(vectors="en_core_web_lg", white_space=True),
        network=EchoStateNetwork(
            units=1000,
            leak_rate=0.01,
            spectral_radius=1.0,
            input_scaling=0.5,
            bias_scaling=0.0,
            density=0.05,
            ridge=1.0,
            seed=0,
        ),
    ),
)
