"""The baseline that always says yes."""

from esn.baselines import AlwaysYes
from experiments.protocols.streams import StreamExperiment

experiment = StreamExperiment(
    task=2,
    corpus="sfgram",
    folds=5,
    split="disjoint",
    labels="published",
    masked=False,
    model=AlwaysYes(),
)
