"""A public stand-in for the HRSN paper's corpus: 9,300 instances of the same shape."""

from collections import Counter
from itertools import islice

import numpy as np

from authorship.corpora import blogs, pan, reuters
from authorship.corpora.pairing import draw_cases, pair_cases
from authorship.folds import assign_by_shared_texts
from authorship.problems import Instance

INSTANCES = 9300
CASES_PER_JOURNALIST = 5
MIN_WORDS = 150  # on each side of a blog instance


def build_table1(parts: int = 10) -> list[Instance]:
    """PAN's English problems, 500 from Reuters, and blogs to fill every part to the same size."""
    rng = np.random.default_rng(0)
    instances = assign_by_shared_texts(pan.read_english(), parts)

    journalists = reuters.read_journalists()
    for part, chosen in enumerate(np.array_split(rng.permutation(len(journalists)), parts)):
        cases = [c for at in chosen for c in draw_cases(journalists[at], CASES_PER_JOURNALIST, rng)]
        instances += pair_cases(cases, "reuters", part, rng)

    bloggers = blogs.read_bloggers()
    drawn = (draw_cases(bloggers[at], 1, rng)[0] for at in rng.permutation(len(bloggers)))
    usable = (
        c for c in drawn if min(map(_words, (c.problem.known_text, c.problem.unknown))) >= MIN_WORDS
    )
    sizes = Counter(instance.part for instance in instances)
    room = np.cumsum([max(INSTANCES / parts - sizes[part], 40) for part in range(parts)])
    edges = np.round(room / room[-1] * (INSTANCES - len(instances)) / 2).astype(int)
    for part, count in enumerate(np.diff(edges, prepend=0)):
        instances += pair_cases(list(islice(usable, count)), "blogs", part, rng)
    return instances


def _words(text: str) -> int:
    return len(text.split())
