"""Word, punctuation and character n-grams, normalised against a cohort of other authors."""

from experiments.protocols.pairs import PairExperiment
from hrsn.cohort_verifier import CohortVerifier

experiment = PairExperiment(
    corpus="table1",
    folds=10,
    split="disjoint",
    model=CohortVerifier(cohort=1500, neighbours=50, seed=0),
)
