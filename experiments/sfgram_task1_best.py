"""Style features scored by ridge regression, and a decoder that knows that passages are long."""

from esn.style_detector import StyleDetector
from experiments.protocols.streams import StreamExperiment

experiment = StreamExperiment(
    task=1,
    corpus="sfgram",
    folds=5,
    split="disjoint",
    labels="corrected",
    masked=True,
    threshold=0.0,  # the scores are log odds
    model=StyleDetector(
        block_words=64,
        features=(4000, 3000, 3000, 4000, 800),
        ridge=0.3,
        switch_log_odds=-16.0,
        break_gain=16.0,
    ),
)
