"""WV, with a slower second reservoir on the first one's states."""

from esn.deep_detector import DeepReservoirDetector
from esn.inputs import WordInput
from esn.network import EchoStateNetwork
from experiments.protocols.streams import StreamExperiment

experiment = StreamExperiment(
    task=2,
    corpus="sfgram",
    folds=5,
    split="disjoint",
    labels="corrected",
    masked=True,
    model=DeepReservoirDetector(
        inputs=WordInput(vectors="en_core_web_lg", white_space=False),
        network=EchoStateNetwork(
            units=1000, leak_rate=0.01, input_scaling=0.5, ridge=100.0, seed=0
        ),
        upper=EchoStateNetwork(units=1000, leak_rate=0.05, input_scaling=1.0, seed=0),
        stride=64,
    ),
)
