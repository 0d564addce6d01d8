"""A quick stand-in for an ESN row, for questions that need many runs of the reservoir.

States change slowly, so every 32nd stands for all. Those fit in memory, and one pass then serves
any labels and penalties.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from authorship.streams import Trace, step_labels
from esn.readout import NormalEquations, apply_readout, solve_ridge
from experiments.analyses._ocr import cleaned
from experiments.protocols.stream_corpus import StreamCorpus
from experiments.protocols.stream_scoring import fold_f1, score_fold

STRIDE, SCORED_STRIDE = 32, 4


class StridedRun:
    def __init__(self, model: Any, texts: list[str], clean_ocr: bool = False) -> None:
        if clean_ocr:
            texts, places = map(list, zip(*map(cleaned, texts), strict=True))
        series = model.inputs.series(texts)
        reservoir = model.network.with_vectors(series.table).new_reservoir()
        steps, self.ends = series.strided(STRIDE)
        if clean_ocr:  # the tokens that are scored stay those of the text as it came
            self.ends = [own[ends - 1] + 1 for own, ends in zip(places, self.ends, strict=True)]
        self.states = reservoir.states(series.table, series.ids, steps)

    def f1(
        self, corpus: StreamCorpus, ridges: Sequence[float], folds: Sequence[int]
    ) -> pd.DataFrame:
        """For each penalty, both tasks' F1, averaged over the authors and `folds`."""
        fold_of, units = corpus.halves // 2, self.states[0].shape[1]
        parts = [NormalEquations(units, len(corpus.authors)) for _ in set(fold_of)]
        for states, ends, issue, fold in zip(
            self.states, self.ends, corpus.issues, fold_of, strict=True
        ):
            parts[fold].add(states.copy(), step_labels(ends, issue.passages, corpus.authors))
        lines = []
        for fold in folds:
            readouts = solve_ridge(parts[:fold] + parts[fold + 1 :], np.divide(ridges, STRIDE))
            for ridge, readout in zip(ridges, readouts, strict=True):
                outputs = {
                    int(at): Trace(self.ends[at], apply_readout(self.states[at], readout)).at(
                        corpus.ends[at]
                    )
                    for at in np.flatnonzero(fold_of == fold)
                }
                for column in range(len(corpus.authors)):
                    scores = {at: output[::SCORED_STRIDE, column] for at, output in outputs.items()}
                    truth = [labels[::SCORED_STRIDE, column] for labels in corpus.labels]
                    first, second = (
                        fold_f1(score_fold(task, scores, truth, corpus.halves)) for task in (1, 2)
                    )
                    lines.append({"ridge": ridge, "task1_f1": first, "task2_f1": second})
        return pd.DataFrame(lines).groupby("ridge", as_index=False).mean()
