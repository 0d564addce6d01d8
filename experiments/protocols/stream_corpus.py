"""The issues of a stream experiment: their tokens, labels and folds."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from authorship.corpora import sfgram, speeches
from authorship.corpora.tagged import read_tagged
from authorship.errors import InputError
from authorship.fingerprint import digest
from authorship.folds import linked_groups, stratified_parts
from authorship.page_furniture import without_furniture
from authorship.streams import Issue, step_labels
from authorship.tokens import stream_tokens
from experiments import ROOT

PAPER_AUTHORS = ["asimov", "dick", "silverberg"]
CORRECTIONS = ROOT / "data" / "sfgram-corrections.csv"


@dataclass(frozen=True)
class StreamCorpus:
    issues: list[Issue]
    authors: list[str]
    ends: list[np.ndarray]  # where each issue's tokens end
    labels: list[np.ndarray]  # (tokens, authors) for each issue
    halves: np.ndarray  # fold k holds out the issues of halves 2k and 2k + 1
    digest: str

    @property
    def texts(self) -> list[str]:
        return [issue.text for issue in self.issues]


@lru_cache(maxsize=1)
def load_streams(corpus: str, labels: str, masked: bool, split: str, folds: int) -> StreamCorpus:
    """`corpus` is "sfgram", "demo", or a folder of files tagged in the same way."""
    if labels not in ("published", "corrected"):
        raise InputError(f"the labels are published or corrected, not {labels}")
    if split not in ("disjoint", "story"):
        raise InputError(f"the split of streams is disjoint (by issue) or story, not {split}")
    issues = published = _read(corpus)
    tagged = sorted({passage.author for issue in issues for passage in issue.passages})
    authors = PAPER_AUTHORS if corpus == "sfgram" else tagged
    if not tagged or len(issues) < 2 * folds:
        raise InputError(
            f"{corpus}: {folds} folds need {2 * folds} files, and SFGRAM_START_<NAME> tags"
        )

    # Folds follow the published labels, so that they are the same under either set of labels.
    presence = np.array(
        [[any(p.author == a for p in i.passages) for a in authors] for i in published]
    )
    titles = sfgram.story_titles() if (corpus, split) == ("sfgram", "story") else {}
    groups = linked_groups([titles.get(issue.name, ()) for issue in issues])
    halves = stratified_parts(presence, 2 * folds, groups)

    if (corpus, labels) == ("sfgram", "corrected"):
        issues = sfgram.read_issues(CORRECTIONS)
    issues = [i._replace(passages=[p for p in i.passages if p.author in authors]) for i in issues]
    if masked:
        issues = [without_furniture(issue) for issue in issues]
    ends = [tokens["end"].copy() for tokens in stream_tokens([issue.text for issue in issues])]
    truth = [
        step_labels(own, issue.passages, authors) for own, issue in zip(ends, issues, strict=True)
    ]
    return StreamCorpus(issues, authors, ends, truth, halves, digest(issues, halves))


def _read(corpus: str) -> list[Issue]:
    if corpus == "sfgram":
        return sfgram.read_issues()
    if corpus == "demo":
        return speeches.magazine_issues()
    return read_tagged(Path(corpus))
