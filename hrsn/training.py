"""Train and calibrate an `Examiner` on a user's corpus."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from authorship.corpora.own_corpus import read_own_corpus
from authorship.errors import InputError
from authorship.problems import Instance, problems_and_labels
from hrsn.batching import distinct_texts
from hrsn.examiner import Examiner
from hrsn.interface import PairVerifier
from hrsn.methods import LARGE_CORPUS, default_method, new_method
from hrsn.preparation import prepare
from hrsn.scope import Scope

PARTS, MAX_RATIO = 5, 1000


class Trained(NamedTuple):
    examiner: Examiner
    same: np.ndarray  # the truth of the problems that calibrated it,
    log_ratios: np.ndarray  # and their scores from fits that had not seen them


def read_corpus(path: Path) -> list[Instance]:
    """Problems in five parts that share no text and, with ten authors or more, no author."""
    return read_own_corpus(path, PARTS, may_share_authors=True)


def train(
    corpus: str | Path | Sequence[Instance], method: str | PairVerifier | None = None
) -> Examiner:
    """`corpus` is a path, as for `hrsn train`. `method` is a name or an unfitted `PairVerifier`."""
    instances = read_corpus(Path(corpus)) if isinstance(corpus, str | Path) else corpus
    return train_and_check(instances, method).examiner


def train_and_check(
    instances: Sequence[Instance], method: str | PairVerifier | None = None
) -> Trained:
    method = method or default_method(len(instances))
    method = new_method(method) if isinstance(method, str) else method
    authors = len({author for i in instances for author in i.authors})
    # Twelve allows a verdict from few authors, but never 95% confidence.
    max_ratio = max(
        2, min(MAX_RATIO, len(instances) / 2, max(authors, 12) if authors else MAX_RATIO)
    )
    about = (
        f"{type(method).__name__}, trained on {len(instances):,} "
        "problems. It holds for texts like those."
    )
    instances = [i._replace(problem=prepare(i.problem)) for i in instances]
    scope = Scope.fit(distinct_texts(i.problem for i in instances))

    # A large or slow job is calibrated on one part. Otherwise every part has its turn.
    once = len(instances) >= LARGE_CORPUS or "epochs" in method.get_params()
    parts = sorted({i.part for i in instances})
    held, scores = [], []
    for part in tqdm(parts[:1] if once else parts, desc="training", delay=2, leave=False):
        fitted = _fit(method, [i for i in instances if i.part != part])
        held += (own := [i for i in instances if i.part == part])
        scores += fitted.decision_function([i.problem for i in own]).tolist()
    same = problems_and_labels(held)[1]
    slope, intercept = _calibrate(np.array(scores), same)
    examiner = Examiner(
        fitted if once else _fit(method, instances), scope, slope, intercept, max_ratio, about
    )
    return Trained(examiner, same, slope * np.array(scores) + intercept)


def cross_validate(
    instances: Sequence[Instance], method: str | PairVerifier | None = None
) -> np.ndarray:
    """Each instance's probability from an examiner trained and calibrated on the other parts."""
    method = method or default_method(len(instances))
    parts, answers = np.array([i.part for i in instances]), np.zeros(len(instances))
    for part in tqdm(np.unique(parts), desc="folds"):
        examiner = train([i for i in instances if i.part != part], method)
        verdicts = examiner.verify_all(i.problem for i in instances if i.part == part)
        answers[parts == part] = [verdict.probability for verdict in verdicts]
    return answers


def _fit(method: PairVerifier, instances: Sequence[Instance]) -> PairVerifier:
    problems, labels = problems_and_labels(instances)
    if len(set(labels)) < 2:
        raise InputError("too few problems: training needs two of each label that share no text")
    return clone(method).fit(problems, labels)


def _calibrate(scores: np.ndarray, same: np.ndarray) -> tuple[float, float]:
    """Penalised logistic regression at even odds. Scores that run the wrong way say nothing."""
    if len(set(same)) < 2:
        raise InputError(
            "the held-back problems all have one label, so the model cannot be calibrated"
        )
    mean, deviation = scores.mean(), scores.std() or 1.0
    line = LogisticRegression(class_weight="balanced").fit(
        (scores[:, None] - mean) / deviation, same
    )
    slope = float(line.coef_[0, 0] / deviation)
    return (slope, float(line.intercept_[0] - slope * mean)) if slope > 0 else (0.0, 0.0)
