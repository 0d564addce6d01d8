"""One self-contained HTML page: a verdict, and the evidence along each text."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from authorship.storage import atomic_path

WIDTH, HEIGHT = 800, 160


@dataclass
class ScoredText:
    """`scores[i]` is for the text up to `ends[i]`; above zero speaks for the author."""

    name: str
    text: str
    ends: np.ndarray
    scores: np.ndarray


def write_report(
    path: Path,
    verdict: str,
    facts: list[str],
    texts: list[ScoredText],
    tokens: list[tuple[str, float]],
    limits: str,
) -> None:
    environment = jinja2.Environment(loader=jinja2.PackageLoader("authorship", ""), autoescape=True)
    largest = max([abs(weight) for _, weight in tokens], default=0) or 1
    page = environment.get_template("report.html").render(
        verdict=verdict,
        facts=facts,
        texts=[_layout(text) for text in texts],
        tokens=[(token, weight, abs(weight) / largest) for token, weight in tokens],
        limits=limits,
        width=WIDTH,
        height=HEIGHT,
    )
    with atomic_path(path) as scratch:
        scratch.write_text(page, encoding="utf-8", errors="replace")


def _layout(scored: ScoredText) -> dict[str, Any]:
    # Weak evidence must look weak, so the scale never shrinks to fit it.
    scale = max(float(abs(scored.scores).max()), 3.0)
    starts, size = np.append(0, scored.ends[:-1]), max(len(scored.text), 1)
    pieces = [
        {
            "text": scored.text[start:end],
            "score": score,
            "side": "for" if score > 0 else "against",
            "strength": abs(score) / scale,
            "x": WIDTH * start / size,
            "width": WIDTH * (end - start) / size,
        }
        for start, end, score in zip(starts, scored.ends, scored.scores, strict=True)
    ]
    return {"name": scored.name, "scale": scale, "pieces": pieces}
