"""Halvani et al. (2016): nine feature categories and a majority vote."""

from experiments.protocols.pairs import PairExperiment
from hrsn.halvani import HalvaniVerifier

experiment = PairExperiment(
    corpus="table1",
    folds=10,
    split="disjoint",
    model=HalvaniVerifier(voters=(1, 3, 5, 7, 9)),
)
