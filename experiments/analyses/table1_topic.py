"""`make table1-topic`: train on fold 0's blogs alone, and test on all of Reuters and PAN."""

from pathlib import Path

import pandas as pd
from sklearn.base import clone

from authorship.corpora.pair_corpus import load_pairs
from authorship.folds import split_fold
from authorship.problems import problems_and_labels
from experiments.analyses._accuracy import accuracy_by
from experiments.protocols.pairs import fit_on
from experiments.runner.rows import load_row
from experiments.runner.store import write_csv

ROWS = ("ngram", "best")


def run(results: Path) -> pd.DataFrame:
    answers = []
    for row in ROWS:
        experiment = load_row(f"table1-{row}")
        instances = load_pairs(experiment.corpus, experiment.folds, experiment.split)
        blogs = split_fold([i for i in instances if i.source == "blogs"], 0, experiment.folds)
        model = fit_on(clone(experiment.model), blogs)
        tested = [i for i in instances if i.source != "blogs"]
        problems, same = problems_and_labels(tested)
        about = {"row": row, "source": [i.source for i in tested], "same": same}
        answers.append(pd.DataFrame({**about, "score": model.decision_function(problems)}))
    table = accuracy_by(pd.concat(answers), ["row", "source"])
    write_csv(table, results / "table1-topic.csv")
    return table
