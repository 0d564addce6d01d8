"""Confidence only as far as it was borne out, on new authors, in the genre at hand."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax


@dataclass(frozen=True)
class Tempering:
    """A linear guess at a text's genre, and for each genre a factor for log likelihood ratios."""

    weights: np.ndarray  # (coordinates, genres)
    bias: np.ndarray
    factors: np.ndarray

    @classmethod
    def fit(
        cls,
        coordinates: np.ndarray,
        genres: np.ndarray,
        factors: dict[str, float],
        doubt: dict[str, float],
    ) -> Tempering:
        """From texts' `coordinates` in the style space and their `genres`: three or more.

        `doubt` multiplies the odds of the genres that it would be costly to overlook.
        """
        from sklearn.linear_model import LogisticRegression

        scale = coordinates.std(axis=0)
        guess = LogisticRegression(max_iter=300).fit(coordinates / scale, genres)
        return cls(
            guess.coef_.T / scale[:, None],
            guess.intercept_ + np.log([doubt.get(genre, 1) for genre in guess.classes_]),
            np.array([factors[genre] for genre in guess.classes_]),
        )

    def of_pairs(self, coordinates: np.ndarray) -> np.ndarray:
        """For (pairs, 2, coordinates): the factor of the side that deserves less trust."""
        return (softmax(coordinates @ self.weights + self.bias, axis=2) @ self.factors).min(axis=1)


def best_factor(log_ratios: np.ndarray, same: np.ndarray) -> float:
    """The factor, at most 1, with the least log loss."""
    factors = np.linspace(0.01, 1, 100)
    losses = np.logaddexp(0, -np.outer(factors, np.where(same, log_ratios, -log_ratios))).mean(
        axis=1
    )
    return float(factors[losses.argmin()])
