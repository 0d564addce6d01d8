"""The HRSN paper's baseline: a reconstruction of Halvani, Winter and Pflug (2016)."""

from itertools import combinations

import numpy as np

from authorship.cache import map_texts
from authorship.problems import Problem
from authorship.thresholds import equal_error_threshold
from hrsn.halvani_features import SETTINGS, halvani_similarities
from hrsn.interface import Labelled, PairVerifier


class HalvaniVerifier(PairVerifier):
    """An odd number of feature categories vote, each by its equal-error-rate threshold.

    Training and development data together choose each category's setting, then the voters.

    Args:
        voters: the ensemble sizes to try.
    """

    def __init__(self, voters: tuple[int, ...] = (1, 3, 5, 7, 9)) -> None:
        self.voters = voters

    def _fit(self, train: Labelled, development: Labelled) -> None:
        problems, labels = train.joined(development)
        similarities = _similarities(problems)
        thresholds = np.array([equal_error_threshold(column, labels) for column in similarities.T])
        correct = (similarities > thresholds) == labels[:, None]  # (problems, settings)
        best = {SETTINGS[at][0]: at for at in np.argsort(correct.mean(axis=0), kind="stable")}
        ensembles = (list(e) for size in self.voters for e in combinations(best.values(), size))
        chosen = max(ensembles, key=lambda e: (correct[:, e].mean(axis=1) > 0.5).mean())
        self.settings_, self.thresholds_ = np.array(chosen), thresholds[chosen]

    def _score(self, problems: list[Problem]) -> np.ndarray:
        """The share of votes for the same author, less a half."""
        return (_similarities(problems)[:, self.settings_] > self.thresholds_).mean(axis=1) - 0.5


def _similarities(problems: list[Problem]) -> np.ndarray:
    return np.array(map_texts(halvani_similarities, [(p.known_text, p.unknown) for p in problems]))
