"""SFGram's 91 tagged magazine issues."""

import csv
import json
import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from authorship.corpora.fetch import fetch
from authorship.corpora.tagged import Correction, parse_tagged
from authorship.streams import Issue


class Story(NamedTuple):
    text: str
    author: str
    byline: str


def _folder() -> Path:
    return fetch("sfgram") / "dataset" / "author-diarization"


def read_issues(corrections_file: Path | None = None) -> list[Issue]:
    """With the published labels, or with those corrected by the lines of a CSV file."""
    corrections = defaultdict(list)
    if corrections_file:
        for row in csv.DictReader(corrections_file.read_text(encoding="utf-8-sig").splitlines()):
            lines = int(row["first_line"]), int(row["last_line"])
            by_author = row["by_author"].lower() == "true"
            corrections[row["issue"]].append(Correction(row["author"], *lines, by_author))
    return [
        parse_tagged(path.stem, path.read_text(encoding="utf-8"), corrections[path.stem])
        for path in sorted(_folder().glob("*.txt"))
    ]


def story_titles() -> dict[str, set[str]]:
    """The tagged stories in each issue. The instalments of a serial have one title."""
    magazines = json.loads((_folder() / "magazines.json").read_text(encoding="utf-8"))
    return {
        name: {
            re.sub(r" \(Part.*", "", title) for own in issue["authors"].values() for title in own
        }
        for name, issue in magazines.items()
    }


def read_stories() -> list[Story]:
    """The 34 separate stories, each under its true author or authors."""
    folder = fetch("sfgram") / "dataset"
    authors, bylines = (
        {
            name: person
            for person, names in json.loads(listing.read_bytes()).items()
            for name in names
        }
        for listing in (
            folder / part / "authors.json" for part in ("true-authors", "novel-clustering")
        )
    )
    return [
        Story(
            (folder / "true-authors" / f"{name}.txt").read_text(encoding="utf-8"),
            authors[name],
            bylines[name],
        )
        for name in sorted(authors)
    ]
