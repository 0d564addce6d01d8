"""A corpus of verification problems, by name or path, dealt into folds."""

import json
from functools import lru_cache
from pathlib import Path

import numpy as np

from authorship.cache import Arrays, cached_arrays, stage_path
from authorship.corpora.authors import pair_writers
from authorship.corpora.fetch import SOURCES
from authorship.corpora.own_corpus import read_own_corpus
from authorship.corpora.speeches import read_presidents
from authorship.corpora.table1 import build_table1
from authorship.errors import InputError
from authorship.folds import assign_at_random
from authorship.problems import Instance, Problem


def load_pairs(corpus: str, parts: int = 10, split: str = "disjoint") -> list[Instance]:
    """`corpus` is "table1", "demo", or the path of PAN problems or of texts by author."""
    if split not in ("disjoint", "random"):
        raise InputError(f"the split of pairs is disjoint or random, not {split}")
    if corpus == "table1":
        instances = _stored_table1(parts)
    elif corpus == "demo":
        presidents = [writer for writer in read_presidents() if len(writer.texts) > 50]
        instances = pair_writers(presidents, parts, "speeches", max_cases=4)
    else:
        instances = read_own_corpus(Path(corpus), parts)
    return assign_at_random(instances, parts) if split == "random" else instances


@lru_cache(maxsize=1)
def _stored_table1(parts: int) -> list[Instance]:
    def build() -> Arrays:
        return {"json": np.frombuffer(json.dumps(build_table1(parts)).encode(), np.uint8)}

    stored = cached_arrays(stage_path("table1", build_table1, (parts, SOURCES), ".npz"), build)
    return [
        Instance(name, Problem(tuple(known), unknown), same, source, tuple(authors), *place)
        for name, (known, unknown), same, source, authors, *place in json.loads(
            stored["json"].tobytes()
        )
    ]
