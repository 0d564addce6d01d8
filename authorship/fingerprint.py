"""Digests of values and of code, which decide when stored work is stale."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("authorship", "hrsn", "esn", "experiments")


def digest(*values: Any) -> str:
    """A short, stable hash of nested containers, arrays, estimators' settings and scalars."""
    sha = hashlib.sha256()
    for part in _parts(values):
        sha.update(len(part).to_bytes(8, "little"))
        sha.update(part)
    return sha.hexdigest()[:16]


def _parts(value: Any) -> Iterator[bytes]:
    if isinstance(value, np.ndarray):
        yield f"{value.dtype}{value.shape}".encode()
        yield value.tobytes()
    elif isinstance(value, str):
        yield b"s" + value.encode(errors="surrogatepass")
    elif isinstance(value, dict):
        yield from _parts(sorted(value.items()))
    elif isinstance(value, list | tuple):
        yield f"[{len(value)}".encode()
        for item in value:
            yield from _parts(item)
    elif hasattr(value, "get_params"):
        yield from _parts((type(value).__name__, value.get_params(deep=False)))
    else:
        yield repr(value).encode()


def code_digest(path: str | Path) -> str:
    """Hash a source file and all the project's code that it imports, at any depth.

    Comments, docstrings and layout do not count. Nothing is imported, so this is quick.
    """
    codes: dict[Path, str] = {}
    waiting = [Path(path).resolve()]
    while waiting:
        if (file := waiting.pop()) not in codes:
            codes[file], imported = _parse(file.read_text(encoding="utf-8"))
            waiting += imported
    return digest(sorted(codes.values()))


def class_digest(model: Any) -> str:
    """Hash the code of an estimator and of its parts, even if a row's script defines them."""
    parts = [
        model,
        *(value for value in model.get_params().values() if hasattr(value, "get_params")),
    ]
    methods = [m for part in parts for kind in type(part).__mro__ for m in vars(kind).values()]
    files = {Path(m.__code__.co_filename) for m in methods if hasattr(m, "__code__")}
    return digest(sorted(code_digest(f) for f in files if f.is_file() and "sklearn" not in f.parts))


@cache
def _parse(source: str) -> tuple[str, tuple[Path, ...]]:
    tree = ast.parse(source)
    modules: list[str] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node) is not None :]
    ours = [ROOT.joinpath(*m.split(".")) for m in modules if m.split(".")[0] in PACKAGES]
    files = [file for stem in ours for file in (stem.with_suffix(".py"), stem / "__init__.py")]
    return digest(ast.unparse(tree)), tuple(file for file in files if file.is_file())
