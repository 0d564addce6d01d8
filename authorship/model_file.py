"""Models on disk: a zip of NumPy arrays, and one JSON entry that says how they fit together.

There is no pickle. Loading builds only the classes that the caller lists, by the names it gives
them, so a file cannot run code and a class can move without breaking stored models.
"""

import dataclasses
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse

from authorship import __version__
from authorship.errors import InputError
from authorship.storage import atomic_path

FORMAT = 1


def save_model(model: Any, kind: str, path: str | Path) -> None:
    """`kind` is the command that reads the model: "hrsn" or "esn"."""
    arrays: dict[str, Any] = {}
    header = {
        "format": FORMAT,
        "kind": kind,
        "written_by": __version__,
        "model": _encode(model, arrays),
    }
    with atomic_path(Path(path)) as scratch, scratch.open("wb") as file:
        np.savez_compressed(
            file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays
        )


def load_model(path: str | Path, kind: str, find_class: Callable[[str], Any]) -> Any:
    if not Path(path).is_file():
        raise InputError(f"{path}: no such model file")
    try:
        with np.load(path, allow_pickle=False) as arrays:
            header = json.loads(arrays["header"].tobytes())
            if header["format"] > FORMAT:
                raise InputError(
                    f"{path}: a model from a newer release "
                    f"({header['written_by']}); upgrade to read it"
                )
            if header["kind"] != kind:
                raise InputError(
                    f"{path}: a model for the {header['kind']} command, not for {kind}"
                )
            return _decode(header["model"], arrays, find_class)
    except InputError, PermissionError:
        raise
    except Exception as error:  # damage can surface anywhere in zip, JSON or NumPy
        raise InputError(f"{path}: not a model file, or a damaged one") from error


def _encode(value: Any, arrays: dict[str, Any]) -> Any:
    def each(named: dict[str, Any]) -> dict[str, Any]:
        return {name: _encode(own, arrays) for name, own in named.items()}

    if isinstance(value, np.ndarray):
        arrays[name := f"array{len(arrays)}"] = value
        return {"array": name}
    if isinstance(value, scipy.sparse.csc_array):
        return {"sparse": _encode(((value.data, value.indices, value.indptr), value.shape), arrays)}
    if isinstance(value, tuple):
        return {"tuple": _encode(list(value), arrays)}
    if isinstance(value, list):
        return [_encode(item, arrays) for item in value]
    if isinstance(value, dict):
        return {"dict": each(value)}
    if dataclasses.is_dataclass(value):
        settings = {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return {"class": type(value).__name__, "settings": each(settings), "learnt": {}}
    if hasattr(value, "get_params"):
        learnt = {name: own for name, own in vars(value).items() if name.endswith("_")}
        return {
            "class": type(value).__name__,
            "settings": each(value.get_params(deep=False)),
            "learnt": each(learnt),
        }
    return value.item() if isinstance(value, np.generic) else value


def _decode(value: Any, arrays: Any, find_class: Callable[[str], Any]) -> Any:
    def decode(own: Any) -> Any:
        return _decode(own, arrays, find_class)

    def each(named: dict[str, Any]) -> dict[str, Any]:
        return {name: decode(own) for name, own in named.items()}

    match value:
        case {"array": name}:
            return arrays[name]
        case {"sparse": arguments}:
            matrix = scipy.sparse.csc_array(*decode(arguments))
            matrix.check_format()
            return matrix
        case {"tuple": items}:
            return tuple(decode(items))
        case {"dict": named}:
            return each(named)
        case {"class": name, "settings": settings, "learnt": learnt}:
            built = find_class(name)(**each(settings))
            vars(built).update({key: own for key, own in each(learnt).items() if key.endswith("_")})
            return built
        case list():
            return [decode(item) for item in value]
    return value
