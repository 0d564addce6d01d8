"""Bylines and running heads, found by their look alone: no tag, name or title is consulted."""

import re
from collections import Counter

import numpy as np

from authorship.overlap import cut_spans
from authorship.streams import Issue, Passage

BYLINE = re.compile(r"^\W*(?i:[bh]y)\s+[A-Z][\w.]*(\s+([A-Z][\w.]*|and|&))+\W*$")
SIGNATURE = re.compile(r"^\W*[—–-]\s*[A-Z][\w.]*(\s+[A-Z][\w.]*){1,3}\W*$")
CAPITALS = re.compile(r"[A-Z]{3,}(?: [A-Z]\.?)?(?: [A-Z]{2,})+")  # a head that OCR ran into a line
MAX_HEAD_WORDS, MIN_REPEATS = 8, 3


def furniture_spans(text: str) -> list[tuple[int, int]]:
    """Runs of capitals, bylines, signatures, and short title-like lines that recur."""
    lines = list(re.finditer(r"[^\n]+\n?", text))
    letters = ["".join(filter(str.isalpha, line[0])) for line in lines]
    repeats = Counter(own.lower() for own in letters)
    spans = []
    for line, own in zip(lines, letters, strict=True):
        words = line[0].split()
        in_capitals = len(own) >= 3 and sum(map(str.isupper, own)) >= 0.6 * len(own)
        recurs = (
            len(own) >= 5
            and repeats[own.lower()] >= MIN_REPEATS
            and len(words) <= MAX_HEAD_WORDS
            and words[0][0].isalnum()
            and words[-1][-1].isalnum()
        )
        if in_capitals or recurs or BYLINE.match(line[0]) or SIGNATURE.match(line[0]):
            spans.append(line.span())
        else:
            spans += [found.span() for found in CAPITALS.finditer(text, *line.span())]
    return spans


def without_furniture(issue: Issue) -> Issue:
    spans = furniture_spans(issue.text)
    starts, ends = np.array(spans, int).reshape(-1, 2).T

    def moved(offset: int) -> int:
        return int(offset - (np.minimum(ends, offset) - starts).clip(0).sum())

    passages = [Passage(moved(start), moved(end), author) for start, end, author in issue.passages]
    return Issue(issue.name, cut_spans(issue.text, spans), [p for p in passages if p.end > p.start])
