"""What a row's script defines, and what one fold of it returns."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

import pandas as pd
from sklearn.base import clone

MODEL_VARIABLES = ("seed", "epochs", "vectors")


class FoldResult(NamedTuple):
    lines: list[dict[str, Any]]  # for the row's CSV: one line, or one per author
    details: dict[str, pd.DataFrame]  # saved beside it, for analyses that need no training


@dataclass(kw_only=True)
class Experiment:
    model: Any
    corpus: str
    folds: int
    split: str = "disjoint"

    def run_fold(self, fold: int, folder: Path) -> FoldResult:
        """`folder` is for what lets an interrupted fold resume."""
        raise NotImplementedError

    def overridden(self, overrides: dict[str, Any]) -> Self:
        """A copy with make's variables applied, wherever the experiment or its model has them."""
        model = clone(self.model)
        for path, value in model.get_params().items():
            name = path.rsplit("__", 1)[-1]
            if name in MODEL_VARIABLES and name in overrides and value is not None:
                model.set_params(**{path: overrides[name]})
            elif name.endswith("_corpus") and overrides.get("corpus") == "demo":
                model.set_params(**{path: "demo"})
        own = {f.name: overrides[f.name] for f in fields(self) if f.name in overrides}
        return replace(self, model=model, **own)

    def describe(self) -> dict[str, Any]:
        """The columns that say how a figure came about."""
        settings = {
            path: type(value).__name__ if hasattr(value, "get_params") else value
            for path, value in self.model.get_params().items()
            if value is not None
        }
        seed = next((v for path, v in settings.items() if path.split("__")[-1] == "seed"), "")
        own = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "model"}
        own["of_folds"] = own.pop("folds")
        listed = " ".join(f"{path}={value!r}" for path, value in settings.items())
        return {**own, "seed": seed, "model": type(self.model).__name__, "settings": listed}
