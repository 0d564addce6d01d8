"""What a result depends on, and where it came from."""

import ast
import subprocess
from importlib.metadata import distributions
from itertools import islice
from pathlib import Path
from typing import Any

from authorship.fingerprint import code_digest, digest
from experiments import ROOT

LIBRARIES = ("numpy", "scipy", "scikit-learn", "numba", "spacy", "textacy", "tensorflow", "keras")
DATA_FILES = (ROOT / "authorship/corpora/sources.json", ROOT / "data/sfgram-corrections.csv")


def fingerprint(script: Path, overrides: dict[str, Any]) -> str:
    """Changes with the script, the code that it imports, the overrides and the data.

    It reads no corpus and imports nothing, so a finished table prints at once.
    """
    nodes = ast.walk(ast.parse(script.read_text(encoding="utf-8")))
    settings = [node.value for node in nodes if isinstance(node, ast.keyword)]
    named = [
        *(node.value for node in settings if isinstance(node, ast.Constant)),
        *overrides.values(),
    ]
    paths = [_file_states(Path(name)) for name in named if isinstance(name, str) and name]
    data = [
        path.read_bytes() for path in DATA_FILES[: 1 if script.name.startswith("table1") else 2]
    ]
    return digest(code_digest(script), overrides, data, paths)


def _file_states(path: Path) -> list[tuple[str, int, int]]:
    """For a setting that names a file or folder of the user's; else nothing."""
    files = [file for file in (path, *sorted(path.rglob("*"))) if file.is_file()]
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def origin() -> dict[str, str]:
    describe = [
        "git",
        "-C",
        str(ROOT),
        "describe",
        "--always",
        "--dirty",
        "--abbrev=10",
        "--exclude=*",
    ]
    try:
        commit = subprocess.run(
            describe, capture_output=True, text=True, check=False
        ).stdout.strip()
    except FileNotFoundError:
        commit = ""
    installed = (found for name in LIBRARIES for found in islice(distributions(name=name), 1))
    versions = " ".join(f"{found.name.lower()}={found.version}" for found in installed)
    return {"commit": commit or "unknown", "versions": versions}
