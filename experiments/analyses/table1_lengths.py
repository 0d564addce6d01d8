"""`make table1-lengths`: the accuracy of `table1-best` with both sides cut to so many words."""

from pathlib import Path

import pandas as pd
from sklearn.base import clone

from authorship.corpora.pair_corpus import load_pairs
from authorship.folds import split_fold
from authorship.problems import problems_and_labels
from experiments.analyses._accuracy import accuracy_by
from experiments.runner.rows import load_row
from experiments.runner.store import write_csv
from hrsn.cropping import cut

LENGTHS = (50, 100, 200, 500, 1000, 2000)
FOLDS = (2, 3, 4)  # the first that had no part in the design


def run(results: Path) -> pd.DataFrame:
    experiment, answers = load_row("table1-best"), []
    instances = load_pairs(experiment.corpus, experiment.folds, experiment.split)
    for fold in FOLDS:
        split = split_fold(instances, fold, experiment.folds)
        model = clone(experiment.model).fit(
            *problems_and_labels(split.train), problems_and_labels(split.development)
        )
        sides = [(i.problem.known_text, i.problem.unknown) for i in split.test]
        shorter = [min(len(text.split()) for text in own) for own in sides]
        for words in LENGTHS:
            long_enough = [i for i, own in zip(split.test, shorter, strict=True) if own >= words]
            problems, same = problems_and_labels(long_enough)
            scores = model.decision_function(cut(own, (words, words)) for own in problems)
            answers.append(pd.DataFrame({"words": words, "same": same, "score": scores}))
    table = accuracy_by(pd.concat(answers), ["words"])
    write_csv(table, results / "table1-lengths.csv")
    return table
