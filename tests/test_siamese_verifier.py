import numpy as np
import pytest
from conftest import made_up_pairs, made_up_text

from authorship import keras_training
from authorship.problems import Problem
from authorship.vectors import UNKNOWN, load_vectors
from hrsn import Pretraining, SiameseVerifier, pretraining
from hrsn.documents import EncodedProblems


@pytest.fixture
def small(vectors_file):
    settings = {
        "sentence_units": 16,
        "document_units": 8,
        "max_words": 10,
        "max_sentences": 20,
        "batch_size": 7,
    }
    return lambda **more: SiameseVerifier(vectors_file, **settings, **more)


def test_an_interrupted_fit_resumes_exactly_and_keeps_the_best_epoch(small, tmp_path, monkeypatch):
    train, development = made_up_pairs(range(12)), made_up_pairs(range(12, 20))
    whole = small(epochs=3, augment=True).fit(*train, development)
    checkpoint = str(tmp_path / "checkpoint.npz")
    first = small(epochs=1, augment=True, checkpoint=checkpoint).fit(*train, development)
    resumed = small(epochs=3, augment=True, checkpoint=checkpoint).fit(*train, development)
    assert resumed.history_[0] == first.history_[0]  # its seconds too: it did not run again
    assert [h["loss"] for h in resumed.history_] == [h["loss"] for h in whole.history_]
    np.testing.assert_array_equal(
        resumed.decision_function(train[0]), whole.decision_function(train[0])
    )
    assert whole.score(*development) == max(h["development_accuracy"] for h in whole.history_)


def test_training_learns_and_traces_each_function_once(small, monkeypatch):
    calls, call = [], keras_training.keras.layers.Layer.__call__

    def counted(layer, *arguments, **settings):
        calls.append(type(layer).__name__)
        return call(layer, *arguments, **settings)

    monkeypatch.setattr(keras_training.keras.layers.Layer, "__call__", counted)
    counts = []
    for epochs, authors in ((1, 7), (12, 60)):
        calls.clear()
        fitted = small(epochs=epochs, init_range=0.3).fit(*made_up_pairs(range(authors)))
        fitted.predict(made_up_pairs(range(authors // 2))[0])
        counts.append(calls.count("HierarchicalEncoder"))
    assert 0 < counts[0] == counts[1]
    assert fitted.history_[-1]["loss"] < 0.7 * fitted.history_[0]["loss"]


def test_no_epoch_has_an_autotuner_to_wait_for(small, monkeypatch):
    fed, fit = [], keras_training.keras.Model.fit

    def recorded(model, data, **settings):
        fed.append(data)
        return fit(model, data, **settings)

    monkeypatch.setattr(keras_training.keras.Model, "fit", recorded)
    small(epochs=2).fit(*made_up_pairs(range(7)))
    assert [data.options().autotune.enabled for data in fed] == [False, False]


def test_augmentation_reorders_the_known_documents_before_the_cut(vectors_file):
    problem = Problem(("the of. and.", "to zzz a in that. it."), "is.")
    encoded, rng = (
        EncodedProblems([problem], load_vectors(vectors_file), 3, 2),
        np.random.default_rng(0),
    )
    known, unknown = encoded.batch([0])
    assert (known > 0).sum(axis=2).tolist() == [[3, 2]] and (unknown > 0).sum(axis=2).tolist() == [
        [2, 0]
    ]
    assert {encoded.batch([0], rng)[0][0, 0, 1] for _ in range(20)} == {known[0, 0, 1], UNKNOWN}


def test_pretraining_trains_one_level_in_each_stage_and_only_once(small, monkeypatch):
    pairs = [(made_up_text(a, 6), made_up_text(a + a % 2, 6, 1), a % 2 == 0) for a in range(20)]
    monkeypatch.setattr(pretraining, "sentence_pairs", lambda _: pairs)
    monkeypatch.setattr(
        pretraining, "paragraphs", lambda _: [made_up_text(a, 60) for a in range(20)]
    )
    start = [variable.numpy() for variable in small().new_encoder().trainable_variables]
    words, both = (
        Pretraining(sentence_epochs=1, paragraph_epochs=n).weights(small()) for n in (0, 1)
    )
    assert list(map(np.array_equal, start, words, strict=True)) == [False] * 3 + [True] * 3
    assert list(map(np.array_equal, words, both, strict=True)) == [True] * 3 + [False] * 3
    monkeypatch.delattr(pretraining, "sentence_pairs")
    again = Pretraining(sentence_epochs=1).weights(small(augment=True, epochs=5))
    assert all(map(np.array_equal, again, both, strict=True))
