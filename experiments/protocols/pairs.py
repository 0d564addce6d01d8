"""Table 1: train on eight parts, develop on one, test on one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.base import clone
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score

from authorship.corpora.pair_corpus import load_pairs
from authorship.fingerprint import digest
from authorship.folds import split_fold
from authorship.problems import Split, problems_and_labels
from experiments.protocols.experiment import Experiment, FoldResult


def fit_on(model: Any, split: Split) -> Any:
    return model.fit(*problems_and_labels(split.train), problems_and_labels(split.development))


@dataclass(kw_only=True)
class PairExperiment(Experiment):
    """`model` is a `PairVerifier`; see `load_pairs` for `corpus` and `split`."""

    def run_fold(self, fold: int, folder: Path) -> FoldResult:
        instances = load_pairs(self.corpus, self.folds, self.split)
        split = split_fold(instances, fold, self.folds)
        model = clone(self.model)
        if "checkpoint" in model.get_params():
            model.set_params(checkpoint=str(folder / f"checkpoint-{fold}.npz"))
        fit_on(model, split)

        problems, labels = problems_and_labels(split.test)
        scores = model.decision_function(problems)
        precision, recall, f1, _ = precision_recall_fscore_support(
            labels, scores > 0, average="binary", zero_division=0
        )
        line = {
            "precision": precision,
            "recall": recall,
            "f1": f1,
            "accuracy": ((scores > 0) == labels).mean(),
            "auc": roc_auc_score(labels, scores),
            "instances": len(labels),
        }
        tested = {"id": [i.id for i in split.test], "source": [i.source for i in split.test]}
        details = {"scores": pd.DataFrame({**tested, "same": labels, "score": scores})}
        if hasattr(model, "history_"):
            from authorship.keras_training import describe_backend

            history = details["history"] = pd.DataFrame(model.history_)
            kept = history.sort_values(
                [c for c in history if c.startswith("development")], kind="stable"
            ).iloc[-1]
            line |= {"best_epoch": int(kept.epoch), "development_auc": kept.development_auc}
            line["backend"] = describe_backend()
        return FoldResult([{**line, "data_digest": digest(instances)}], details)
