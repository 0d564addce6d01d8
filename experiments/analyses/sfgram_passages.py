"""`make sfgram-passages`: each author's highest-scoring passage under C3. Printed, never saved."""

import textwrap
from pathlib import Path

import pandas as pd

from experiments.protocols.held_out import held_out_outputs
from experiments.runner.rows import load_row

TOKENS = 100  # before the peak: what the reservoir then held


def run(results: Path) -> pd.DataFrame:
    experiment = load_row("sfgram-task1-c3")
    corpus = experiment.load()
    by_fold = (held_out_outputs(experiment.model, corpus, fold) for fold in range(experiment.folds))
    outputs = {at: output for own in by_fold for at, output in own.items()}
    lines = []
    for column, author in enumerate(corpus.authors):
        _, at = max((output[:, column].max(), at) for at, output in outputs.items())
        peak, issue = int(outputs[at][:, column].argmax()), corpus.issues[at]
        text = issue.text[corpus.ends[at][max(peak - TOKENS, 0)] : corpus.ends[at][peak]]
        passage = textwrap.fill(" ".join(text.split()), 70)
        lines.append(
            {
                "author": author,
                "issue": issue.name,
                "tagged as his": corpus.labels[at][peak, column],
                "passage": passage,
            }
        )
    return pd.DataFrame(lines)
