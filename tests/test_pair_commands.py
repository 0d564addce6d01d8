"""`hrsn score`, `evaluate`, `train` and `crossval`."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
from conftest import made_up_text, speech, write

import hrsn
from hrsn import batching, examiner
from hrsn.pan_measures import cllr

TEXTS = [" ".join(speech(f"{year}-Reagan-1").split()[:300]) for year in (1983, 1984, 1985)]
PAIRS = {"a": TEXTS[:2], "b": TEXTS[1:], "short": [TEXTS[0], "Too short."]}


def as_csv(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def test_every_form_of_problems_gives_the_same_answers(command):
    rows = [[name, *pair] for name, pair in PAIRS.items()]
    write("plain.csv", as_csv([["id", "known", "unknown"], *rows]))
    write(
        "excel.csv",
        as_csv(
            [["My pairs"], [], ["ID ", "Known", "UNKNOWN"], rows[0], [""] * 3, *rows[1:]],
            delimiter=";",
        ).encode("utf-8-sig"),
    )
    write(
        "pairs.jsonl",
        "".join(json.dumps({"id": name, "pair": pair}) + "\n" for name, pair in PAIRS.items()),
    )
    for name, (known, unknown) in PAIRS.items():
        write(f"pan/{name}/known01.txt", known)
        write(f"pan/{name}/unknown.txt", unknown)
    expected = [
        {"id": name, "value": pytest.approx(hrsn.verify(*pair).probability, abs=1e-4)}
        for name, pair in PAIRS.items()
    ]
    write("gold-truth.jsonl", "")
    for problems in ("plain.csv", "excel.csv", "pairs.jsonl", ".", "pan"):
        command(f"hrsn score {problems} -o answers.jsonl")
        assert [
            json.loads(line) for line in Path("answers.jsonl").read_text().splitlines()
        ] == expected
    assert expected[-1]["value"] == 0.5


def test_many_pairs_on_all_cores_equal_one_by_one(monkeypatch):
    alone = [hrsn.verify(*pair).probability for pair in PAIRS.values()]
    monkeypatch.setattr(batching, "BATCH", 2)
    monkeypatch.setattr(examiner, "WORTH_PROCESSES", 0)
    assert [
        v.probability for v in hrsn.Examiner.load().verify_all(PAIRS.values())
    ] == pytest.approx(alone, abs=1e-4)


@pytest.mark.parametrize(
    "content, cause",
    [
        ("id,known,unknown\n1,a,b\n1,c,d\n", "line 3: the id '1' is used twice"),
        ("id,known,unknown\n1,a, b,c\n", "line 2: more cells"),
        ('id,known,unknown\n1,a,"b\n', "broken quotes"),
        ("x,y\n1,2\n", "no header"),
        ('{"id": 1, "pair": ["a"]}\n', "two texts"),
    ],
)
def test_bad_problems_are_named_and_earlier_answers_stay(command, content, cause):
    write("problems.csv", content)
    write("answers.jsonl", "earlier")
    assert cause in command("hrsn score problems.csv -o answers.jsonl", fails=True)
    assert Path("answers.jsonl").read_text() == "earlier"


def test_pans_measures_worked_by_hand(command):
    truth = dict(zip("abcdef", "YYYNNN", strict=True))
    answers = {"a": 0.9, "b": 0.2, "c": 0.5, "d": 0.1, "e": 0.6}  # c abstains, and f is missing
    write("truth.txt", "\ufeff" + "".join(f"{name} {same}\r\n" for name, same in truth.items()))
    write("answers.txt", "".join(f"{name} {value}\n" for name, value in answers.items()))
    write(
        "truth.jsonl",
        "".join(json.dumps({"id": n, "same": s == "Y"}) + "\n" for n, s in truth.items()),
    )
    write(
        "answers.jsonl",
        "".join(json.dumps({"id": n, "value": v}) + "\n" for n, v in answers.items()),
    )
    expected = {
        "auc": 5.5 / 9,
        "c_at_1": (2 + 2 * 2 / 6) / 6,
        "f05u": 1.25 / (1.25 + 0.25 * 3 + 1),
        "f1": 0.5,
        "brier": 1 - (0.01 + 0.64 + 0.25 + 0.01 + 0.36 + 0.25) / 6,
        "accuracy": 2 / 6,
    }
    for suffix in ("txt", "jsonl"):
        assert json.loads(
            command(f"hrsn evaluate answers.{suffix} truth.{suffix} --json")
        ) == pytest.approx(expected)
    write("answers.txt", "a 1.5\n")
    assert "line 1" in command("hrsn evaluate answers.txt truth.txt", fails=True)
    assert cllr(np.array([1, 0]), np.zeros(2)) == 1


@pytest.mark.parametrize(
    "authors, options", [(12, ""), (3, "--method baseline"), (12, "--method best")]
)
def test_a_trained_model_answers_for_new_authors(command, authors, options):
    for author in range(authors):
        write(f"corpus/{author}/text.txt", made_up_text(author, 2500))
    assert "held-back" in command(f"hrsn train corpus -o own.model {options}")
    model = hrsn.Examiner.load("own.model")
    same, other = (model.verify(made_up_text(50, 200), made_up_text(a, 200, 1)) for a in (50, 51))
    assert (
        1 / model.max_ratio < other.likelihood_ratio < same.likelihood_ratio < model.max_ratio <= 12
    )


def test_crossval_reads_a_table_of_authors(command):
    write(
        "corpus.csv",
        as_csv([["Author", "Text"], *([f"a{a}", made_up_text(a, 700)] for a in range(10))]),
    )
    assert json.loads(command("hrsn crossval corpus.csv --json"))["auc"] > 0.9


def test_training_errors_name_their_cause(command):
    write("corpus/ann/text.txt", made_up_text(0, 500))
    assert "corpus: found 1 author" in command("hrsn train corpus -o m", fails=True)
    assert "choose from" in command("hrsn train corpus -o m --method magic", fails=True)
    assert "spacy download" in command(
        "hrsn train corpus -o m --method hrsn --vectors none", fails=True
    )
    assert not Path("m").exists()
