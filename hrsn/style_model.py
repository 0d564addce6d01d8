"""What `StyleVerifier` learns. It scores without scikit-learn, which takes a second to import."""

from dataclasses import dataclass

import numpy as np

from authorship.feature_table import FeatureTable
from authorship.problems import Problem
from hrsn.batching import batches, numbered_texts
from hrsn.fusion import Fusion
from hrsn.style_space import StyleSpace
from hrsn.tempering import Tempering
from hrsn.weighted_features import overlaps, style_bag, weigh


@dataclass(frozen=True)
class StyleMeasures:
    table: FeatureTable
    space: StyleSpace

    def measure(self, problems: list[Problem]) -> tuple[np.ndarray, np.ndarray]:
        """(pairs, measures), and both sides' coordinates: (pairs, 2, coordinates)."""
        measures, coordinates = zip(*map(self._measure_batch, batches(problems)), strict=True)
        return np.concatenate(measures), np.concatenate(coordinates)

    def _measure_batch(self, problems: list[Problem]) -> tuple[np.ndarray, np.ndarray]:
        texts, first, second = numbered_texts(problems)
        bags = [style_bag(text) for text in texts]
        weighted = [weigh(bag, self.table) for bag in bags]
        shared = [
            overlaps(weighted[a], weighted[b], self.table).ravel()
            for a, b in zip(first, second, strict=True)
        ]
        sizes = np.log1p([bag.counts.sum() for bag in bags])
        lengths = np.sort(np.column_stack([sizes[first], sizes[second]]))
        placed = self.space.place(bags)
        measures = np.hstack([np.sqrt(shared), lengths, self.space.compare(placed, first, second)])
        return measures, placed.plain[np.column_stack([first, second])]


@dataclass(frozen=True)
class StyleModel:
    measures: StyleMeasures
    fusion: Fusion
    tempering: Tempering | None = None  # for a corpus that names its genres

    def scores_and_trust(self, problems: list[Problem]) -> tuple[np.ndarray, np.ndarray]:
        measures, coordinates = self.measures.measure(problems)
        trust = self.tempering.of_pairs(coordinates) if self.tempering else np.ones(len(problems))
        return trust * self.fusion.log_ratios(measures), trust
