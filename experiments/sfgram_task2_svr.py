"""Linear support vector regression on word trigrams."""

from esn.baselines import TrigramSVR
from experiments.protocols.streams import StreamExperiment

experiment = StreamExperiment(
    task=2,
    corpus="sfgram",
    folds=5,
    split="disjoint",
    labels="published",
    masked=False,
    model=TrigramSVR(cost=1.0, epsilon=0.1, hash_bits=22),
)
