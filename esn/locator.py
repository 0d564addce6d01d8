"""A stream method made fit for people's own texts: passages, found in constant memory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from authorship.lazy import lazy_names
from authorship.model_file import load_model, save_model
from authorship.streams import Trace, runs
from esn.interface import StreamDetector

STORED_CLASSES = {
    "Locator": "esn.locator",
    "FeatureTable": "authorship.feature_table",
    "StyleDetector": "esn.style_detector",
    "ReservoirDetector": "esn.reservoir_detector",
    "DeepReservoirDetector": "esn.deep_detector",
    "RecurrentDetector": "esn.recurrent_detector",
    "EchoStateNetwork": "esn.network",
    "WordInput": "esn.inputs",
    "TrigramInput": "esn.inputs",
    "TrigramSVR": "esn.baselines",
    "AlwaysYes": "esn.baselines",
}
# In characters. Text is judged with CONTEXT before it, once LAG more has arrived.
CONTEXT, LAG, LIVE_STEP, FILE_STEP = 30_000, 8_000, 2_000, 1_000_000
SHORTEST = 600  # shorter passages are dropped, and shorter gaps closed
OPENING = 200


class Found(NamedTuple):
    """`text[start:end]` is by the author. `score` is its mean height above the threshold."""

    start: int
    end: int
    score: float
    opening: str


@dataclass(frozen=True)
class Locator:
    """Made by `esn.train`. Its threshold is fixed in training, so an absent author is not found."""

    method: StreamDetector
    threshold: float
    about: str

    @classmethod
    def load(cls, path: str | Path) -> Locator:
        return load_model(path, "esn", lazy_names("esn", STORED_CLASSES))

    def save(self, path: str | Path) -> None:
        save_model(self, "esn", path)

    def locate(self, text: str) -> list[Found]:
        return list(
            self.follow(
                (text[at : at + FILE_STEP] for at in range(0, len(text), FILE_STEP)), FILE_STEP
            )
        )

    def follow(self, chunks: Iterable[str], step: int = LIVE_STEP) -> Iterator[Found]:
        """Yield each passage of a stream soon after it ends, however the stream is cut up."""
        current = None
        for judged, piece in self._pieces(chunks, step):
            if current and judged - current.end >= SHORTEST:
                if current.end - current.start >= SHORTEST:
                    yield current
                current = None
            if piece:
                current = _merged(current, piece) if current else piece
        if current and current.end - current.start >= SHORTEST:
            yield current

    def trace(self, text: str) -> Trace:
        """Scores less the threshold."""
        (trace,) = self.method.decision_function([text])
        return Trace(trace.ends, trace.scores - self.threshold)

    def _pieces(self, chunks: Iterable[str], step: int) -> Iterator[tuple[int, Found | None]]:
        """Offsets up to which the text is judged, each with any stretch that starts there."""
        buffer, offset, done = "", 0, 0  # `offset` characters came before the buffer
        for chunk in chunks:
            buffer += chunk
            while len(buffer) >= done + step + LAG:
                trace = self.trace(buffer[: done + step + LAG])
                yield from _above_zero(trace, buffer, done, done + step, offset)
                done += step
                # Cut where a step ends, so that the next window has the same steps.
                passed = trace.ends[trace.ends <= done - CONTEXT]
                cut = int(passed[-1]) if len(passed) else max(done - 2 * CONTEXT, 0)
                buffer, offset, done = buffer[cut:], offset + cut, done - cut
        if buffer.strip():
            yield from _above_zero(self.trace(buffer), buffer, done, len(buffer), offset)


def _above_zero(
    trace: Trace, text: str, first: int, last: int, offset: int
) -> Iterator[tuple[int, Found | None]]:
    edges, scores = np.append(0, trace.ends).clip(first, last), trace.scores[:, 0]
    for begin, stop in runs(scores > 0):
        if (start := int(edges[begin])) < (end := int(edges[stop])):
            score = float(np.average(scores[begin:stop], weights=np.diff(edges[begin : stop + 1])))
            opening = " ".join(text[start : start + OPENING].split()[:12])
            yield offset + start, Found(offset + start, offset + end, score, opening)
    yield offset + last, None


def _merged(first: Found, second: Found) -> Found:
    lengths = [own.end - own.start for own in (first, second)]
    return first._replace(
        end=second.end, score=float(np.average([first.score, second.score], weights=lengths))
    )
