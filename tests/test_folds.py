import json

import numpy as np
import pytest
from conftest import made_up_text, write

from authorship.corpora.authors import pair_writers
from authorship.corpora.blogs import read_posts
from authorship.corpora.own_corpus import read_own_corpus
from authorship.corpora.pairing import Writer, draw_cases, pair_cases
from authorship.corpora.reuters import without_sign_off
from authorship.folds import assign_by_shared_texts, split_fold, stratified_parts
from authorship.problems import Instance, Problem
from authorship.thresholds import best_f1_threshold, equal_error_threshold


@pytest.mark.parametrize("seed", range(3))
def test_no_author_is_on_two_sides_and_each_instance_is_tested_once(seed):
    sizes = np.random.default_rng(seed).integers(100, 3000, 13)
    instances = pair_writers(
        [Writer(str(a), [made_up_text(a, n)]) for a, n in enumerate(sizes)], 4, "test"
    )
    assert all(i.same == (i.authors[0] == i.authors[1]) for i in instances)
    splits = [split_fold(instances, fold, 4) for fold in range(4)]
    assert sorted(i for split in splits for i in split.test) == sorted(instances)
    for split in splits:
        sides = [
            {a for i in side for a in i.authors}
            for side in (split.train, split.development, split.test)
        ]
        assert sum(map(len, sides)) == len(set.union(*sides)) == 13


def test_negatives_match_gender_and_age():
    rng = np.random.default_rng(0)
    writers = [
        Writer(str(a), [made_up_text(a, 30, s) for s in range(4)], "fm"[a % 2], 15 + a // 2)
        for a in range(40)
    ]
    instances = pair_cases(
        [case for w in writers for case in draw_cases(w, 1, rng)], "test", 0, rng
    )
    pairs = np.array([i.authors for i in instances if not i.same], int)
    assert set(abs(pairs[:, 0] - pairs[:, 1])) <= {2, 4}
    assert sorted(pairs[:, 1]) == list(range(40))


def test_problems_linked_by_a_text_stay_together():
    texts = [("a b", "c"), ("C!", "d"), ("e", "A  b"), ("f", "g"), ("h", "i")]
    instances = [Instance(str(n), Problem((k,), u), True, "test") for n, (k, u) in enumerate(texts)]
    parts = {i.id: i.part for i in assign_by_shared_texts(instances, 3)}
    assert parts["0"] == parts["1"] == parts["2"] and len(set(parts.values())) == 3


@pytest.mark.parametrize("chained", [False, True])
def test_pan_problems_that_name_their_authors_keep_them_apart(chained, tmp_path):
    rivals = [(a, (a + 1) % 30 if chained else a ^ 1) for a in range(30)]
    pairs, truth = [], []
    for number, authors in enumerate([*rivals, *((a, a) for a in range(30))]):
        texts = [f"{author} wrote {number} {side}" for side, author in enumerate(authors)]
        pairs.append({"id": number, "fandoms": ["x", "y"], "pair": texts})
        truth.append({"id": number, "same": authors[0] == authors[1], "authors": authors})
    for name, lines in (("pan20.jsonl", pairs), ("pan20-truth.jsonl", truth)):
        write(tmp_path / "pan" / name, "\n".join(map(json.dumps, lines)))

    dealt = read_own_corpus(tmp_path / "pan", 5)
    assert len(dealt) == 60 and {i.part for i in dealt} == set(range(5))
    writers = [(i.problem.known_text.split()[0], i.problem.unknown.split()[0]) for i in dealt]
    assert [first == second for first, second in writers] == [i.same for i in dealt]
    assert len({(w, i.part) for own, i in zip(writers, dealt, strict=True) for w in own}) == 30
    assert chained or all(i.problem.unknown == pairs[int(i.id)]["pair"][1] for i in dealt)


def test_stream_parts_are_stratified():
    presence = np.eye(3, dtype=bool)[np.repeat([0, 1, 2], [10, 20, 30])]
    parts = stratified_parts(presence, 10, [[at] for at in range(60)])
    assert all(presence[parts == part].sum(axis=0).tolist() == [1, 2, 3] for part in range(10))


def test_thresholds_worked_by_hand():
    scores, labels = np.array([1.0, 2, 3, 4, 5, 6]), np.array([0, 0, 1, 0, 1, 1])
    assert best_f1_threshold(scores, labels) == 2.5
    assert equal_error_threshold(scores, labels) == 3.5
    assert best_f1_threshold(np.ones(4), np.array([0, 1, 0, 0])) < 1


def test_blog_posts_are_cleaned_and_put_in_order(tmp_path):
    blog = "\r\n02,juillet,2004\r\n third\r\n,,\r\n fourth caf\xe9\r\n"
    blog += "19,June,2004\r\n\r\n01,June,2004\r\n urlLink a &amp; b\r\n"
    (tmp_path / "blog.xml").write_bytes(blog.encode("cp1252"))
    assert read_posts(tmp_path / "blog.xml") == ["a & b", "third", "fourth café"]


@pytest.mark.parametrize(
    "ending", ["\n-- Lima Newsroom 555 0100", " - Lima bureau 555-0100", "\n((555-0100))", ""]
)
def test_sign_offs_are_dropped(ending):
    assert (
        without_sign_off(f"Prices rose.\nThen they fell.{ending}")
        == "Prices rose.\nThen they fell."
    )
