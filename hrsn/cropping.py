"""Shorter versions of problems."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from authorship.problems import Problem

SHORTEST, LONGEST = 50, 3000  # words on a side


def cut(problem: Problem, sizes: Iterable[int], rng: np.random.Generator | None = None) -> Problem:
    """Exactly so many words, if there are; from the start, or with `rng` from anywhere."""
    sides = []
    for text, size in zip((problem.known_text, problem.unknown), sizes, strict=True):
        words = text.split()
        start = rng.integers(max(len(words) - size, 0) + 1) if rng else 0
        sides.append(" ".join(words[start : start + size]))
    return Problem((sides[0],), sides[1])


def random_cuts(
    problems: Sequence[Problem], times: int, rng: np.random.Generator
) -> Iterator[Problem]:
    """All the problems in their order, `times` over, each time at new lengths."""
    for _ in range(times):
        sizes = np.exp(rng.uniform(np.log(SHORTEST), np.log(2 * LONGEST), (len(problems), 2))).clip(
            max=LONGEST
        )
        # Neighbours are the two labels of one case; equal lengths keep length from telling.
        yield from (cut(own, sizes[at // 2].astype(int), rng) for at, own in enumerate(problems))
