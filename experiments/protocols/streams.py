"""SFGram: five folds by issue, each scored twice with validation and test swapped."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from authorship.measures import COUNTS
from experiments.protocols.experiment import Experiment, FoldResult
from experiments.protocols.held_out import held_out_outputs
from experiments.protocols.stream_corpus import StreamCorpus, load_streams
from experiments.protocols.stream_scoring import fold_f1, score_fold


@dataclass(kw_only=True)
class StreamExperiment(Experiment):
    """`model` is a `StreamDetector`."""

    task: int  # 1: which tokens are the author's? 2: which issues hold the author's work?
    labels: str = "published"
    masked: bool = True  # delete bylines and running heads
    threshold: float | None = None  # None, as in the paper: z-score, and choose on validation data

    def load(self) -> StreamCorpus:
        return load_streams(self.corpus, self.labels, self.masked, self.split, self.folds)

    def run_fold(self, fold: int, folder: Path) -> FoldResult:
        corpus = self.load()
        outputs = held_out_outputs(self.model, corpus, fold)
        lines, details = [], []
        for column, author in enumerate(corpus.authors):
            own = {at: output[:, column] for at, output in outputs.items()}
            truth = [labels[:, column] for labels in corpus.labels]
            issues = score_fold(self.task, own, truth, corpus.halves, self.threshold)
            line = {"author": author, "f1": fold_f1(issues), **issues[COUNTS].sum()}
            if self.task == 1:
                errors = np.array(" ".join(issues.edge_errors).split(), float)
                line["edge_error"] = np.median(errors) if len(errors) else np.nan
            lines.append({**line, "data_digest": corpus.digest})
            details.append(
                issues.assign(issue=[corpus.issues[at].name for at in issues.issue], author=author)
            )
        return FoldResult(lines, {"issues": pd.concat(details)})
