"""`make model-evaluation`: the shipped model's error rates, through the code that users run."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from authorship.problems import Instance
from experiments.analyses import _english_data as data
from experiments.runner.store import write_csv
from hrsn.examiner import Examiner
from hrsn.pan_measures import cllr, pan_measures
from hrsn.verdict import DECISIVE, Verdict

LENGTHS = [(60, 60), (150, 150), (400, 400), data.TEST_WORDS]
CONFIDENT = 0.95
BINS = [0, 0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95, 0.99, 1]


def judge(examiner: Examiner, instances: list[Instance]) -> pd.DataFrame:
    return tabulate(instances, examiner.verify_all(i.problem for i in instances))


def judge_with_reference(examiner: Examiner, instances: list[Instance]) -> pd.DataFrame:
    """Every other author of the test set is the reference."""
    texts = {i.authors[0]: i.problem.known_text for i in instances}
    verdicts = [
        examiner.verify(*i.problem, [text for name, text in texts.items() if name not in i.authors])
        for i in instances
    ]
    return tabulate(instances, verdicts)


def tabulate(instances: list[Instance], verdicts: list[Verdict]) -> pd.DataFrame:
    columns = [
        (i.same, v.probability, v.log_ratio, bool(v.objection))
        for i, v in zip(instances, verdicts, strict=True)
    ]
    return pd.DataFrame(columns, columns=["same", "probability", "log_ratio", "refused"])


def error_rates(answers: pd.DataFrame) -> dict[str, Any]:
    same, probability = answers.same.to_numpy(), answers.probability.to_numpy()
    certainty, wrong = np.maximum(probability, 1 - probability), (probability > 0.5) != same
    return {
        "pairs": len(same),
        "refused": int(answers.refused.sum()),
        **pan_measures(same, probability),
        "cllr": cllr(same, answers.log_ratio.to_numpy()),
        "verdicts": int((certainty >= DECISIVE).sum()),
        "verdicts_wrong": int(wrong[certainty >= DECISIVE].sum()),
        "confident": int((certainty >= CONFIDENT).sum()),
        "confident_wrong": int(wrong[certainty >= CONFIDENT].sum()),
    }


def run(results: Path) -> pd.DataFrame:
    examiner, sets, cells = Examiner.load(), data.test_sets(), []
    for genre, instances in sets.items():
        is_pan = genre in data.PAN_TESTS
        for known, unknown in LENGTHS[:2] if is_pan else LENGTHS:
            cells += [
                (genre, f"{known}+{unknown}", data.crop(i, (known, unknown))) for i in instances
            ]
        cells += [(genre, "whole", i) for i in instances if is_pan]
    genres, words, instances = map(list, zip(*cells, strict=True))
    answers = judge(examiner, instances).assign(genre=genres, words=words)
    helped = [
        judge_with_reference(examiner, [data.crop(i, data.TEST_WORDS) for i in sets[genre]]).assign(
            genre=genre, words="2000+800, reference"
        )
        for genre in ("news", "speeches")
    ]
    grouped = pd.concat([answers, *helped]).groupby(["genre", "words"], sort=False)
    table = pd.DataFrame(
        {"genre": genre, "words": size, **error_rates(own)} for (genre, size), own in grouped
    )
    write_csv(table, results / "model-evaluation.csv")

    judged = answers[~answers.refused]
    bins = judged.groupby(
        ["genre", pd.cut(judged.probability, BINS, labels=False).rename("bin")], sort=True
    )
    reliability = bins.agg(
        stated=("probability", "mean"), observed=("same", "mean"), pairs=("same", "size")
    )
    write_csv(reliability.reset_index(), results / "model-reliability.csv")
    return table
