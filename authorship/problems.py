"""Verification problems, and a corpus of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np


class Problem(NamedTuple):
    """Documents by a known author, and one text in question."""

    known: tuple[str, ...]
    unknown: str

    @property
    def known_text(self) -> str:
        return "\n\n".join(self.known)


def as_problems(pairs: Iterable[Any]) -> list[Problem]:
    """Accept `(known, unknown)` pairs, where `known` is one text or several."""
    problems = []
    for number, pair in enumerate(pairs):
        if isinstance(pair, str) or len(pair) != 2:
            raise ValueError(f"Expected (known, unknown) pairs, but item {number} is not a pair.")
        known, unknown = pair
        known = (known,) if isinstance(known, str) else tuple(known)
        if not known or not all(isinstance(text, str) for text in (*known, unknown)):
            raise ValueError(f"Expected texts as strings on both sides of pair {number}.")
        problems.append(Problem(known, unknown))
    return problems


class Instance(NamedTuple):
    """A labelled problem. Only `problem` is ever shown to a model."""

    id: str
    problem: Problem
    same: bool
    source: str
    authors: tuple[str, ...] = ()  # known, then unknown; empty where the corpus names none
    part: int = 0  # the fold that tests it
    may_develop: bool = True  # False for a group too large to stand for a development set


@dataclass(frozen=True)
class Split:
    """One fold's instances."""

    train: list[Instance]
    development: list[Instance]
    test: list[Instance]


def problems_and_labels(instances: Sequence[Instance]) -> tuple[list[Problem], np.ndarray]:
    return [i.problem for i in instances], np.array([i.same for i in instances], int)
