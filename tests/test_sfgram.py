import numpy as np
import pytest

from authorship.corpora import sfgram
from authorship.corpora.tagged import Correction, parse_tagged
from authorship.page_furniture import without_furniture
from authorship.streams import Trace, step_labels
from esn.trigram_vectors import train_trigram_vectors, trigram_hashes
from experiments.protocols.stream_corpus import CORRECTIONS
from experiments.protocols.stream_scoring import edge_errors, fold_f1, interest_points, score_fold

TAGGED = "one\nSFGRAM_START_ANN\ntwo\nSFGRAM_STOP_ANN\nthree\nSFGRAM_START_BO\nfour\nfive\n"


def passages(issue):
    return [(issue.text[start:end], author) for start, end, author in issue.passages]


def test_tags_leave_the_text_and_an_open_one_runs_to_the_end():
    issue = parse_tagged("", TAGGED)
    assert issue.text == "one\ntwo\nthree\nfour\nfive\n"
    assert passages(issue) == [("two\n", "ann"), ("four\nfive\n", "bo")]
    labels = step_labels(np.array([3, 4, 7, 8, 13]), issue.passages, ["ann"])
    assert labels[:, 0].tolist() == [False, False, True, True, False]


def test_corrections_add_and_remove_lines():
    issue = parse_tagged(
        "", TAGGED, [Correction("ann", 1, 1, True), Correction("bo", 8, 99, False)]
    )
    assert passages(issue) == [("one\ntwo\n", "ann"), ("four\n", "bo")]


def test_furniture_goes_and_passages_follow():
    story = (
        "By Ann Other\nIt began.\nTHE TITLE\nIt went this way and thaANN Q. OTHER\n"
        + "Ann Other\nOn it went.\n" * 3
    )
    masked = without_furniture(
        parse_tagged("", f"CONTENTS\nAn ad.\nSFGRAM_START_ANN\n{story}SFGRAM_STOP_ANN\nEnd.")
    )
    assert passages(masked) == [
        ("It began.\nIt went this way and tha\n" + "On it went.\n" * 3, "ann")
    ]


def test_a_trace_is_read_at_other_tokens():
    assert Trace(np.array([10, 20]), np.array([[1], [2]])).at(
        np.array([3, 10, 11, 25])
    ).ravel().tolist() == [1, 1, 2, 2]


def test_the_threshold_comes_from_the_other_half():
    outputs = {0: np.array([1.0, 2, 3, 4]), 1: np.array([10.0, 20, 30, 40])}
    labels = [np.array([0, 0, 0, 1], bool), np.array([0, 1, 1, 1], bool)]
    issues = score_fold(1, outputs, labels, np.array([0, 1]))
    assert issues[["hits", "false_alarms", "misses"]].to_numpy().tolist() == [[1, 2, 0], [1, 0, 2]]
    assert fold_f1(issues) == 0.5


def test_interest_points_and_edges():
    output = np.array([0, 2, 2, 0, 0, 3, 0])
    assert interest_points(output, 1).tolist() == [1, 5]
    assert edge_errors(output > 1, np.arange(7) >= 4).tolist() == [1, 1]
    assert edge_errors(output > 9, output > 2).tolist() == [np.inf, np.inf]


def test_trigrams_with_the_same_contexts_get_near_vectors():
    rng = np.random.default_rng(0)
    text = "".join(
        rng.choice(["my cat purrs. ", "my dog purrs. ", "take 123 away! ", "take 456 away! "], 3000)
    )
    vectors = train_trigram_vectors(text, 8, 200_000, seed=0)
    cat, dog, number = (
        vectors.table[vectors.ids(trigram_hashes(t))[-1]] for t in ("cat", "dog", "123")
    )
    assert np.linalg.norm(cat - dog) < np.linalg.norm(cat - number) / 2


@pytest.mark.corpora
@pytest.mark.parametrize("corrections, counts", [(None, [21, 22, 44]), (CORRECTIONS, [20, 24, 45])])
def test_the_real_issues(corrections, counts):
    issues = sfgram.read_issues(corrections)
    present = [{passage.author for passage in issue.passages} for issue in issues]
    assert len(issues) == 91 and not any("SFGRAM" in issue.text for issue in issues)
    assert [
        sum(author in own for own in present) for author in ("asimov", "dick", "silverberg")
    ] == counts
