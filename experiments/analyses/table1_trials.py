"""`make table1-trials`: which further parts earn a place in `table1-best`? On folds 0 and 1.

Each part is added alone to `best` with `calibration_excerpts=0`.
Speeches and stories, which are not in Table 1, show how each part does on an unfamiliar genre.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from authorship.corpora.pair_corpus import load_pairs
from authorship.folds import split_fold
from authorship.problems import Instance, Problem, Split, problems_and_labels
from experiments.analyses import _english_data as data
from experiments.analyses._accuracy import accuracy_by
from experiments.analyses._lambdag import Masking, lambda_g
from experiments.runner.rows import load_row
from experiments.runner.store import write_csv
from hrsn.batching import distinct_texts
from hrsn.interface import Labelled
from hrsn.style_model import StyleMeasures
from hrsn.style_verifier import StyleVerifier
from hrsn.weighted_features import style_bag

COHORT, NEIGHBOURS = 2000, 30


class GrammarMeasure:
    """LambdaG against the training texts that are nearest in the style space."""

    def __init__(self, style: StyleMeasures, texts: list[str]) -> None:
        texts = texts[:: 1 + len(texts) // COHORT]
        self.mask = Masking(texts)
        self.cohort = [self.mask(text) for text in texts]
        self.places = style.space.place([style_bag(text) for text in texts]).plain

    def measure(self, problems: list[Problem], coordinates: np.ndarray) -> np.ndarray:
        rng, lines = np.random.default_rng(0), []
        for problem, place in zip(problems, coordinates.sum(axis=1), strict=True):
            nearest = np.argsort(self.places @ place)[-NEIGHBOURS:]
            others = np.concatenate([self.cohort[at] for at in nearest])
            lines.append(
                lambda_g(self.mask(problem.known_text), self.mask(problem.unknown), others, rng)
            )
        return np.array(lines)[:, None]


def self_likeness(style: StyleMeasures, problems: list[Problem]) -> np.ndarray:
    """The measures between the two halves of a side, averaged over both sides."""
    sides = ([p.known_text for p in problems], [p.unknown for p in problems])
    halves = [[Problem((t[: len(t) // 2],), t[len(t) // 2 :]) for t in side] for side in sides]
    return np.mean([style.measure(own)[0] for own in halves], axis=0)


def trials(
    method: StyleVerifier, split: Split, tested: list[Instance]
) -> Iterator[tuple[str, np.ndarray]]:
    """Each trial's name, and its scores for `tested`."""
    style, held = method.learn_measures(Labelled(*problems_and_labels(split.train)))
    fitting, same = held.joined(Labelled(*problems_and_labels(split.development)))
    problems = fitting + [i.problem for i in tested]
    measures, coordinates = style.measure(problems)
    cohort = set(distinct_texts(i.problem for i in split.train)) - set(distinct_texts(fitting))
    grammar = GrammarMeasure(style, sorted(cohort)).measure(problems, coordinates)
    for name, columns in {
        "best": [measures],
        "LambdaG alone": [grammar],
        "with LambdaG": [measures, grammar],
        "with self-likeness": [measures, self_likeness(style, problems)],
    }.items():
        known, asked = np.split(np.hstack(columns), [len(fitting)])
        yield name, method.fit_fusion(known, same).log_ratios(asked)

    fusion = method.calibrate(style, Labelled(fitting, same))
    yield "with excerpts", fusion.log_ratios(measures[len(fitting) :])


def run(results: Path) -> pd.DataFrame:
    experiment, sets = load_row("table1-best"), data.test_sets()
    instances = load_pairs(experiment.corpus, experiment.folds, experiment.split)
    answers = []
    for fold in (0, 1):
        split = split_fold(instances, fold, experiment.folds)
        tested = split.test + sets["speeches"] + sets["stories"]
        about = {
            "source": ["pan" if i.source.startswith("pan") else i.source for i in tested],
            "same": [i.same for i in tested],
        }
        for trial, scores in trials(experiment.model, split, tested):
            answers.append(pd.DataFrame({"trial": trial, **about, "score": scores}))
    table = accuracy_by(pd.concat(answers), ["trial", "source"])
    write_csv(table, results / "table1-trials.csv")
    return table
