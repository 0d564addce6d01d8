"""`make esn-settings`: try the settings that the ESN paper leaves open, on the design folds."""

from pathlib import Path

import pandas as pd

from experiments.analyses._strided import StridedRun
from experiments.runner.rows import load_row
from experiments.runner.store import write_csv
from experiments.runner.summary import DESIGN_FOLDS

RIDGES = (0.0, 1.0, 100.0, 10000.0)
# spectral radius, input scaling, bias scaling, white-space tokens, OCR clean-up.
# The author's defaults come first.
CANDIDATES: dict[str, list[tuple[float, float, float, bool | None, bool]]] = {
    "wv": [
        (1.0, 0.5, 0.0, True, False),
        (1.0, 0.5, 0.0, False, False),
        (0.5, 3.0, 3.0, True, False),
        (1.0, 0.05, 0.0, False, False),
        (1.1, 0.2, 0.2, False, False),
        (1.0, 0.05, 0.0, False, True),
    ],
    "c3": [
        (1.0, 0.5, 0.0, None, False),
        (1.0, 2.0, 2.0, None, False),
        (1.0, 0.1, 0.0, None, False),
        (1.0, 0.5, 0.0, None, True),
    ],
}


def run(results: Path) -> pd.DataFrame:
    tables = []
    for row, candidates in CANDIDATES.items():
        experiment = load_row(f"sfgram-task1-{row}")
        corpus, model = experiment.load(), experiment.model
        for radius, scaling, bias, white_space, clean_ocr in candidates:
            settings = {"spectral_radius": radius, "input_scaling": scaling, "bias_scaling": bias}
            model.network.set_params(**settings)
            if white_space is not None:
                model.inputs.set_params(white_space=white_space)
            scores = StridedRun(model, corpus.texts, clean_ocr).f1(corpus, RIDGES, DESIGN_FOLDS)
            tables.append(
                pd.DataFrame(
                    {
                        "row": row,
                        **settings,
                        "white_space": white_space,
                        "clean_ocr": clean_ocr,
                        **scores,
                    }
                )
            )
    table = pd.concat(tables)
    write_csv(table, results / "esn-settings.csv")
    ranked = table.assign(mean_f1=(table.task1_f1 + table.task2_f1) / 2).sort_values(
        "mean_f1", ascending=False
    )
    return ranked.groupby("row").head(3)
