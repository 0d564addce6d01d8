import numpy as np
import pandas as pd
import pytest

from experiments.analyses.table1_questions import answers, by_source, by_split, differences
from experiments.publish import publish
from experiments.report.figures import distances, learning_curves
from experiments.runner.store import read_csv, read_details, write_csv


def finish_fold(results, row, fold, code, wrong=0, settings="margins=(1.0, 3.0)"):
    measures = dict.fromkeys(["precision", "recall", "f1", "accuracy", "auc"], 1 - wrong / 100)
    about = {"instances": 100, "corpus": "table1", "split": "disjoint", "data_digest": "d"}
    line = {
        "row": row,
        "fold": fold,
        **measures,
        **about,
        "settings": settings,
        "fingerprint": code,
    }
    scores = {
        "id": [f"{fold}-{n}" for n in range(100)],
        "source": "blogs",
        "same": 1,
        "score": np.arange(100) / 100 - wrong / 100 + 0.005,
    }
    history = {"epoch": [1, 2], "loss": 0.5, "development_auc": 0.7, "development_accuracy": 0.6}
    write_csv(pd.DataFrame([line]), results / "table1" / f"{row}.csv")
    for name, detail in (("scores", scores), ("history", history)):
        write_csv(pd.DataFrame(detail), results / "table1" / row / code / f"{name}-{fold}.csv")


def test_published_folds_stay_until_their_settings_change(tmp_path):
    results, published = tmp_path / "results", tmp_path / "published"
    for fold, code in enumerate(("before", "refactored")):
        finish_fold(results, "hrsn", fold, code)
        publish(results, published)
    assert read_csv(published / "table1.csv")[["folds", "paper_accuracy"]].to_numpy().tolist() == [
        [2, 0.832]
    ]
    assert len(read_details(published, "table1", "hrsn", "scores")) == 200
    assert len(learning_curves(published, ["hrsn"]).axes[0].lines) == 2
    assert [line.get_xdata()[0] for line in distances(published, ["hrsn"]).axes[0].lines] == [
        1,
        3,
        2,
    ]

    finish_fold(results, "hrsn", 1, "edited", settings="other")
    publish(results, published)
    assert read_csv(published / "table1.csv").folds[0] == 1
    assert {path.parent.name for path in published.glob("table1/hrsn/*/*")} == {"edited"}


def test_paired_differences_have_the_binomial_interval(tmp_path):
    finish_fold(tmp_path, "baseline", 0, "a", wrong=30)
    finish_fold(tmp_path, "best", 0, "b", wrong=10)
    table = answers(tmp_path)
    assert by_source(table).query("source == 'all'").accuracy.tolist() == [0.7, 0.9]
    assert differences(table).loc[0, ["difference", "low", "high"]].tolist() == pytest.approx(
        [0.2, 0.12, 0.28], abs=0.015
    )


def test_the_splits_are_compared_on_the_instances_that_both_tested(tmp_path):
    finish_fold(tmp_path, "hrsn", 0, "a", wrong=30)
    assert by_split(tmp_path).empty
    finish_fold(tmp_path / "variants" / "split-random", "hrsn", 0, "b", wrong=10)
    line = by_split(tmp_path).query("source == 'all'").iloc[0]
    assert (line.instances, line.disjoint, line.random) == (100, 0.7, 0.9)
    assert line.low < line.difference == pytest.approx(0.2) and line.high > 0.2
