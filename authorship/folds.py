"""Folds that keep authors and texts on one side."""

from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from authorship.ngrams import word_hashes
from authorship.problems import Instance, Split


def text_key(text: str) -> bytes:
    """Equal for texts that differ only in case, spacing or punctuation."""
    return word_hashes(text)[0].tobytes()


def linked_groups(keys: Sequence[Iterable[Hashable]]) -> list[list[int]]:
    """Group the positions that share a key, directly or through others; largest group first."""
    first_holder: dict[Hashable, int] = {}
    links = [(at, first_holder.setdefault(key, at)) for at, own in enumerate(keys) for key in own]
    ends = np.array(links, int).reshape(-1, 2).T
    graph = coo_array((np.ones(len(links)), tuple(ends)), shape=(len(keys), len(keys)))
    count, labels = connected_components(graph, directed=False)
    groups = [np.flatnonzero(labels == label).tolist() for label in range(count)]
    return sorted(groups, key=len, reverse=True)


def assign_by_shared_texts(
    instances: Sequence[Instance], parts: int, authors_too: bool = False
) -> list[Instance]:
    """Give parts to ready-made problems: those linked by a text, or an author, stay together.

    Large groups go to the last parts, away from folds 0 and 1, on which methods are designed.
    """
    groups = linked_groups(
        [
            [
                *map(text_key, (*i.problem.known, i.problem.unknown)),
                *(i.authors if authors_too else ()),
            ]
            for i in instances
        ]
    )
    sizes = np.zeros(parts, int)
    assigned = []
    for group in groups:
        part = parts - 1 - int(sizes[::-1].argmin())
        sizes[part] += len(group)
        may_develop = len(group) <= 2 * len(instances) / parts
        assigned += [instances[at]._replace(part=part, may_develop=may_develop) for at in group]
    return assigned


def assign_at_random(instances: Sequence[Instance], parts: int) -> list[Instance]:
    """The HRSN paper's split: by instance, so authors and texts recur across sides."""
    order = np.random.default_rng(0).permutation(len(instances))
    return [
        instance._replace(part=int(rank % parts), may_develop=True)
        for instance, rank in zip(instances, order, strict=True)
    ]


def split_fold(instances: Sequence[Instance], fold: int, parts: int) -> Split:
    """Part `fold` is the test set, the next part develops, and the rest trains."""
    split = Split([], [], [])
    for instance in instances:
        if instance.part == fold:
            split.test.append(instance)
        elif instance.part == (fold + 1) % parts and instance.may_develop:
            split.development.append(instance)
        else:
            split.train.append(instance)
    return split


def stratified_parts(presence: np.ndarray, parts: int, groups: list[list[int]]) -> np.ndarray:
    """Deal groups of streams into parts that hold each author about equally often.

    `presence` is (streams, authors). Each group goes where its authors are rarest so far.
    """
    rng = np.random.default_rng(0)
    shuffled = [groups[at] for at in rng.permutation(len(groups))]
    shuffled.sort(key=lambda group: (-len(group), -presence[group].sum()))
    held, sizes = np.zeros((parts, presence.shape[1])), np.zeros(parts)
    assigned = np.zeros(len(presence), int)
    for group in shuffled:
        share = presence[group].sum(axis=0) / np.maximum(presence.sum(axis=0), 1)
        part = np.lexsort((sizes, held @ share))[0]
        assigned[group] = part
        held[part] += presence[group].sum(axis=0)
        sizes[part] += len(group)
    return assigned
