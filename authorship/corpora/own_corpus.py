"""A user's corpus, in any of its layouts, as problems in parts that keep authors apart."""

from collections import defaultdict
from pathlib import Path

import numpy as np

from authorship.corpora.authors import pair_writers, read_writers
from authorship.corpora.pan_format import is_pan_folder, read_instances
from authorship.folds import assign_at_random, assign_by_shared_texts
from authorship.problems import Instance


def read_own_corpus(path: Path, parts: int, may_share_authors: bool = False) -> list[Instance]:
    """`may_share_authors` applies only where there are too few to give each part two."""
    if is_pan_folder(path):
        return _deal_problems(read_instances(path, str(path)), parts)
    writers = read_writers(path)
    if may_share_authors and len(writers) < 2 * parts:
        return assign_at_random(pair_writers(writers, 1, str(path)), parts)
    return pair_writers(writers, parts, str(path))


def _deal_problems(instances: list[Instance], parts: int) -> list[Instance]:
    named = sorted({author for instance in instances for author in instance.authors})
    if len(named) < 2 * parts or not all(instance.authors for instance in instances):
        return assign_by_shared_texts(instances, parts)
    dealt = assign_by_shared_texts(instances, parts, authors_too=True)
    if all(instance.may_develop for instance in dealt):
        return dealt
    rng = np.random.default_rng(0)
    part_of = dict(zip(named, (rng.permutation(len(named)) % parts).tolist(), strict=True))
    return _within_parts(instances, part_of, rng)


def _within_parts(
    instances: list[Instance], part_of: dict[str, int], rng: np.random.Generator
) -> list[Instance]:
    """For problems that chain most authors together, so that they cannot be dealt as they are.

    A problem goes to its known author's part. If the unknown text belongs to another part, it is
    exchanged for that of a different-author problem, by someone else in this part.
    """
    strangers = defaultdict(list)
    for instance in instances:
        if not instance.same:
            strangers[part_of[instance.authors[1]]].append(instance)
    dealt = []
    for instance in instances:
        known, unknown = instance.authors
        part, donor = part_of[known], instance
        if part_of[unknown] != part:
            drawn = (strangers[part][at] for at in rng.permutation(len(strangers[part])))
            donor = next((other for other in drawn if other.authors[1] != known), instance)
        if part_of[donor.authors[1]] == part:
            problem = instance.problem._replace(unknown=donor.problem.unknown)
            authors = known, donor.authors[1]
            dealt.append(instance._replace(problem=problem, authors=authors, part=part))
    return dealt
