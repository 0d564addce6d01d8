"""Problems in the shapes that scoring wants."""

from collections.abc import Iterable

import numpy as np

from authorship.problems import Problem

BATCH = 500


def distinct_texts(problems: Iterable[Problem]) -> list[str]:
    """Each side of the problems, once, with the known documents joined."""
    return list(dict.fromkeys(text for p in problems for text in (p.known_text, p.unknown)))


def numbered_texts(problems: list[Problem]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """`distinct_texts`, and the positions among them of each problem's two sides."""
    number = {text: at for at, text in enumerate(distinct_texts(problems))}
    first, second = np.transpose([(number[p.known_text], number[p.unknown]) for p in problems])
    return list(number), first, second


def batches(problems: list[Problem]) -> list[list[Problem]]:
    """So that memory does not grow with the number of problems."""
    return [problems[at : at + BATCH] for at in range(0, len(problems), BATCH)]
