"""What every method must do, and what each did when its rows were published."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import made_up_pairs, made_up_stream, made_up_text
from sklearn.base import clone
from sklearn.exceptions import NotFittedError

import esn
from authorship.corpora.pair_corpus import load_pairs
from authorship.fingerprint import digest
from authorship.lazy import lazy_names
from authorship.model_file import load_model, save_model
from authorship.streams import Passage, step_labels
from esn import inputs, locator
from esn import methods as stream_methods
from experiments.report.__main__ import filled_pages
from experiments.runner.rows import find_rows
from experiments.runner.store import PUBLISHED, read_csv, row_files
from hrsn import examiner, pretraining
from hrsn import methods as pair_methods

PINNED = Path(__file__).with_name("pinned.json")
SMALLER = {
    "units": 50,
    "sentence_units": 16,
    "document_units": 8,
    "max_sentences": 12,
    "sentence_epochs": 1,
    "hash_bits": 12,
    "word_units": 16,
    "ridge": 1.0,
}
PAIR_ROWS = [row for row in find_rows() if row.table == "table1"]
STREAM_ROWS = [row for row in find_rows() if row.table == "sfgram-task2"]


def small_model(row, vectors_file, monkeypatch):
    paragraphs = [made_up_text(author, 200) for author in range(20)]
    sentences = [(made_up_text(a, 6), made_up_text(a + a % 2, 6, 1), a % 2 == 0) for a in range(20)]
    for module in (inputs, pretraining):
        monkeypatch.setattr(module, "paragraphs", lambda _: paragraphs)
    monkeypatch.setattr(pretraining, "sentence_pairs", lambda _: sentences)
    model = row.load({"vectors": vectors_file, "epochs": 1}).model
    names = {path: path.split("__")[-1] for path in model.get_params()}
    return model.set_params(
        **{path: SMALLER[name] for path, name in names.items() if name in SMALLER}
    )


def stored_and_loaded(model, module, path):
    save_model(model, "test", path)
    return load_model(path, "test", lazy_names("test", module.STORED_CLASSES))


def assert_pinned(row, scores):
    """A change here voids the row's published folds. Run them again, and then `PIN=1 make test`."""
    pinned = json.loads(PINNED.read_text())
    if os.environ.get("PIN"):
        pinned[row.target] = [float(f"{score:.4g}") for score in scores]
        PINNED.write_text(json.dumps(pinned, indent=1, sort_keys=True) + "\n")
    if row.target in pinned:  # a new script has nothing to keep to yet
        np.testing.assert_allclose(scores, pinned[row.target], atol=0.02 * np.ptp(scores) + 1e-3)


@pytest.mark.parametrize("row", PAIR_ROWS, ids=lambda row: row.name)
def test_pair_method(row, vectors_file, monkeypatch, tmp_path):
    model, (pairs, labels) = (
        small_model(row, vectors_file, monkeypatch),
        made_up_pairs(range(60, 70)),
    )
    with pytest.raises(NotFittedError):
        model.predict(pairs)
    with pytest.raises(ValueError, match="labels"):
        model.fit(pairs, labels[1:])
    settings = digest(model)
    assert model.fit(*made_up_pairs(range(60), words=300)) is model
    assert digest(model) == digest(clone(model)) == settings

    scores = model.decision_function(pairs)
    assert (model.predict(pairs) == (scores > 0)).all()
    assert (
        "vectors" in model.get_params() or scores[labels == 1].mean() > scores[labels == 0].mean()
    )
    np.testing.assert_allclose(model.decision_function(pairs[3:4]), scores[3:4], atol=1e-3)
    assert np.isfinite(model.decision_function([("", ""), ("a", "?")])).all()
    assert model.decision_function([]).shape == (0,)
    np.testing.assert_array_equal(
        stored_and_loaded(model, examiner, tmp_path / "m").decision_function(pairs), scores
    )
    assert_pinned(row, scores[:6])


@pytest.mark.parametrize("row", STREAM_ROWS, ids=lambda row: row.name)
def test_stream_method(row, vectors_file, monkeypatch, tmp_path):
    model = small_model(row, vectors_file, monkeypatch)
    texts, passages = zip(*(made_up_stream(number, 1200) for number in range(7)), strict=True)
    with pytest.raises(NotFittedError):
        model.decision_function(texts)
    assert model.fit([*texts[1:], made_up_text(9, 1200)], [*passages[1:], []]) is model

    trace, empty = model.decision_function([texts[0], ""])
    assert trace.scores.shape == (len(trace.ends), 1) and (np.diff(trace.ends) > 0).all()
    assert np.isfinite(empty.scores).all()
    if len(trace.ends) > 1:
        inside = step_labels(trace.ends, [Passage(*passages[0][0])], ["author"])
        assert trace.scores[inside].mean() > trace.scores[~inside].mean()
    (again,) = stored_and_loaded(model, locator, tmp_path / "m").decision_function(texts[:1])
    np.testing.assert_allclose(again.scores, trace.scores, atol=1e-3)
    assert_pinned(row, trace.at(np.linspace(1000, len(texts[0]), 6))[:, 0])


@pytest.mark.corpora
def test_published_folds_are_of_todays_corpus():
    published = {d for path in row_files(PUBLISHED, "table1") for d in read_csv(path).data_digest}
    assert published == {digest(load_pairs("table1"))}


def test_the_docs_show_the_published_figures():
    assert [
        page.name for page, text in filled_pages().items() if text != page.read_text("utf-8")
    ] == []


def test_help_and_the_papers_esn_leave_tensorflow_alone():
    check = (
        "import sys, hrsn.__main__, esn.__main__, hrsn.examiner, hrsn.training\n"
        "from experiments.runner.rows import load_row\n"
        "load_row('sfgram-task1-wv'), load_row('sfgram-task1-c3')\n"
        "from authorship.tokens import split_stream; split_stream('a b')\n"
        "assert 'tensorflow' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


def test_a_bidirectional_reservoir_gives_each_token_what_follows_it(vectors_file):
    network = esn.EchoStateNetwork(units=20, leak_rate=0.5)
    model = esn.DeepReservoirDetector(
        esn.WordInput(vectors_file), network, bidirectional=True, stride=2
    )
    _, (first, second) = model._states(["the of and to a", "in that and to a"])
    assert np.array_equal(first[1:, 20:], second[1:, 20:])
    assert not np.allclose(first[0, 20:], second[0, 20:]) and not np.allclose(
        first[1, :20], second[1, :20]
    )


@pytest.mark.parametrize("name", ["wv", "stacked"])
def test_a_loaded_model_builds_its_reservoirs_once(name, vectors_file, monkeypatch, tmp_path):
    (row,) = (row for row in STREAM_ROWS if row.name == name)
    text, passages = made_up_stream(0)
    fitted = small_model(row, vectors_file, monkeypatch).fit([text], [passages])
    model = stored_and_loaded(fitted, locator, tmp_path / "m")
    (first,) = model.decision_function([text])
    monkeypatch.delattr(np.linalg, "eigvals")
    np.testing.assert_array_equal(model.decision_function([text])[0].scores, first.scores)


def test_each_commands_methods_are_the_rows_models(vectors_file):
    for methods, rows in ((pair_methods, PAIR_ROWS), (stream_methods, STREAM_ROWS)):
        models = {row.name: row.load({"vectors": vectors_file}).model for row in rows}
        for name in methods.METHODS:
            assert digest(methods.new_method(name, vectors_file)) == digest(models[name]), name
