"""LambdaG (Nini et al., arXiv:2403.08462): is a text likelier under the known author's grammar
model than under other people's?

The paper masks content words by part of speech. Here they keep only their last letter and capital.
"""

from collections.abc import Sequence

import numpy as np

from authorship.lookup import most_used, positions
from authorship.ngrams import code_points, lower_case, ngrams, span_hashes, token_spans
from authorship.normalising import normalise

ORDER, DISCOUNT = 4, 0.75
KEPT_WORDS, MASKS = 300, 100
REFERENCES, RUN = 5, 50  # reference models for each pair, from runs of this many tokens


class Masking:
    """Keeps the tokens that the most of `texts` use."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.kept = most_used((_tokens_and_masks(text)[0] for text in texts), KEPT_WORDS)

    def __call__(self, text: str) -> np.ndarray:
        tokens, masks = _tokens_and_masks(text)
        return np.where(np.isin(tokens, self.kept), tokens, masks)


def lambda_g(
    known: np.ndarray, unknown: np.ndarray, others: np.ndarray, rng: np.random.Generator
) -> float:
    """The log likelihood ratio per token. Each reference is as long as `known`, from `others`."""

    def reference() -> np.ndarray:
        starts = rng.integers(len(others), size=(len(known) // RUN + 1, 1))
        return others.take(starts + np.arange(RUN), mode="wrap").ravel()[: len(known)]

    asked = all_grams(unknown)
    rivals = [log_probabilities(reference(), asked).mean() for _ in range(REFERENCES)]
    return float(log_probabilities(known, asked).mean() - np.mean(rivals))


def log_probabilities(tokens: np.ndarray, asked: list[np.ndarray]) -> np.ndarray:
    """Of each token of the `all_grams` `asked`, by an interpolated Kneser-Ney model of `tokens`."""
    grams = all_grams(tokens)
    probability = np.full(len(asked[0]) - 1, 1 / (KEPT_WORDS + MASKS))
    for n in range(1, ORDER + 1):
        # Below the top order, an n-gram counts once for each distinct token before it.
        at = np.arange(len(tokens))
        if n < ORDER:
            at = np.unique(grams[n + 1][1:], return_index=True)[1]
        seen, first, counts = np.unique(grams[n][at + 1], return_index=True, return_counts=True)
        contexts, context = np.unique(grams[n - 1][at[first]], return_inverse=True)
        count = np.append(counts, 0)[positions(seen, asked[n][1:])]
        row = positions(contexts, asked[n - 1][:-1])
        total, kinds = np.bincount(context, counts)[row], np.bincount(context)[row]
        mixed = (np.maximum(count - DISCOUNT, 0) + DISCOUNT * kinds * probability) / total
        probability = np.where(row < 0, probability, mixed)
    return np.log(probability)


def all_grams(tokens: np.ndarray) -> list[np.ndarray]:
    """For n from 0 to ORDER: the n-gram that ends before the first token, and then at each."""
    padded = np.pad(tokens, (ORDER, 0))
    longer = [ngrams(padded[ORDER - n :], n) for n in range(1, ORDER + 1)]
    return [np.zeros(len(tokens) + 1, np.uint64), *longer]


def _tokens_and_masks(text: str) -> tuple[np.ndarray, np.ndarray]:
    text = normalise(text)
    codes = code_points(lower_case(text))
    starts, ends, _ = token_spans(codes)
    is_upper = codes[starts] != code_points(text)[starts]
    return span_hashes(codes, starts, ends), codes[ends - 1] * np.uint64(2) + is_upper
