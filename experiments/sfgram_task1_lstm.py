"""Word vectors into a trained LSTM, in place of the reservoir."""

from esn.inputs import WordInput
from esn.recurrent_detector import RecurrentDetector
from experiments.protocols.streams import StreamExperiment

experiment = StreamExperiment(
    task=1,
    corpus="sfgram",
    folds=5,
    split="disjoint",
    labels="corrected",
    masked=True,
    model=RecurrentDetector(
        inputs=WordInput(vectors="en_core_web_lg", white_space=False),
        cell="lstm",
        units=64,
        window=64,
        smoothing=640,
        learning_rate=0.01,
        batch_size=128,
        epochs=3,
        seed=0,
    ),
)
