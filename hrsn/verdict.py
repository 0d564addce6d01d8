"""An answer, in numbers and in words."""

import math
from dataclasses import dataclass
from typing import Any

DECISIVE = 0.9  # the probability, either way, from which a verdict is given
LOW_TRUST = 0.35
STRENGTHS = [(2, "next to no"), (10, "weak"), (100, "moderate"), (math.inf, "strong")]


@dataclass(frozen=True)
class Verdict:
    log_ratio: float  # natural log; 0 where the texts could not be judged
    known_words: int  # of those used
    questioned_words: int
    ignored_words: int  # of the questioned text: shared with the known texts, or repeated
    objection: str | None = None
    trust: float = 1.0  # the factor by which `log_ratio` was scaled down for the genre

    @property
    def probability(self) -> float:
        """Of the same author, if that was as likely as not beforehand."""
        return 1 / (1 + math.exp(-self.log_ratio))

    @property
    def likelihood_ratio(self) -> float:
        return math.exp(self.log_ratio)

    @property
    def verdict(self) -> str:
        if max(self.probability, 1 - self.probability) < DECISIVE:
            return "undecided"
        return "same" if self.log_ratio > 0 else "different"

    @property
    def reason(self) -> str | None:
        if self.objection or self.verdict != "undecided":
            return self.objection
        if self.trust < LOW_TRUST:
            return "the model knows this genre too little; give it a reference of other authors"
        return "the evidence is too weak"

    def as_dict(self) -> dict[str, Any]:
        names = (
            "probability",
            "verdict",
            "likelihood_ratio",
            "reason",
            "known_words",
            "questioned_words",
            "ignored_words",
        )
        return {name: getattr(self, name) for name in names}

    def headline(self) -> str:
        titles = {
            "same": "Same author",
            "different": "Different authors",
            "undecided": f"Undecided: {self.reason}",
        }
        return titles[self.verdict]

    def facts(self) -> list[str]:
        ignored = [
            f"Left out {self.ignored_words:,} questioned words "
            "that are in the known text too, or repeated."
        ]
        if self.objection:
            return ignored if self.ignored_words else []
        times = math.exp(abs(self.log_ratio))
        strength = next(word for limit, word in STRENGTHS if times < limit)
        likely, unlikely = ("one author", "two") if self.log_ratio > 0 else ("two authors", "one")
        return [
            f"Probability of the same author: {self.probability:.1%}, at even prior odds.",
            f"Texts like these are about {float(f'{times:.2g}'):g} times as likely "
            f"from {likely} as from {unlikely}: {strength} evidence.",
            f"Compared {self.known_words:,} known words with "
            f"{self.questioned_words:,} questioned words.",
            *(ignored if self.ignored_words else []),
        ]
