"""A small network that turns a pair's measures into a log likelihood ratio."""

import warnings
from dataclasses import dataclass

import numpy as np

MEMBERS, ITERATIONS = 3, 150
MAX_DEVIATIONS = 6  # a measure beyond anything seen in training must not add confidence


@dataclass(frozen=True)
class Fusion:
    mean: np.ndarray
    deviation: np.ndarray
    hidden_weights: np.ndarray
    hidden_bias: np.ndarray
    output_weights: np.ndarray
    output_bias: float

    @classmethod
    def fit(
        cls, measures: np.ndarray, labels: np.ndarray, units: int, penalty: float, seed: int
    ) -> Fusion:
        """The mean of three networks, stored as one wide one, at even prior odds."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        mean, deviation = measures.mean(axis=0), measures.std(axis=0) + 1e-6
        scaled = ((measures - mean) / deviation).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            members = [
                MLPClassifier(
                    (units,),
                    "tanh",
                    solver="lbfgs",
                    alpha=penalty,
                    max_iter=ITERATIONS,
                    random_state=MEMBERS * seed + member,
                ).fit(scaled.astype(np.float32), labels)
                for member in range(MEMBERS)
            ]
        prior = np.log(labels.mean() / (1 - labels.mean()))
        return cls(
            mean,
            deviation,
            np.hstack([member.coefs_[0] for member in members]),
            np.hstack([member.intercepts_[0] for member in members]),
            np.vstack([member.coefs_[1] for member in members])[:, 0] / MEMBERS,
            float(np.mean([member.intercepts_[1] for member in members]) - prior),
        )

    def log_ratios(self, measures: np.ndarray) -> np.ndarray:
        scaled = ((measures - self.mean) / self.deviation).clip(-MAX_DEVIATIONS, MAX_DEVIATIONS)
        return (
            np.tanh(scaled @ self.hidden_weights + self.hidden_bias) @ self.output_weights
            + self.output_bias
        )
