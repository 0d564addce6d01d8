"""HRSN with augmentation, starting from weights pretrained on SNLI and Wikipedia."""

from experiments.protocols.pairs import PairExperiment
from hrsn.pretraining import Pretraining
from hrsn.siamese_verifier import SiameseVerifier

experiment = PairExperiment(
    corpus="table1",
    folds=10,
    split="disjoint",
    model=SiameseVerifier(
        vectors="en_core_web_lg",
        max_words=33,
        max_sentences=123,
        sentence_units=150,
        document_units=75,
        dropout=0.3,
        init_range=0.05,
        forget_bias=2.5,  # from the author's code
        margins=(1.0, 3.0),  # likewise
        learning_rate=1.0,  # Adadelta's
        clipnorm=5.0,
        batch_size=32,
        epochs=30,  # our cap; the development set picks the best
        augment=True,
        pretraining=Pretraining(
            sentence_corpus="snli",
            sentence_epochs=5,
            paragraph_corpus="wikipedia",
            paragraph_epochs=1,
            paragraphs=20_000,
            paragraph_sentences=8,
        ),
        packed=True,
        seed=0,
    ),
)
