"""Our strongest stream method: a linear model of style, and a decoder for long passages."""

from collections.abc import Sequence

import numpy as np
import scipy.linalg
import scipy.sparse

from authorship.errors import InputError
from authorship.feature_table import FeatureTable
from authorship.streams import Trace
from esn.blocks import Blocks, split_blocks
from esn.decoding import passage_log_odds, vocabulary_breaks
from esn.interface import StreamDetector, Tags

MAX_WINDOWS, MIN_WINDOW_BLOCKS = 3000, 4
INNER_FOLDS = 4
SAMPLE_BLOCKS, MAX_SAMPLES = 16, 600  # the excerpts in which the commonest features are counted
MAX_SLOPE = 6.0
MIN_FAMILIAR = 0.6  # of a usual block's known features; with fewer, it is not prose of this kind


class StyleDetector(StreamDetector):
    """Scores are log odds that the author wrote a block, so zero is the threshold.

    Ridge regression on the commonest style features scores each block. Scores of training texts
    that it has not seen turn those into likelihood ratios, which a hidden Markov model sums.

    Args:
        block_words: the size of a block, and so the precision of an edge.
        features: how many to keep of each view in `authorship.style_features`.
        ridge: the penalty, as a share of the number of features.
        switch_log_odds: of a passage's starting or ending between two blocks.
        break_gain: how far a break in vocabulary raises those odds.
    """

    threshold = 0.0

    def __init__(
        self,
        block_words: int = 64,
        features: tuple[int, ...] = (4000, 3000, 3000, 4000, 800),
        ridge: float = 0.3,
        switch_log_odds: float = -16.0,
        break_gain: float = 16.0,
    ) -> None:
        self.block_words = block_words
        self.features = features
        self.ridge = ridge
        self.switch_log_odds = switch_log_odds
        self.break_gain = break_gain

    def _fit(self, texts: Sequence[str], passages: Tags) -> None:
        blocks = [split_blocks(text, self.block_words) for text in texts]
        # A block's last character may be the space after a passage, so its middle decides.
        labels = self._targets([b.ends - np.diff(b.ends, prepend=0) // 2 for b in blocks], passages)
        self.table_ = self._common_features(blocks, labels)
        counts = scipy.sparse.vstack([self._counts(own) for own in blocks], format="csr")
        truth = np.vstack(labels)
        self.usual_total_ = float(np.median(counts.sum(axis=1)))

        size = max(MIN_WINDOW_BLOCKS, len(truth) // MAX_WINDOWS)
        window_of = np.arange(len(truth)) // size
        shares = (1 / np.bincount(window_of)[window_of]).astype(np.float32)
        averaging = scipy.sparse.csr_array((shares, (window_of, np.arange(len(truth)))))
        windows, targets = (averaging @ counts).toarray(), averaging @ truth
        mean, scale = windows.mean(axis=0), 1 / (windows.std(axis=0) + 1e-3)
        windows = (windows - mean) * scale
        kernel = windows @ windows.T + self.ridge * len(mean) * np.eye(
            len(windows), dtype=np.float32
        )

        def solve(used: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            centred = (targets[used] - targets[used].mean(axis=0)).astype(np.float32)
            duals = scipy.linalg.cho_solve(
                scipy.linalg.cho_factor(kernel[np.ix_(used, used)]), centred
            )
            weights = windows[used].T @ duals * scale[:, None]
            return weights, -mean @ weights

        folds = _inner_folds(labels)
        unseen = np.zeros(truth.shape)
        for fold in range(INNER_FOLDS):
            weights, intercepts = solve(averaging @ (folds == fold) == 0)
            unseen[folds == fold] = counts[folds == fold] @ weights + intercepts
        slopes, midpoints = np.transpose(
            [_ratio_line(*own) for own in zip(unseen.T, truth.T, strict=True)]
        )
        weights, intercepts = solve(np.ones(len(windows), bool))
        self.weights_, self.intercepts_ = weights * slopes, (intercepts - midpoints) * slopes

    def _trace(self, texts: Sequence[str]) -> list[Trace]:
        traces = []
        for text in texts:
            blocks = split_blocks(text, self.block_words)
            breaks = vocabulary_breaks(blocks.words, blocks.word_blocks, len(blocks.ends))
            switches = np.minimum(self.switch_log_odds + self.break_gain * breaks, -2)
            traces.append(Trace(blocks.ends, passage_log_odds(self._evidence(blocks), switches)))
        return traces

    def evidence(self, texts: Sequence[str]) -> list[Trace]:
        blocks = (split_blocks(text, self.block_words) for text in texts)
        return [Trace(own.ends, self._evidence(own)) for own in blocks]

    def _evidence(self, blocks: Blocks) -> np.ndarray:
        counts = self._counts(blocks)
        familiar = counts.sum(axis=1) >= MIN_FAMILIAR * self.usual_total_
        return np.where(familiar[:, None], counts @ self.weights_ + self.intercepts_, -1.0)

    def _counts(self, blocks: Blocks) -> scipy.sparse.csr_array:
        """(blocks, features): square roots of counts."""
        columns = self.table_.rows(blocks.features)
        known = columns >= 0
        entries = np.ones(known.sum(), np.float32), (blocks.feature_blocks[known], columns[known])
        return scipy.sparse.csr_array(entries, (len(blocks.ends), len(self.table_.features))).sqrt()

    def _common_features(self, blocks: list[Blocks], labels: list[np.ndarray]) -> FeatureTable:
        """Counted in other people's text, so that the author's own names and topics stay out."""
        samples = [
            (own, start)
            for own, truth in zip(blocks, labels, strict=True)
            for start in range(0, len(truth), SAMPLE_BLOCKS)
            if not truth[start : start + SAMPLE_BLOCKS].any()
        ]
        if len(samples) < 3:
            raise InputError("needs at least three stretches of 1,000 words by other people")
        distinct = (
            np.unique(
                own.features[
                    (own.feature_blocks >= start) & (own.feature_blocks < start + SAMPLE_BLOCKS)
                ],
                return_counts=True,
            )[0]
            for own, start in samples[:: 1 + len(samples) // MAX_SAMPLES]
        )
        return FeatureTable.count(distinct, min_users=3).commonest(self.features)


def _inner_folds(labels: list[np.ndarray]) -> np.ndarray:
    """A fold for each block. Whole texts where there are enough, dealt by whom they hold."""
    holds = np.array([own.any(axis=0) for own in labels])
    if holds.sum(axis=0).min() < INNER_FOLDS:
        tagged = np.vstack(labels).any(axis=1)
        ranks = np.where(
            tagged, np.cumsum(tagged) / tagged.sum(), np.cumsum(~tagged) / (~tagged).sum()
        )
        return np.ceil(ranks * INNER_FOLDS).astype(int) - 1
    folds = np.zeros(len(labels), int)
    for kind in np.unique(holds, axis=0):
        alike = np.flatnonzero((holds == kind).all(axis=1))
        folds[alike] = np.arange(len(alike)) * INNER_FOLDS // len(alike)
    return np.repeat(folds, list(map(len, labels)))


def _ratio_line(scores: np.ndarray, truth: np.ndarray) -> tuple[float, float]:
    """The slope and zero of the log likelihood ratio between two Gaussians of equal spread."""
    own, others = scores[truth], scores[~truth]
    gap, variance = own.mean() - others.mean(), (own.var() + others.var()) / 2
    slope = min(gap / variance, MAX_SLOPE / gap) if gap > 0 else 0.0
    return slope, (own.mean() + others.mean()) / 2
