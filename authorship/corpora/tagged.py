"""Streams in SFGram's format: passages lie between `SFGRAM_START_<NAME>` and `..._STOP_<NAME>`."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from authorship.reading import list_files, read_text
from authorship.streams import Issue, Passage, runs

TAG = re.compile(r"SFGRAM_(START|STOP)_([^\W_]+(?:_[^\W_]+)*)[ \t]*(?:\r\n?|\n)?")


class Correction(NamedTuple):
    """Whether lines of the tagged file, counted from 1, are by `author`."""

    author: str
    first_line: int
    last_line: int
    by_author: bool


def parse_tagged(name: str, tagged: str, corrections: Iterable[Correction] = ()) -> Issue:
    """The text without its tags, and its passages. A tag that is never closed runs to the end."""
    is_text = np.ones(len(tagged), bool)
    inside: dict[str, np.ndarray] = {}

    def mark(author: str, start: int, end: int | None, value: bool) -> None:
        inside.setdefault(author, np.zeros(len(tagged), bool))[start:end] = value

    for tag in TAG.finditer(tagged):
        is_text[tag.start() : tag.end()] = False
        mark(tag[2].lower(), tag.start(), None, tag[1] == "START")
    line_starts = [0, *(newline.end() for newline in re.finditer("\n", tagged))]
    for author, first, last, by_author in corrections:
        mark(
            author,
            line_starts[first - 1],
            line_starts[last] if last < len(line_starts) else None,
            by_author,
        )
    passages = [
        Passage(start, end, author)
        for author, flags in inside.items()
        for start, end in runs(flags[is_text]).tolist()
    ]
    return Issue(name, TAG.sub("", tagged), sorted(passages))


def read_tagged(folder: Path) -> list[Issue]:
    """Every file in `folder` but SFGram's own JSON listings."""
    return [parse_tagged(p.stem, read_text(p)) for p in list_files(folder) if p.suffix != ".json"]
