"""The stream methods that `--method` offers, named like the rows of the SFGram tables."""

from typing import Any

import esn
from authorship.errors import InputError

METHODS = ("best", "wv", "c3", "svr", "true")


def new_method(name: str, vectors: str | None = None) -> Any:
    match name:
        case "best":
            return esn.StyleDetector()
        case "wv":
            from authorship.vectors import check_vectors

            return esn.ReservoirDetector(
                esn.WordInput(check_vectors(vectors)), esn.EchoStateNetwork(leak_rate=0.01)
            )
        case "c3":
            return esn.ReservoirDetector(esn.TrigramInput(), esn.EchoStateNetwork(leak_rate=0.001))
        case "svr":
            return esn.TrigramSVR()
        case "true":
            return esn.AlwaysYes()
    raise InputError(f"no method is named {name}; choose from {', '.join(METHODS)}")
