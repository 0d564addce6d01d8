"""`make model`: rebuild the English model that ships in the package."""

from pathlib import Path

import numpy as np
import pandas as pd

from authorship.problems import problems_and_labels
from experiments.analyses import _english_data as data
from experiments.runner.store import write_csv
from hrsn.batching import distinct_texts
from hrsn.examiner import SHIPPED, Examiner
from hrsn.interface import Labelled
from hrsn.preparation import prepare
from hrsn.scope import Scope
from hrsn.style_model import StyleModel
from hrsn.style_verifier import StyleVerifier
from hrsn.tempering import Tempering, best_factor

ABOUT = (
    "The shipped model is calibrated mainly on English blogs, and is for non-commercial research."
)


FAMILIAR = ("blogs", "news")


def run(results: Path) -> pd.DataFrame:
    background = data.background()
    calibration = [i._replace(problem=prepare(i.problem)) for i in data.calibration()]
    method = StyleVerifier(min_users=5, calibration_share=0.0, penalty=15.0)
    style, _ = method.learn_measures(Labelled(*problems_and_labels(background)))
    problems, same = problems_and_labels(calibration)
    measures, coordinates = style.measure(problems)

    # A network that has not met a part shows how far to trust it on new authors, or a new genre.
    parts, unseen = np.array([i.part for i in calibration]), np.zeros(len(same))
    for held in (parts == part for part in set(parts)):
        unseen[held] = method.fit_fusion(measures[~held], same[~held]).log_ratios(measures[held])
    genres = np.array([_genre(i.source) for i in calibration])
    factors = {
        genre: best_factor(unseen[genres == genre], same[genres == genre]) for genre in set(genres)
    }
    more = [i for i in background if i.same and i.source not in FAMILIAR]
    cropped = [i.problem for i in data.random_crops(more, 4, np.random.default_rng(4))]
    examples = np.concatenate([coordinates, style.measure(cropped)[1]])
    labels = np.repeat([*genres, *["other"] * len(cropped)], 2)
    tempering = Tempering.fit(
        examples.reshape(len(labels), -1), labels, factors, doubt={"other": 3}
    )

    scope = Scope.fit(distinct_texts(problems))
    model = StyleModel(style, method.fit_fusion(measures, same), tempering)
    Examiner(model, scope, slope=1.0, intercept=0.0, max_ratio=1000, about=ABOUT).save(SHIPPED)
    roles = [("background", i.source, np.nan) for i in background]
    roles += [("calibration", i.source, factors[_genre(i.source)]) for i in calibration]
    table = pd.DataFrame(roles, columns=["role", "source", "factor"]).groupby(
        ["role", "source"], as_index=False
    )
    summary = table.agg(pairs=("factor", "size"), factor=("factor", "first"))
    write_csv(summary, results / "model-training.csv")
    return summary


def _genre(source: str) -> str:
    return source if source in FAMILIAR else "other"
