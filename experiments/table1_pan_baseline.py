"""PAN's baseline, the outside reference: the cosine of common character 4-grams."""

from experiments.protocols.pairs import PairExperiment
from hrsn.cosine_verifier import CosineVerifier

experiment = PairExperiment(
    corpus="table1",
    folds=10,
    split="disjoint",
    model=CosineVerifier(n=4, vocabulary=3000),
)
