"""The real corpus keeps its promises."""

import re
from collections import Counter

import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import roc_auc_score

from authorship.corpora.pair_corpus import load_pairs
from authorship.corpora.reuters import read_journalists
from authorship.folds import split_fold, text_key

pytestmark = pytest.mark.corpora


def built_instances():
    return [i for i in load_pairs("table1") if i.source in ("blogs", "reuters")]


def test_it_has_the_papers_size_and_shape():
    instances = load_pairs("table1")
    assert Counter(i.source[:3] for i in instances) == {"blo": 7460, "reu": 500, "pan": 1340}
    assert len({i.id for i in instances}) == 9300
    assert np.mean([i.same for i in instances]) == pytest.approx(0.5, abs=0.01)
    assert {len(i.problem.known) for i in instances} == set(range(1, 11))
    assert all(abs(size - 930) <= 2 for size in Counter(i.part for i in instances).values())
    assert all(i.same == (i.authors[0] == i.authors[1]) for i in built_instances())


def test_no_author_or_text_is_in_two_parts():
    parts = {}
    for i in load_pairs("table1"):
        for key in (*i.authors, *map(text_key, (*i.problem.known, i.problem.unknown))):
            assert parts.setdefault(key, i.part) == i.part, i.id


def test_the_two_large_pan_groups_never_develop():
    instances = load_pairs("table1")
    developing = {i.id for fold in range(10) for i in split_fold(instances, fold, 10).development}
    never = Counter(i.source for i in instances if i.id not in developing)
    assert never == {"pan15": 500, "pan14-novels": 300}


def test_no_built_instance_shares_a_passage_between_its_sides():
    def long_runs(text):
        words = re.findall(r"[a-z0-9]+(?:'[a-z]+)*", text.lower())
        return set(zip(*(words[at:] for at in range(12)), strict=False))

    assert not [
        i.id
        for i in built_instances()
        if long_runs(i.problem.unknown) & long_runs(i.problem.known_text)
    ]


def test_length_does_not_tell_the_label():
    instances = built_instances()
    lengths = np.array(
        [
            (
                len(i.problem.known),
                len(i.problem.known_text.split()),
                len(i.problem.unknown.split()),
            )
            for i in instances
        ]
    )
    same, held = (
        np.array([i.same for i in instances]),
        np.array([i.part % 2 == 0 for i in instances]),
    )
    model = HistGradientBoostingClassifier(max_depth=3, random_state=0).fit(
        lengths[~held], same[~held]
    )
    assert roc_auc_score(same[held], model.decision_function(lengths[held])) < 0.53


def test_reuters_sign_offs_are_gone():
    endings = [text[-80:] for journalist in read_journalists() for text in journalist.texts]
    assert not [
        end for end in endings if re.search(r"(?i)news ?(room|desk)|\d{3}-\d{3}-\d{4}", end)
    ]
