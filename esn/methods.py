"""The stream methods that `--method` offers: the models of the SFGram tables' rows."""

from typing import Any

import esn
from authorship.errors import InputError

METHODS = ("best", "wv", "bidirectional", "stacked", "lstm", "gru", "c3", "svr", "true")


def new_method(name: str, vectors: str | None = None) -> Any:
    match name:
        case "best":
            return esn.StyleDetector()
        case "wv":
            network = esn.EchoStateNetwork(leak_rate=0.01, input_scaling=0.05, ridge=0.0)
            return esn.ReservoirDetector(_words(vectors), network)
        case "bidirectional" | "stacked":
            upper = esn.EchoStateNetwork(leak_rate=0.05, input_scaling=1.0)
            extra = {"upper": upper} if name == "stacked" else {"bidirectional": True}
            return esn.DeepReservoirDetector(
                _words(vectors), esn.EchoStateNetwork(ridge=100.0), **extra
            )
        case "lstm" | "gru":
            return esn.RecurrentDetector(_words(vectors), cell=name)
        case "c3":
            return esn.ReservoirDetector(esn.TrigramInput(), esn.EchoStateNetwork(leak_rate=0.001))
        case "svr":
            return esn.TrigramSVR()
        case "true":
            return esn.AlwaysYes()
    raise InputError(f"no method is named {name}; choose from {', '.join(METHODS)}")


def _words(vectors: str | None) -> Any:
    from authorship.vectors import check_vectors

    return esn.WordInput(check_vectors(vectors), white_space=False)
