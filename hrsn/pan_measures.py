"""PAN's measures of answers from 0 to 1, where exactly 0.5 abstains, and Cllr."""

import numpy as np
from sklearn.metrics import roc_auc_score

from authorship.measures import f1_from_counts


def pan_measures(same: np.ndarray, answers: np.ndarray) -> dict[str, float | None]:
    """A measure that is undefined for this truth, such as AUC with one label, is None."""
    same = np.asarray(same, bool)
    yes, no, total = answers > 0.5, answers < 0.5, len(same)
    counts = {
        "hits": (yes & same).sum(),
        "false_alarms": (yes & ~same).sum(),
        "misses": (no & same).sum(),
    }
    correct, abstentions = (yes & same).sum() + (no & ~same).sum(), (answers == 0.5).sum()
    with np.errstate(invalid="ignore"):
        weighted_errors = 0.25 * (counts["misses"] + abstentions) + counts["false_alarms"]
        measures = {
            "auc": roc_auc_score(same, answers) if 0 < same.sum() < total else np.nan,
            "c_at_1": (correct + abstentions * correct / total) / total,
            "f05u": 1.25 * counts["hits"] / (1.25 * counts["hits"] + weighted_errors),
            "f1": f1_from_counts(counts) if any(counts.values()) else 0.0,
            "brier": 1 - np.mean((answers - same) ** 2),
            "accuracy": correct / total,
        }
    return {name: None if np.isnan(value) else float(value) for name, value in measures.items()}


def cllr(same: np.ndarray, log_ratios: np.ndarray) -> float:
    """The cost of likelihood ratios, in bits: 0 is perfect, and 1 is as good as no answer."""
    same = np.asarray(same, bool)
    costs = np.logaddexp(0, -log_ratios[same]).mean(), np.logaddexp(0, log_ratios[~same]).mean()
    return float(np.mean(costs) / np.log(2))
