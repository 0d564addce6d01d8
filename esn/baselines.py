"""The ESN paper's two baselines. Both give a whole text one score."""

from collections.abc import Sequence

import numpy as np
import scipy.sparse
from sklearn.svm import SVR

from authorship.ngrams import ngrams, word_hashes
from authorship.streams import Trace
from esn.interface import StreamDetector, Tags


def _whole_text_traces(texts: Sequence[str], scores: np.ndarray) -> list[Trace]:
    return [
        Trace(np.array([len(text)]), own[None]) for text, own in zip(texts, scores, strict=True)
    ]


class AlwaysYes(StreamDetector):
    def _fit(self, texts: Sequence[str], passages: Tags) -> None:
        pass

    def _trace(self, texts: Sequence[str]) -> list[Trace]:
        return _whole_text_traces(texts, np.ones((len(texts), len(self.authors_))))


class TrigramSVR(StreamDetector):
    """Linear support vector regression, from a text's word trigrams to the author's presence.

    Args:
        cost, epsilon: scikit-learn's `C` and `epsilon`.
        hash_bits: trigrams are hashed into 2 ** `hash_bits` columns.
    """

    def __init__(self, cost: float = 1.0, epsilon: float = 0.1, hash_bits: int = 22) -> None:
        self.cost = cost
        self.epsilon = epsilon
        self.hash_bits = hash_bits

    def _fit(self, texts: Sequence[str], passages: Tags) -> None:
        counts = self._counts(texts)
        kernel = (counts @ counts.T).toarray()
        duals, self.intercepts_ = (
            np.zeros((len(texts), len(self.authors_))),
            np.zeros(len(self.authors_)),
        )
        for column, author in enumerate(self.authors_):
            present = [any(passage.author == author for passage in own) for own in passages]
            svr = SVR(kernel="precomputed", C=self.cost, epsilon=self.epsilon).fit(kernel, present)
            duals[svr.support_, column], self.intercepts_[column] = (
                svr.dual_coef_[0],
                svr.intercept_[0],
            )
        self.weights_ = (counts.T @ duals).astype(np.float32)

    def _trace(self, texts: Sequence[str]) -> list[Trace]:
        return _whole_text_traces(texts, self._counts(texts) @ self.weights_ + self.intercepts_)

    def _counts(self, texts: Sequence[str]) -> scipy.sparse.csr_array:
        """Rows of unit length."""
        rows = []
        for text in texts:
            hashes = ngrams(word_hashes(text)[0], 3) >> np.uint64(64 - self.hash_bits)
            columns, counts = np.unique(hashes.astype(np.int32), return_counts=True)
            row = counts / max(float(np.linalg.norm(counts)), 1), columns, [0, len(columns)]
            rows.append(scipy.sparse.csr_array(row, shape=(1, 2**self.hash_bits)))
        return scipy.sparse.vstack(rows, format="csr")
