"""Where downloads live, and writes that never leave half a file."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def data_folder() -> Path:
    """The home of corpora and caches: `AUTHORSHIP_DATA`, else `~/.cache/authorship`."""
    return Path(os.environ.get("AUTHORSHIP_DATA") or Path.home() / ".cache" / "authorship")


@contextmanager
def atomic_path(path: Path) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex[:12]}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)
