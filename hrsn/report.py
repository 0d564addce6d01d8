"""The page that `hrsn verify --report` writes."""

from pathlib import Path

import numpy as np

from authorship.occlusion import weigh_tokens
from authorship.pieces import piece_pattern
from authorship.problems import Problem
from authorship.report import ScoredText, write_report
from hrsn.examiner import Examiner
from hrsn.verdict import Verdict

MAX_PIECES = 60
CAUTION = (
    "This is statistical evidence, not proof. A shared topic or genre can make two "
    "people look alike, and a change of either can make one look like two. "
)


def write_verdict_report(
    path: Path, examiner: Examiner, problem: Problem, verdict: Verdict, names: list[str]
) -> None:
    """Each piece of the questioned text is judged alone, so it says less than the whole."""
    text, tokens = problem.unknown, []
    words = len(text.split())
    count = int(np.clip(words // max(100, 2 * examiner.scope.min_words), 1, MAX_PIECES))
    ends = np.array([piece.end() for piece in piece_pattern(-(-words // count)).finditer(text)])
    scores = np.zeros(len(ends))
    if not verdict.objection:
        usable = examiner.usable(problem)
        # Where the known text is long, its excerpt stands in for it.
        known = problem.known if len(problem.known_text) < 200_000 else usable.known
        pieces = (text[start:end] for start, end in zip([0, *ends[:-1]], ends, strict=True))
        scores = np.array(
            [own.log_ratio for own in examiner.verify_all((known, piece) for piece in pieces)]
        )
        tokens = weigh_tokens([usable.known_text, usable.unknown], examiner.log_ratios)
    facts = [*verdict.facts(), f"Known: {', '.join(names[:-1])}. Questioned: {names[-1]}."]
    write_report(
        path,
        verdict.headline(),
        facts,
        [ScoredText(names[-1], text, ends, scores)],
        tokens,
        CAUTION + examiner.about,
    )
