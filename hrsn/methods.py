"""The pair methods that `--method` offers, named like the rows of Table 1."""

from typing import Any

import hrsn
from authorship.errors import InputError

METHODS: dict[str, tuple[str, dict[str, Any]]] = {
    "best": ("StyleVerifier", {}),
    "ngram": ("CohortVerifier", {}),
    "pan-baseline": ("CosineVerifier", {}),
    "baseline": ("HalvaniVerifier", {}),
    "hrsn": ("SiameseVerifier", {}),
    "hrsn-aug": ("SiameseVerifier", {"augment": True}),
    "hrsn-pretrain": ("SiameseVerifier", {"augment": True}),
    "hrsn-plus": ("PoolingVerifier", {}),
}
LARGE_CORPUS = 1000  # problems; below it, `best` has too little to learn from


def default_method(problems: int) -> str:
    return "best" if problems >= LARGE_CORPUS else "ngram"


def new_method(name: str, vectors: str | None = None, epochs: int | None = None) -> Any:
    if name not in METHODS:
        raise InputError(f"no method is named {name}; choose from {', '.join(METHODS)}")
    kind, settings = METHODS[name]
    if name.startswith("hrsn"):
        from authorship.vectors import check_vectors

        settings = {
            **settings,
            "vectors": check_vectors(vectors),
            **({"epochs": epochs} if epochs else {}),
        }
    if name == "hrsn-pretrain":
        settings = {**settings, "pretraining": hrsn.Pretraining()}
    return getattr(hrsn, kind)(**settings)
