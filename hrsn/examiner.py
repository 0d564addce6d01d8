"""A pair method made fit for people's own texts: calibrated, and aware of its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from joblib import Parallel, delayed
from scipy.special import logsumexp
from tqdm import tqdm

from authorship.errors import InputError
from authorship.lazy import lazy_names
from authorship.model_file import load_model, save_model
from authorship.problems import Problem, as_problems
from hrsn.batching import batches
from hrsn.preparation import normalised, prepare, without_copies
from hrsn.scope import Scope
from hrsn.verdict import Verdict

SHIPPED = Path(__file__).with_name("english.model")
STORED_CLASSES = {
    "Examiner": "hrsn.examiner",
    "Scope": "hrsn.scope",
    "FeatureTable": "authorship.feature_table",
    "StyleVerifier": "hrsn.style_verifier",
    "StyleModel": "hrsn.style_model",
    "StyleMeasures": "hrsn.style_model",
    "StyleSpace": "hrsn.style_space",
    "Tempering": "hrsn.tempering",
    "Fusion": "hrsn.fusion",
    "CohortVerifier": "hrsn.cohort_verifier",
    "CosineVerifier": "hrsn.cosine_verifier",
    "HalvaniVerifier": "hrsn.halvani",
    "SiameseVerifier": "hrsn.siamese_verifier",
    "PoolingVerifier": "hrsn.pooling_verifier",
    "Pretraining": "hrsn.pretraining",
}
WORTH_PROCESSES = 2000  # pairs
MIN_REFERENCES, TRUST_WITH_REFERENCE = 5, 0.5


class Scorer(Protocol):
    """Any fitted `PairVerifier`, or a `StyleModel`."""

    def scores_and_trust(self, problems: list[Problem]) -> tuple[np.ndarray, np.ndarray]: ...


@dataclass(frozen=True)
class Examiner:
    """Made by `hrsn.train`, or read by `Examiner.load`.

    The log likelihood ratio is `slope * score + intercept`, bent so that the ratio never passes
    `max_ratio`: a small corpus cannot vouch for a large one.
    """

    method: Scorer
    scope: Scope
    slope: float
    intercept: float
    max_ratio: float
    about: str

    @classmethod
    def load(cls, path: str | Path | None = None) -> Examiner:
        """The shipped English model, unless `path` names another."""
        return load_model(path or SHIPPED, "hrsn", lazy_names("hrsn", STORED_CLASSES))

    def save(self, path: str | Path) -> None:
        save_model(self, "hrsn", path)

    def verify(
        self, known: str | Sequence[str], questioned: str, reference: Sequence[str] | None = None
    ) -> Verdict:
        """`reference` holds texts by other people who might have written `questioned`."""
        if reference is not None and (
            isinstance(reference, str) or len(reference) < MIN_REFERENCES
        ):
            raise InputError(f"a reference needs texts by at least {MIN_REFERENCES} other people")
        (verdict,) = self._examine(as_problems([(known, questioned)]))
        if reference and not verdict.objection:
            verdict = self._against(reference, verdict, questioned)
        return self._limited(verdict)

    def verify_all(self, pairs: Iterable[Any]) -> list[Verdict]:
        """A verdict for each `(known, questioned)` pair; on all cores if there are many."""
        problems = as_problems(pairs)
        has_threads = hasattr(self.method, "vectors")  # TensorFlow uses all cores itself
        alone, jobs = len(problems) < WORTH_PROCESSES or has_threads, batches(problems)
        results = Parallel(1 if alone else -1, return_as="generator")(
            delayed(self._examine)(own) for own in jobs
        )
        progress = tqdm(results, desc="scoring", total=len(jobs), delay=2, leave=False)
        return [self._limited(verdict) for own in progress for verdict in own]

    def usable(self, problem: Problem) -> Problem:
        """What the method is shown of a problem."""
        return self._shortened(prepare(problem))

    def log_ratios(self, usable: Sequence[Any]) -> np.ndarray:
        """Before the limit of `max_ratio`, and without any check."""
        return self.slope * self.method.scores_and_trust(as_problems(usable))[0] + self.intercept

    def _shortened(self, problem: Problem) -> Problem:
        known = problem.known
        if sum(map(_words, known)) > self.scope.max_words:
            known = (self.scope.excerpt(" ".join(known)),)
        return Problem(known, self.scope.excerpt(problem.unknown))

    def _examine(self, problems: list[Problem]) -> list[Verdict]:
        verdicts, accepted = [], {}
        for at, problem in enumerate(map(normalised, problems)):
            prepared = without_copies(problem)
            usable = self._shortened(prepared)
            known = " ".join(usable.known)
            objection = self.scope.objection(usable.unknown, "questioned") or self.scope.objection(
                known, "known"
            )
            ignored = _words(problem.unknown) - _words(prepared.unknown)
            verdicts.append(Verdict(0.0, _words(known), _words(usable.unknown), ignored, objection))
            if not objection:
                accepted[at] = usable
        if accepted:
            scores, trust = self.method.scores_and_trust(list(accepted.values()))
            for at, score, own in zip(accepted, scores.tolist(), trust.tolist(), strict=True):
                verdicts[at] = replace(
                    verdicts[at], log_ratio=self.slope * score + self.intercept, trust=own
                )
        return verdicts

    def _against(self, reference: Sequence[str], verdict: Verdict, questioned: str) -> Verdict:
        """Divide the ratio by its mean over the reference authors and one unknown stranger.

        That cancels what the genre adds to every score, so an unfamiliar genre is trusted further.
        But beating n rivals cannot raise a ratio above n + 1.
        """
        examined = self._examine(as_problems((text, questioned) for text in reference))
        rivals = [v.log_ratio / v.trust for v in examined if not v.objection]
        if len(rivals) < MIN_REFERENCES:
            raise InputError(
                f"only {len(rivals)} reference texts are long enough and of a kind "
                f"that the model knows; {MIN_REFERENCES} are needed"
            )
        population = float(np.log(len(rivals) + 1))
        gain = verdict.log_ratio / verdict.trust - float(logsumexp([0.0, *rivals])) + population
        trust = max(verdict.trust, TRUST_WITH_REFERENCE)
        log_ratio = min(trust * gain, max(verdict.log_ratio, population))
        return replace(verdict, log_ratio=log_ratio, trust=trust)

    def _limited(self, verdict: Verdict) -> Verdict:
        """Near the ratio itself well below the limit, and never out of order."""
        limit = np.log(self.max_ratio)
        bent = np.logaddexp(verdict.log_ratio, -limit) - np.logaddexp(verdict.log_ratio - limit, 0)
        return verdict if verdict.objection else replace(verdict, log_ratio=float(bent))


def _words(normalised_text: str) -> int:
    return normalised_text.count(" ") + bool(normalised_text)


@cache
def _shipped() -> Examiner:
    return Examiner.load()


def verify(
    known: str | Sequence[str], questioned: str, reference: Sequence[str] | None = None
) -> Verdict:
    """Did the author of the `known` texts write `questioned`? Asks the shipped English model."""
    return _shipped().verify(known, questioned, reference)
