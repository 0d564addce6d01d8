"""Reduce a problem to the text that is evidence of style."""

import os

from authorship.normalising import normalise
from authorship.overlap import cut_spans, shared_spans, without_repeats
from authorship.problems import Problem

SIGNATURE_CHARACTERS = 200  # a longer one is caught as a shared passage


def prepare(problem: Problem) -> Problem:
    return without_copies(normalised(problem))


def normalised(problem: Problem) -> Problem:
    return Problem(tuple(map(normalise, problem.known)), normalise(problem.unknown))


def without_copies(problem: Problem) -> Problem:
    """Drop from both normalised sides all that they share word for word, and all repeats."""
    unknown = problem.unknown
    endings = [_shared_ending(text, unknown) for text in problem.known]
    known = [text.removesuffix(end) for text, end in zip(problem.known, endings, strict=True)]
    unknown = unknown.removesuffix(max(endings, key=len))
    if spans := shared_spans(unknown, " ".join(known)):
        known = [cut_spans(text, shared_spans(text, unknown)) for text in known]
        unknown = cut_spans(unknown, spans)
    known = [without_repeats(text).strip() for text in dict.fromkeys(known)]
    return Problem(tuple(known), without_repeats(unknown).strip())


def _shared_ending(first: str, second: str) -> str:
    """A signature may be too short to count as a passage, but it ends both texts."""
    backwards = [text[: -SIGNATURE_CHARACTERS - 1 : -1] for text in (first, second)]
    ending = os.path.commonprefix(backwards)[::-1]
    whole_words = ending[ending.find(" ") :] if " " in ending else ""
    return whole_words if whole_words.count(" ") >= 2 else ""
