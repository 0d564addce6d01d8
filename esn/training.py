"""Train a `Locator` on a user's texts, and check it on a part held back."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from sklearn.base import clone

from authorship.errors import InputError
from authorship.overlap import without_repeats, without_shared
from authorship.pieces import piece_pattern
from authorship.streams import Issue, Passage, step_labels
from authorship.thresholds import best_f1_threshold
from esn.interface import StreamDetector
from esn.locator import Locator
from esn.methods import new_method

MIN_KNOWN_WORDS, MIN_OTHER_WORDS = 5_000, 10_000
PARTS = 5
PIECE = piece_pattern(50)
GRID = 5  # characters between the points at which passages are compared


def train(
    known: Sequence[str], others: Sequence[str], method: str | StreamDetector = "best"
) -> Locator:
    """From texts by the author, and texts by other people, best of the same genre.

    The method is checked on the last fifth of each side, and then fitted on everything.
    """
    if isinstance(known, str) or isinstance(others, str):
        raise InputError("expected a list of texts for the author, and one for the others")
    own = without_repeats("\n".join(known))
    rest = without_shared("\n".join(others), own)
    for side, text, needed in (
        ("the author", own, MIN_KNOWN_WORDS),
        ("other people", rest, MIN_OTHER_WORDS),
    ):
        if (words := len(text.split())) < needed:
            raise InputError(
                f"found {words:,} words by {side}, copies aside; {needed:,} are needed"
            )
    method = new_method(method) if isinstance(method, str) else method
    streams = _mixed_streams(own, rest)

    def fit(chosen: list[Issue]) -> StreamDetector:
        return clone(method).fit([s.text for s in chosen], [s.passages for s in chosen])

    if (threshold := method.threshold) is None:
        threshold = _validated_threshold(fit(streams[:-4]), streams[-4:-2])
    recall, false_alarm_rate = _check(Locator(fit(streams[:-2]), threshold, ""), streams[-2:])
    about = (
        f"{type(method).__name__}, trained on {len(own.split()):,} words "
        f"by the author and {len(rest.split()):,} by others. "
        f"On a held-back fifth it found {recall:.0%} of the author's text, and "
        f"wrongly marked {false_alarm_rate:.1%} of the others'."
    )
    return Locator(fit(streams), threshold, about)


def split_tagged(issues: Sequence[Issue], author: str) -> tuple[list[str], list[str]]:
    """The author's passages, and the text between them."""
    tagged = sorted({passage.author for issue in issues for passage in issue.passages})
    if (name := author.lower()) not in tagged:
        raise InputError(
            f"no passage is tagged SFGRAM_START_{author.upper()}; "
            f"the tags name: {', '.join(tagged) or 'nobody'}"
        )
    known, others = [], []
    for issue in issues:
        edges = [0, *(edge for p in issue.passages if p.author == name for edge in p[:2]), None]
        parts = [issue.text[start:end] for start, end in pairwise(edges)]
        known += parts[1::2]
        others += parts[::2]
    return known, others


def _mixed_streams(own: str, rest: str) -> list[Issue]:
    """Each fifth of both sides makes two streams: one with the author in the middle, one without.

    Text keeps its order, so that one source seldom lands in two fifths.
    """
    authors, strangers = _equal_parts(own, PARTS), _equal_parts(rest, 3 * PARTS)
    streams = []
    for at, passage in enumerate(authors):
        before, after, alone = strangers[3 * at : 3 * at + 3]
        streams.append(
            Issue("", before + passage + after, [Passage(len(before), len(before + passage))])
        )
        streams.append(Issue("", alone, []))
    return streams


def _equal_parts(text: str, count: int) -> list[str]:
    pieces = PIECE.findall(text + "\n")
    return [
        "".join(pieces[len(pieces) * at // count : len(pieces) * (at + 1) // count])
        for at in range(count)
    ]


def _grid_labels(stream: Issue, passages: Sequence[Passage]) -> np.ndarray:
    return step_labels(np.arange(1, len(stream.text), GRID), passages, ["author"])[:, 0]


def _validated_threshold(fitted: StreamDetector, streams: list[Issue]) -> float:
    traces = fitted.decision_function([stream.text for stream in streams])
    scores = [
        t.at(np.arange(1, len(s.text), GRID))[:, 0] for t, s in zip(traces, streams, strict=True)
    ]
    truth = np.concatenate([_grid_labels(stream, stream.passages) for stream in streams])
    return max(best_f1_threshold(np.concatenate(scores), truth), float(min(map(min, scores))) - 1)


def _check(locator: Locator, streams: list[Issue]) -> tuple[float, float]:
    """The shares of the author's text, and of other people's, that `locator` marks."""
    found = np.concatenate(
        [_grid_labels(s, [Passage(*f[:2]) for f in locator.locate(s.text)]) for s in streams]
    )
    truth = np.concatenate([_grid_labels(stream, stream.passages) for stream in streams])
    return float(found[truth].mean()), float(found[~truth].mean())
