"""`make other-languages`: what `hrsn train` makes of PAN 2013's Greek and Spanish."""

from pathlib import Path

import pandas as pd

from authorship.corpora.pan import read_set
from authorship.folds import assign_by_shared_texts
from experiments.analyses.model_evaluation import error_rates, judge
from experiments.runner.store import write_csv
from hrsn.examiner import Examiner
from hrsn.training import PARTS, train


def run(results: Path) -> pd.DataFrame:
    lines = []
    for language in ("greek", "spanish"):
        known, tested = (read_set(name, language) for name in ("pan13-train", "pan13-test"))
        models = {
            "english": Examiner.load(),
            "trained": train(assign_by_shared_texts(known, PARTS)),
        }
        for name, examiner in models.items():
            line = {
                "language": language,
                "model": name,
                "training_problems": len(known) * (name == "trained"),
            }
            lines.append(line | error_rates(judge(examiner, tested)))
    table = pd.DataFrame(lines)
    write_csv(table, results / "other-languages.csv")
    return table
