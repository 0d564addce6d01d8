"""Character-trigram vectors, trained to predict a trigram from its context (section 4.2)."""

import numpy as np
import scipy.sparse
from tqdm import trange

from authorship.ngrams import code_points, ngrams
from authorship.vectors import UNKNOWN, Vectors

CONTEXT = np.array([-6, -3, 3, 6])  # two trigrams on each side, none overlapping the target
BATCH, CANDIDATES = 2048, 256
LEARNING_RATE = 0.2
MIN_COUNT = 10
PLAIN = str.maketrans("\n\r\t“”‘’", "   \"\"''")


def trigram_hashes(text: str) -> np.ndarray:
    """For each character, the trigram that it ends. Line breaks and quotes are as on Wikipedia."""
    return ngrams(code_points("  " + text.translate(PLAIN)), 3)


def train_trigram_vectors(text: str, dimensions: int, examples: int, seed: int) -> Vectors:
    """An embedding averaged over the context, one dense layer, and a softmax.

    The softmax is sampled: each batch's targets compete with 256 trigrams drawn by frequency.
    """
    pieces = [trigram_hashes(text[at : at + 2**22]) for at in range(0, len(text), 2**22)]
    keys, counts = np.unique(np.concatenate(pieces), return_counts=True)
    keys, rng = keys[counts >= MIN_COUNT], np.random.default_rng(seed)
    start = rng.normal(0, 0.1, (len(keys), dimensions))
    vectors = Vectors.from_rows(start, keys, np.arange(len(keys)))
    ids = np.concatenate([vectors.ids(piece) for piece in pieces])
    embedding, dense = _Adagrad(vectors.table), _Adagrad(np.zeros_like(vectors.table))

    for _ in trange(examples // BATCH, desc="trigram vectors", mininterval=2, leave=False):
        places = rng.integers(-CONTEXT[0], len(ids) - CONTEXT[-1], BATCH + CANDIDATES)
        targets, rivals = ids[places[:BATCH]], ids[places[BATCH:]]
        context = ids[places[:BATCH, None] + CONTEXT]
        hidden = embedding.weights[context].mean(axis=1)  # (batch, dimensions)
        own, others = dense.weights[targets], dense.weights[rivals]
        # Drawing rivals by frequency stands in for the dense layer's bias.
        odds = np.exp(hidden @ others.T - np.einsum("ij,ij->i", hidden, own)[:, None])
        errors = odds / (1 + odds.sum(axis=1, keepdims=True))  # (batch, candidates)
        missed = errors.sum(axis=1, keepdims=True)
        dense.step(
            np.append(targets, rivals)[:, None], np.vstack([-missed * hidden, errors.T @ hidden])
        )
        embedding.step(context, errors @ others - missed * own)

    # Centred and of unit variance over running text, so that `input_scaling` has a fixed meaning.
    sample = vectors.table[ids[:1_000_000]]
    vectors.table[:] = (vectors.table - sample.mean(axis=0)) / sample.std(axis=0)
    vectors.table[: UNKNOWN + 1] = 0
    return vectors


class _Adagrad:
    def __init__(self, weights: np.ndarray) -> None:
        self.weights, self.squares = weights, np.full(len(weights), 1e-3, np.float32)

    def step(self, rows: np.ndarray, gradients: np.ndarray) -> None:
        """`gradients[i]` is the gradient of each of `weights[rows[i]]`."""
        distinct, at = np.unique(rows.ravel(), return_inverse=True)
        spread = np.ones(rows.size, np.float32), at, np.arange(0, rows.size + 1, rows.shape[1])
        summed = scipy.sparse.csc_array(spread) @ gradients
        self.squares[distinct] += np.square(summed).mean(axis=1)
        self.weights[distinct] -= LEARNING_RATE * summed / np.sqrt(self.squares[distinct, None])
