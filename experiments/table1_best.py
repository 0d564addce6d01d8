"""Shared n-grams by rarity and a learnt style space, fused into a calibrated likelihood ratio."""

from experiments.protocols.pairs import PairExperiment
from hrsn.style_verifier import StyleVerifier

experiment = PairExperiment(
    corpus="table1",
    folds=10,
    split="disjoint",
    model=StyleVerifier(
        features=(3000, 1500, 1500, 3000, 1000),
        dimensions=320,
        min_users=4,
        calibration_share=0.35,
        calibration_excerpts=2,
        hidden_units=32,
        penalty=8.0,
        seed=0,
    ),
)
