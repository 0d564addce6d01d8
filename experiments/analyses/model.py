"""`make model`: rebuild the English model that ships in the package."""

from pathlib import Path

import pandas as pd

from authorship.problems import problems_and_labels
from experiments.analyses import _english_data as data
from experiments.runner.store import write_csv
from hrsn.examiner import SHIPPED, Examiner
from hrsn.interface import distinct_texts
from hrsn.preparation import prepare
from hrsn.scope import Scope
from hrsn.style_verifier import StyleVerifier

ABOUT = (
    "The shipped model knows English blogs, news, essays, fiction "
    "and speeches, and is for non-commercial research."
)


def run(results: Path) -> pd.DataFrame:
    background = data.background()
    calibration = [i._replace(problem=prepare(i.problem)) for i in data.calibration()]
    method = StyleVerifier(min_users=5, calibration_share=0.0, penalty=15.0)
    method.fit(*problems_and_labels(background), problems_and_labels(calibration))
    scope = Scope.fit(distinct_texts(i.problem for i in calibration))
    Examiner(method, scope, slope=1.0, intercept=0.0, max_ratio=1000, about=ABOUT).save(SHIPPED)
    sources = pd.Series([i.source for i in (*background, *calibration)], name="source")
    table = sources.value_counts().rename("pairs").reset_index()
    write_csv(table, results / "model-training.csv")
    return table
