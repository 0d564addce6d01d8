"""Build balanced verification problems from authors and their texts."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from authorship.overlap import without_shared
from authorship.problems import Instance, Problem

# With these the blogs come near the HRSN paper's 160 known and 64 unknown sentences.
KNOWN_WORDS, UNKNOWN_WORDS = 2600, 850
MAX_KNOWN_DOCUMENTS = 10
SENTENCE_END = re.compile(r"[.!?]+[\"')]*(?=\s)|\n")


class Writer(NamedTuple):
    name: str
    texts: list[str]  # oldest first
    gender: str = ""
    age: int = 0


class Case(NamedTuple):
    """Both sides of a same-author problem."""

    writer: Writer
    problem: Problem


def first_words(text: str, count: int) -> str:
    """The first `count` words, and the rest of their sentence if it ends soon."""
    words = text.split(maxsplit=count)
    if len(words) <= count:
        return text
    cut = len(text) - len(words[-1])
    end = SENTENCE_END.search(text, max(cut - 2, 0), cut + 200)
    return text[: end.end() if end else cut].rstrip()


def draw_case(
    writer: Writer,
    texts: Sequence[str],
    rng: np.random.Generator,
    words: tuple[int, int] | None = None,
) -> Case:
    """The latest of `texts` are the unknown side; runs of those before are the known documents.

    Unless `words` gives them, the two lengths are drawn apart, so that they do not match better
    in a same-author problem.
    """
    known_words, unknown_words = words or rng.lognormal(
        np.log([KNOWN_WORDS, UNKNOWN_WORDS]), [0.5, 0.35]
    )
    lengths = np.array([len(text.split()) for text in texts])
    unknown_words = min(unknown_words, lengths.sum() / 2)
    split = max(1, len(texts) - _enough(lengths[::-1], unknown_words))
    earliest = split - _enough(lengths[:split][::-1], known_words)
    known = list(texts[earliest:split])
    known[0] = first_words(
        known[0], max(20, int(known_words - lengths[earliest + 1 : split].sum()))
    )
    documents = rng.integers(1, min(len(known), MAX_KNOWN_DOCUMENTS) + 1)
    edges = np.linspace(0, len(known), documents + 1).astype(int)
    runs = tuple("\n\n".join(known[start:end]) for start, end in pairwise(edges))
    unknown = without_shared("\n\n".join(texts[split:]), "\n\n".join(runs))
    return Case(writer, Problem(runs, first_words(unknown, int(unknown_words))))


def _enough(lengths: np.ndarray, words: float) -> int:
    return min(int(np.searchsorted(lengths.cumsum(), words)) + 1, len(lengths))


def draw_cases(
    writer: Writer, count: int, rng: np.random.Generator, words: tuple[int, int] | None = None
) -> list[Case]:
    """Up to `count` cases that share no text."""
    count = min(count, len(writer.texts) // 2)
    edges = np.linspace(0, len(writer.texts), count + 1).astype(int)
    return [
        draw_case(writer, writer.texts[start:end], rng, words) for start, end in pairwise(edges)
    ]


def pair_cases(
    cases: Sequence[Case], source: str, part: int, rng: np.random.Generator
) -> list[Instance]:
    """Each case as it is, and again with the unknown text of another writer among `cases`."""
    instances = []
    for number, (case, other) in enumerate(zip(cases, _impostors(cases, rng), strict=True)):
        for same, unknown in ((True, case), (False, other)):
            text = without_shared(unknown.problem.unknown, case.problem.known_text)
            instances.append(
                Instance(
                    id=f"{source}-{part}-{number}-{'same' if same else 'different'}",
                    problem=Problem(case.problem.known, text),
                    same=same,
                    source=source,
                    authors=(case.writer.name, unknown.writer.name),
                    part=part,
                )
            )
    return instances


def _impostors(cases: Sequence[Case], rng: np.random.Generator) -> list[Case]:
    """For each case another writer's, of the same gender and the nearest age.

    A rotation of the sorted cases uses every unknown text once more, under the other label.
    """
    ties = {name: rng.random() for name in sorted({case.writer.name for case in cases})}
    groups = defaultdict(list)
    for number, case in enumerate(cases):
        groups[case.writer.gender].append(number)
    impostors = list(cases)
    for group in groups.values():
        group.sort(key=lambda n: (cases[n].writer.age, ties[cases[n].writer.name]))
        ring = group if cases[group[0]].writer.age == 0 else group[::2] + group[1::2][::-1]
        names = [cases[number].writer.name for number in ring]
        step = int(np.unique(names, return_counts=True)[1].max())
        for at, number in enumerate(ring):
            others = ((at + step + extra) % len(ring) for extra in range(len(ring)))
            impostors[number] = cases[ring[next(o for o in others if names[o] != names[at])]]
    return impostors
