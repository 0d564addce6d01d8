"""Our strongest pair method."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.sparse.csgraph import breadth_first_order, connected_components
from scipy.special import expit

from authorship.feature_table import FeatureTable
from authorship.normalising import normalise
from authorship.problems import Problem
from authorship.style_features import Bag, count_occurrences, occurrences
from hrsn.batching import numbered_texts
from hrsn.cropping import random_cuts
from hrsn.fusion import Fusion
from hrsn.interface import Labelled, PairVerifier
from hrsn.links import linked_authors, text_links
from hrsn.style_model import StyleMeasures, StyleModel
from hrsn.style_space import StyleSpace

EXCERPT_WORDS, MAX_EXCERPTS = 500, 6
SMALL_GROUP = 10  # texts


class StyleVerifier(PairVerifier):
    """Scores are natural log likelihood ratios, for the same author against different ones.

    A pair is measured in two ways: by the n-grams that it shares, for each view and rarity, and by
    its closeness in a `StyleSpace`. A small network fuses these. It is fitted on the development
    set and on a share of the training set, neither of which the measures have seen.

    Args:
        features: how many of each view's commonest features span the space.
        dimensions: the space's main axes.
        min_users: features in fewer training texts count as unseen.
        calibration_share: of the training texts, the share kept for the network.
        hidden_units, penalty: the network's size and its L2 penalty.
        calibration_excerpts: how many shortened copies of each pair the network also sees.
    """

    def __init__(
        self,
        features: tuple[int, ...] = (3000, 1500, 1500, 3000, 1000),
        dimensions: int = 320,
        min_users: int = 4,
        calibration_share: float = 0.35,
        hidden_units: int = 32,
        penalty: float = 8.0,
        seed: int = 0,
        calibration_excerpts: int = 2,
    ) -> None:
        self.features = features
        self.dimensions = dimensions
        self.min_users = min_users
        self.calibration_share = calibration_share
        self.hidden_units = hidden_units
        self.penalty = penalty
        self.seed = seed
        self.calibration_excerpts = calibration_excerpts

    def predict_proba(self, pairs: Iterable[Any]) -> np.ndarray:
        """(pairs, 2): different and same author, at even prior odds."""
        return expit(np.outer(self.decision_function(pairs), [-1, 1]))

    def _fit(self, train: Labelled, development: Labelled) -> None:
        measures, held = self.learn_measures(train)
        self.model_ = StyleModel(measures, self.calibrate(measures, held.joined(development)))

    def learn_measures(self, train: Labelled) -> tuple[StyleMeasures, Labelled]:
        """The measures, and the pairs that were kept from them."""
        texts, first, second = numbered_texts(train.problems)
        held = _held_texts(len(texts), first, second, self.calibration_share, self.seed)
        authors = linked_authors(len(texts), first, second, train.labels)
        bags, excerpts = zip(
            *(_whole_and_excerpts(texts[at]) for at in np.flatnonzero(~held)), strict=True
        )
        table = FeatureTable.count((bag.features for bag in bags), self.min_users)
        space = StyleSpace.fit(
            table.commonest(self.features),
            [excerpt for own in excerpts for excerpt in own],
            np.repeat(authors[~held], list(map(len, excerpts))),
            bags,
            self.dimensions,
            self.seed,
        )
        return StyleMeasures(table, space), train.take(np.flatnonzero(held[first] & held[second]))

    def calibrate(self, measures: StyleMeasures, unseen: Labelled) -> Fusion:
        """Fit the network on pairs that the measures have not seen, and on excerpts of them."""
        rng = np.random.default_rng(self.seed)
        problems = [*unseen.problems, *random_cuts(unseen.problems, self.calibration_excerpts, rng)]
        labels = np.tile(unseen.labels, 1 + self.calibration_excerpts)
        return self.fit_fusion(measures.measure(problems)[0], labels)

    def fit_fusion(self, measures: np.ndarray, labels: np.ndarray) -> Fusion:
        return Fusion.fit(measures, labels, self.hidden_units, self.penalty, self.seed)

    def _score(self, problems: list[Problem]) -> np.ndarray:
        return self.model_.scores_and_trust(problems)[0]


def _whole_and_excerpts(text: str) -> tuple[Bag, list[Bag]]:
    text = normalise(text)
    views = [view.features for view in occurrences(text)]
    count = max(1, round(text.count(" ") / EXCERPT_WORDS))
    parts = list(zip(*(np.array_split(view, count) for view in views), strict=True))
    return count_occurrences(views), [
        count_occurrences(own) for own in parts[:: -(-count // MAX_EXCERPTS)]
    ]


def _held_texts(
    texts: int, first: np.ndarray, second: np.ndarray, share: float, seed: int
) -> np.ndarray:
    """A connected piece of each large group of paired texts, and some of the small groups whole.

    Few pairs then have one text on each side, and every source of texts is on both.
    """
    links, rng = text_links(texts, first, second), np.random.default_rng(seed)
    held = np.zeros(texts, bool)
    count, groups = connected_components(links, directed=False)
    for group in range(count):
        members = np.flatnonzero(groups == group)
        if len(members) <= SMALL_GROUP:
            held[members] = group > 0 and rng.random() < share
        else:
            nearest = breadth_first_order(links, rng.choice(members), directed=False)[0]
            held[nearest[: int(share * len(members))]] = True
    return held
