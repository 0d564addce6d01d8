"""What a model can judge: texts of the kind and length that it was trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.lookup import most_used, positions
from authorship.ngrams import code_points, lower_case, span_hashes, token_spans
from authorship.pieces import piece_pattern

COMMON_WORDS, SAMPLE = 200, 2000
FEWEST_WORDS = 50
EXCERPTS = 10
CODE_MARKS = np.array([ord(mark) for mark in "=_{}[]<>\\|#()"])


@dataclass(frozen=True)
class Scope:
    common_words: np.ndarray  # sorted hashes
    min_common_share: float
    max_code_share: float
    min_words: int
    max_words: int

    @classmethod
    def fit(cls, texts: Sequence[str]) -> Scope:
        sample = [_words_and_code_share(text) for text in texts[:: 1 + len(texts) // SAMPLE]]
        common = most_used((own for own, _ in sample), COMMON_WORDS)
        shares = [np.isin(own, common).mean() for own, _ in sample if len(own)]
        shortest, longest = np.percentile([len(own) for own, _ in sample], [5, 95])
        code = max(0.1, 2 * np.percentile([share for _, share in sample], 90))
        return cls(
            common,
            float(np.median(shares) / 2),
            float(code),
            int(max(FEWEST_WORDS, shortest / 3)),
            int(max(longest, 2 * FEWEST_WORDS)),
        )

    def objection(self, text: str, side: str) -> str | None:
        """Why a normalised text cannot be judged, if so."""
        words, code_share = _words_and_code_share(text)
        if len(words) < self.min_words:
            return (
                f"too little {side} text: {len(words)} words, "
                f"where this model needs {self.min_words}"
            )
        if code_share > self.max_code_share:
            return (
                f"the {side} text looks like source code or markup, "
                "unlike this model's training texts"
            )
        if (positions(self.common_words, words) >= 0).mean() < self.min_common_share:
            return (
                f"the {side} text is unlike this model's training "
                "texts: another language, or not prose"
            )
        return None

    def excerpt(self, text: str) -> str:
        """Evenly spaced pieces of a normalised text that is longer than the model has seen."""
        if (words := text.count(" ") + 1) <= self.max_words:
            return text
        piece = piece_pattern(self.max_words // EXCERPTS)
        starts = np.linspace(
            0, len(text) * (1 - self.max_words / EXCERPTS / words), EXCERPTS
        ).astype(int)
        return " ".join(
            found[0].strip() for start in starts if (found := piece.search(text, start))
        )


def _words_and_code_share(text: str) -> tuple[np.ndarray, float]:
    codes = code_points(lower_case(text))
    starts, ends, is_word = token_spans(codes)
    code_marks = np.isin(codes[starts[~is_word]], CODE_MARKS).sum()
    return span_hashes(codes, starts[is_word], ends[is_word]), code_marks / max(len(starts), 1)
