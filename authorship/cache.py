"""Stages that are computed once, and again when their code or inputs change."""

import inspect
import io
import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from joblib import Parallel, delayed
from tqdm import tqdm

from authorship.fingerprint import code_digest, digest
from authorship.storage import atomic_path, data_folder

type Arrays = dict[str, np.ndarray]
WORTH_PROCESSES = 4_000_000  # characters; below this, starting workers costs more than it saves


def stage_path(name: str, code: Any, key: Any, suffix: str) -> Path:
    """A file in the cache, named for the source file of `code` and for `key`."""
    folder = data_folder() / "cache"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{name}-{digest(code_digest(inspect.getfile(code)), key)}{suffix}"


def cached_arrays(path: Path, compute: Callable[[], Arrays]) -> Arrays:
    """Read `path`, computing it first if need be. Jobs that ask together compute it once."""
    with FileLock(f"{path}.lock"):
        if not path.exists():
            arrays: dict[str, Any] = compute()
            with atomic_path(path) as scratch:
                np.savez(scratch, **arrays)
    with np.load(path) as stored:
        return dict(stored)


def map_texts(function: Callable[[Any], np.ndarray], items: Sequence[Any]) -> list[np.ndarray]:
    """Apply `function` to texts, or tuples of texts, on all cores.

    Results reach the disk only where `AUTHORSHIP_CACHE_TEXTS` is set, as the experiments set
    it: a user's own texts leave no trace.
    """
    if not os.environ.get("AUTHORSHIP_CACHE_TEXTS"):
        return _map_in_parallel(function, items)
    path = stage_path(function.__name__, function, None, ".sqlite")
    keys = [digest(item) for item in items]
    with FileLock(f"{path}.lock"), closing(sqlite3.connect(path)) as store:
        store.execute("CREATE TABLE IF NOT EXISTS results (key TEXT PRIMARY KEY, value BLOB)")
        stored = {key for (key,) in store.execute("SELECT key FROM results")}
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in stored}
        computed = _map_in_parallel(function, list(missing.values()))
        with store:
            rows = zip(missing, map(_to_bytes, computed), strict=True)
            store.executemany("INSERT INTO results VALUES (?, ?)", rows)
        query = "SELECT value FROM results WHERE key = ?"
        found = {
            key: np.load(io.BytesIO(store.execute(query, (key,)).fetchone()[0]))
            for key in set(keys)
        }
    return [found[key] for key in keys]


def _map_in_parallel(function: Callable[[Any], np.ndarray], items: Sequence[Any]) -> list[Any]:
    size = sum(len(item) if isinstance(item, str) else sum(map(len, item)) for item in items)
    if size < WORTH_PROCESSES:
        return [function(item) for item in items]
    workers = Parallel(n_jobs=-1, backend="loky", return_as="generator", idle_worker_timeout=10)
    results = workers(delayed(function)(item) for item in items)
    return list(tqdm(results, desc=function.__name__, total=len(items), mininterval=1))


def _to_bytes(array: np.ndarray) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array)
    return buffer.getvalue()
