"""`make sfgram-questions`: what the labels, the printed names and the reservoir's seed change."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from experiments.analyses._strided import StridedRun
from experiments.runner.rows import load_row
from experiments.runner.store import write_csv

RUNS = [(False, 0), (True, 0), (False, 1), (False, 2)]  # masked, seed


def run(results: Path) -> pd.DataFrame:
    tables = []
    for row in ("wv", "c3"):
        for masked, seed in RUNS:
            experiment = replace(load_row(f"sfgram-task1-{row}", seed=seed), masked=masked)
            strided = StridedRun(experiment.model, experiment.load().texts)
            for labels in ("published", "corrected")[: 1 if seed else 2]:
                corpus = replace(experiment, labels=labels).load()
                scores = strided.f1(
                    corpus, [experiment.model.network.ridge], range(experiment.folds)
                )
                tables.append(
                    pd.DataFrame(
                        {"row": row, "labels": labels, "masked": masked, "seed": seed, **scores}
                    )
                )
            del strided  # a gigabyte
    table = pd.concat(tables).drop(columns="ridge")
    write_csv(table, results / "sfgram-questions.csv")
    return table
