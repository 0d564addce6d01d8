"""The page that `esn locate --report` writes."""

from pathlib import Path

import numpy as np

from authorship.normalising import normalise
from authorship.occlusion import weigh_tokens
from authorship.report import ScoredText, write_report
from esn.locator import FILE_STEP, Found, Locator

MAX_PIECES, EXPLAINED_CHARACTERS = 1500, 30_000
CAUTION = (
    "This is statistical evidence, not proof. A writer who is unlike "
    "all the others in training may be taken for the author. "
)


def write_passage_report(
    path: Path, locator: Locator, texts: dict[str, str], found: dict[str, list[Found]]
) -> None:
    facts = [
        f"{name}, characters {p.start:,} to {p.end:,}: {p.opening} …"
        for name, own in found.items()
        for p in own
    ]
    verdict = (
        f"Found {len(facts)} passage{'s' * (len(facts) > 1)} by the author"
        if facts
        else "Found no passage by the author"
    )
    passages = " ".join(texts[name][p.start : p.end] for name, own in found.items() for p in own)

    def mean_evidence(variants: list[list[str]]) -> np.ndarray:
        return np.array(
            [
                trace.scores.mean()
                for trace in locator.method.evidence([text for (text,) in variants])
            ]
        )

    tokens = weigh_tokens(
        [normalise((passages or " ".join(texts.values()))[:EXPLAINED_CHARACTERS])], mean_evidence
    )
    scored = [_scored(locator, name, text) for name, text in texts.items()]
    write_report(path, verdict, facts, scored, tokens, CAUTION + locator.about)


def _scored(locator: Locator, name: str, text: str) -> ScoredText:
    traces = {at: locator.trace(text[at : at + FILE_STEP]) for at in range(0, len(text), FILE_STEP)}
    ends = np.concatenate([at + trace.ends for at, trace in traces.items()])
    scores = np.concatenate([trace.scores[:, 0] for trace in traces.values()])
    pieces = np.array_split(np.arange(len(ends)), min(len(ends), MAX_PIECES))
    piece_ends = np.array([*(ends[piece[-1]] for piece in pieces[:-1]), len(text)])
    return ScoredText(name, text, piece_ends, np.array([scores[piece].mean() for piece in pieces]))
