"""`make sfgram-traces`: the two issues of the ESN paper's figure 4, down-sampled."""

from pathlib import Path

import numpy as np
import pandas as pd

from experiments.protocols.held_out import held_out_outputs
from experiments.protocols.stream_scoring import interest_points, score_fold, standardise
from experiments.runner.rows import load_row
from experiments.runner.store import write_csv

ISSUES, AUTHOR, STRIDE = ("IF Magazine March 1955", "IF Magazine September 1959"), "dick", 50


def run(results: Path) -> pd.DataFrame:
    experiment = load_row("sfgram-task1-wv")
    corpus = experiment.load()
    column = corpus.authors.index(AUTHOR)
    truth, traces = [labels[:, column] for labels in corpus.labels], []
    for name in ISSUES:
        at = [issue.name for issue in corpus.issues].index(name)
        outputs = held_out_outputs(experiment.model, corpus, int(corpus.halves[at] // 2))
        scores = {other: output[:, column] for other, output in outputs.items()}
        first, second = (
            score_fold(task, scores, truth, corpus.halves).set_index("issue").threshold[at]
            for task in (1, 2)
        )
        half = [other for other in scores if corpus.halves[other] == corpus.halves[at]]
        output = standardise([scores[other] for other in half])[half.index(at)]
        points = interest_points(output, second)
        tokens = np.union1d(np.arange(0, len(output), STRIDE), points)
        trace = {
            "issue": name,
            "token": tokens,
            "output": output[tokens].round(2),
            "by_author": truth[at][tokens].astype(int),
        }
        marks = {
            "interest_point": np.isin(tokens, points).astype(int),
            "task1_threshold": first,
            "task2_threshold": second,
        }
        traces.append(pd.DataFrame(trace | marks))
    table = pd.concat(traces)
    write_csv(table, results / "sfgram-traces.csv")
    return table.groupby("issue", as_index=False).agg(
        peak=("output", "max"), interest_points=("interest_point", "sum")
    )
