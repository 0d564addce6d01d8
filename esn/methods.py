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

            words = esn.WordInput(check_vectors(vectors), white_space=False)
            network = esn.EchoStateNetwork(leak_rate=0.01, input_scaling=0.05, ridge=0.0)
            return esn.ReservoirDetector(words, network)
        case "c3":
            return esn.ReservoirDetector(esn.TrigramInput(), esn.EchoStateNetwork(leak_rate=0.001))
        case "svr":
            return esn.TrigramSVR()
        case "true":
            return esn.AlwaysYes()
    raise InputError(f"no method is named {name}; choose from {', '.join(METHODS)}")
