"""`make esn-settings`: try the settings that the ESN paper leaves open, on the design folds."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone

from authorship.streams import Trace, step_labels
from esn.readout import NormalEquations, apply_readout, solve_ridge
from experiments.protocols.stream_scoring import fold_f1, score_fold
from experiments.runner.rows import find_rows, select_rows
from experiments.runner.store import write_csv
from experiments.runner.summary import DESIGN_FOLDS

STRIDE = 32  # states change slowly, so every 32nd stands for all, and they fit in memory
RIDGES = (0.0, 1.0, 100.0, 10000.0)
# spectral radius, input scaling, bias scaling, white-space tokens; first the author's defaults
CANDIDATES = {
    "wv": [
        (1.0, 0.5, 0.0, True),
        (1.0, 0.5, 0.0, False),
        (0.5, 3.0, 3.0, True),
        (1.0, 0.05, 0.0, False),
        (1.1, 0.2, 0.2, False),
    ],
    "c3": [(1.0, 0.5, 0.0, None), (1.0, 2.0, 2.0, None), (1.0, 0.1, 0.0, None)],
}


def try_settings(
    experiment: Any, radius: float, scaling: float, bias: float, white_space: bool | None
) -> Iterator[dict[str, Any]]:
    corpus, model = experiment.load(), clone(experiment.model)
    if white_space is not None:
        model.set_params(inputs__white_space=white_space)
    series = model.inputs.series(corpus.texts)
    network = model.network.set_params(
        vectors=series.table, spectral_radius=radius, input_scaling=scaling, bias_scaling=bias
    )
    steps = series.sampled or [np.arange(len(ids)) for ids in series.ids]
    states = network.new_reservoir().states(
        series.table, series.ids, [own[::STRIDE] for own in steps]
    )
    ends, folds = [own[::STRIDE] for own in series.ends], corpus.halves // 2
    parts = [NormalEquations(network.units, len(corpus.authors)) for _ in range(experiment.folds)]
    for own, own_ends, issue, fold in zip(states, ends, corpus.issues, folds, strict=True):
        parts[fold].add(own.copy(), step_labels(own_ends, issue.passages, corpus.authors))

    penalties = [ridge / STRIDE for ridge in RIDGES]
    readouts = {k: solve_ridge(parts[:k] + parts[k + 1 :], penalties) for k in DESIGN_FOLDS}
    for number, ridge in enumerate(RIDGES):
        f1: dict[str, list[float]] = {"task1_f1": [], "task2_f1": []}
        for fold in DESIGN_FOLDS:
            readout = readouts[fold][number]
            outputs = {
                int(at): Trace(ends[at], apply_readout(states[at], readout)).at(corpus.ends[at])
                for at in np.flatnonzero(folds == fold)
            }
            for column in range(len(corpus.authors)):
                scores = {at: output[::4, column] for at, output in outputs.items()}
                truth = [labels[::4, column] for labels in corpus.labels]
                for task, found in enumerate(f1.values(), 1):
                    found.append(fold_f1(score_fold(task, scores, truth, corpus.halves)))
        settings = {"spectral_radius": radius, "input_scaling": scaling, "bias_scaling": bias}
        yield {
            **settings,
            "white_space": white_space,
            "ridge": ridge,
            **{k: np.mean(v) for k, v in f1.items()},
        }


def run(results: Path) -> pd.DataFrame:
    lines = []
    for row in select_rows([f"sfgram-task1-{name}" for name in CANDIDATES], find_rows()):
        for candidate in CANDIDATES[row.name]:
            lines += [{"row": row.name, **line} for line in try_settings(row.load(), *candidate)]
    table = pd.DataFrame(lines)
    write_csv(table, results / "esn-settings.csv")
    ranked = table.assign(mean_f1=(table.task1_f1 + table.task2_f1) / 2).sort_values(
        "mean_f1", ascending=False
    )
    return ranked.groupby("row").head(3)
