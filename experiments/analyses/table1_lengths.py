"""`make table1-lengths`: the accuracy of `table1-best` with each side cut to so many words."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.base import clone

from authorship.corpora.pair_corpus import load_pairs
from authorship.folds import split_fold
from authorship.problems import problems_and_labels
from experiments.analyses._accuracy import accuracy_by
from experiments.protocols.pairs import fit_on
from experiments.runner.rows import load_row
from experiments.runner.store import write_csv
from hrsn.cropping import cut

# Known and unknown words. Few unknown texts reach 2,000.
LENGTHS = [(50, 50), (100, 100), (200, 200), (500, 500), (1000, 1000), (2000, 1000), (2000, 2000)]
FOLDS = (2, 3, 4)  # the first that had no part in the design


def run(results: Path) -> pd.DataFrame:
    experiment, answers = load_row("table1-best"), []
    instances = load_pairs(experiment.corpus, experiment.folds, experiment.split)
    for fold in FOLDS:
        split = split_fold(instances, fold, experiment.folds)
        model = fit_on(clone(experiment.model), split)
        sides = [(i.problem.known_text, i.problem.unknown) for i in split.test]
        words = np.array([[len(text.split()) for text in own] for own in sides])
        for known, unknown in LENGTHS:
            long_enough = np.flatnonzero((words >= (known, unknown)).all(axis=1))
            problems, same = problems_and_labels([split.test[at] for at in long_enough])
            scores = model.decision_function(cut(own, (known, unknown)) for own in problems)
            about = {"words": f"{known}+{unknown}", "same": same}
            answers.append(pd.DataFrame({**about, "score": scores}))
    table = accuracy_by(pd.concat(answers), ["words"])
    write_csv(table, results / "table1-lengths.csv")
    return table
