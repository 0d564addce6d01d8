"""The ESN paper's outlook: a trained LSTM or GRU in place of the reservoir."""

from collections.abc import Iterator, Sequence

import keras
import numpy as np
from scipy.ndimage import gaussian_filter1d

from authorship.keras_training import assign, needs_jit, train_epochs
from authorship.streams import Trace
from esn.inputs import WordInput
from esn.interface import StreamDetector, Tags

CELLS = {"lstm": keras.layers.LSTM, "gru": keras.layers.GRU}
MIN_STEPS = 20  # in an epoch, so that a small corpus is learnt too


class RecurrentDetector(StreamDetector):
    """Scores each window of tokens from the mean of its recurrent states, then smooths the scores.

    Half the training windows are drawn from the passages, equally for each author. In an epoch
    that half has as many tokens as the passages.

    Args:
        inputs: the word vectors, which stay frozen. A dense layer narrows them to `units`.
        cell: "lstm" or "gru".
        window: in tokens.
        smoothing: the deviation of a Gaussian filter, in tokens.
    """

    def __init__(
        self,
        inputs: WordInput,
        cell: str = "lstm",
        units: int = 64,
        window: int = 64,
        smoothing: int = 640,
        learning_rate: float = 0.01,
        batch_size: int = 128,
        epochs: int = 3,
        seed: int = 0,
    ) -> None:
        self.inputs = inputs
        self.cell = cell
        self.units = units
        self.window = window
        self.smoothing = smoothing
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.seed = seed

    def evidence(self, texts: Sequence[str]) -> list[Trace]:
        series = self.inputs.series(texts)
        if not hasattr(self, "_network"):  # loaded from a file
            self._network = self._new_network(series.table.shape[1])
            assign(self._network.trainable_variables, self.weights_)
        traces = []
        for ids, ends in zip(series.ids, series.ends, strict=True):
            # The last window reaches back, so that it is as full as the others.
            lasts = (np.arange(0, len(ids), self.window) + self.window).clip(max=len(ids)) - 1
            windows = ids[self._positions(lasts)]
            scores = np.empty((len(lasts), len(self.authors_)), np.float32)
            for at in range(0, len(lasts), self.batch_size):
                chosen = slice(at, at + self.batch_size)
                scores[chosen] = self._network.predict_on_batch(series.table[windows[chosen]])
            traces.append(Trace(ends[lasts], scores))
        return traces

    def _fit(self, texts: Sequence[str], passages: Tags) -> None:
        series = self.inputs.series(texts)
        ids = np.concatenate(series.ids)
        targets = np.concatenate(self._targets(series.ends, passages))
        tagged = targets.any(axis=1)
        pools = [*map(np.flatnonzero, targets.T), np.flatnonzero(~tagged)]
        if not all(map(len, pools)):
            raise ValueError("Expected some text by each author, and some outside the passages.")
        half = max(self.batch_size // 2, 1)
        sizes = [max(half // len(self.authors_), 1)] * len(self.authors_) + [half]
        steps = max(int(tagged.sum()) // (half * self.window), MIN_STEPS)

        def batches(epoch: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
            rng = np.random.default_rng([self.seed, epoch])
            for _ in range(steps):
                drawn = list(map(rng.choice, pools, sizes, strict=True))
                at = self._positions(np.concatenate(drawn))
                yield series.table[ids[at]], targets[at].mean(axis=1, dtype=np.float32)

        network = self._new_network(series.table.shape[1])
        rate = keras.optimizers.schedules.CosineDecay(self.learning_rate, self.epochs * steps)
        loss = keras.losses.BinaryCrossentropy(from_logits=True)
        network.compile(keras.optimizers.Adam(rate, clipnorm=1.0), loss, jit_compile=needs_jit())
        train_epochs(network, batches, steps, self.epochs)
        self.weights_ = [variable.numpy() for variable in network.trainable_variables]
        self._network = network

    def _trace(self, texts: Sequence[str]) -> list[Trace]:
        deviation = max(self.smoothing / self.window, 0.1)
        return [
            Trace(ends, gaussian_filter1d(scores, deviation, axis=0))
            for ends, scores in self.evidence(texts)
        ]

    def _positions(self, lasts: np.ndarray) -> np.ndarray:
        """(windows, window): the tokens of the windows that end at `lasts`."""
        return (lasts[:, None] + np.arange(1 - self.window, 1)).clip(0)

    def _new_network(self, width: int) -> keras.Model:
        if self.cell not in CELLS:
            raise ValueError(f"Expected a cell of {' or '.join(CELLS)}, got {self.cell!r}.")
        first, second, third, last = range(4 * self.seed, 4 * self.seed + 4)
        glorot = keras.initializers.GlorotUniform
        layers = [
            keras.Input((self.window, width)),
            keras.layers.Dense(self.units, "tanh", kernel_initializer=glorot(first)),
            CELLS[self.cell](
                self.units,
                return_sequences=True,
                kernel_initializer=glorot(second),
                recurrent_initializer=keras.initializers.Orthogonal(seed=third),
            ),
            keras.layers.GlobalAveragePooling1D(),
            keras.layers.Dense(len(self.authors_), kernel_initializer=glorot(last)),
        ]
        return keras.Sequential(layers, name=self.cell)
