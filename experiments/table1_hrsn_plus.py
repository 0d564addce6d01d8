"""The HRSN paper's outlook: spellings, pooling, in-batch negatives, and no text cut off."""

from experiments.protocols.pairs import PairExperiment
from hrsn.pooling_verifier import PoolingVerifier

experiment = PairExperiment(
    corpus="table1",
    folds=10,
    split="disjoint",
    model=PoolingVerifier(
        vectors="en_core_web_lg",
        hash_bits=14,
        word_units=160,
        sentence_units=48,
        document_units=32,
        embedding_units=224,
        dropout=0.1,
        excerpt_sentences=24,
        temperature=0.07,
        learning_rate=0.02,
        batch_size=64,
        epochs=8,
        seed=0,
    ),
)
