"""What the two commands share: one-line errors, and outputs that destroy nothing."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from authorship.errors import InputError


def new_app(purpose: str) -> typer.Typer:
    return typer.Typer(
        help=purpose,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )


def run_app(app: typer.Typer) -> None:
    os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        app()
    except InputError as error:
        sys.exit(f"error: {' '.join(str(error).split())}")
    except OSError as error:
        sys.exit(f"error: {error.filename or 'output'}: {(error.strerror or str(error)).lower()}")


@contextmanager
def about(source: object) -> Iterator[None]:
    """Name the files behind an error from code that sees only their texts."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{source}: {error}" if source else str(error)) from error


def check_output(path: Path | None, inputs: Iterable[Path | None]) -> None:
    """Fail before the work, not after it."""
    if path is None:
        return
    if path.is_dir():
        raise InputError(f"{path}: a folder; the output needs a file name")
    if path.exists() and any(own and own.exists() and path.samefile(own) for own in inputs):
        raise InputError(f"{path}: it is an input too; choose another name for the output")
    if not os.access(next(folder for folder in path.resolve().parents if folder.exists()), os.W_OK):
        raise InputError(f"{path}: its folder cannot be written to")


def note(message: str) -> None:
    print(message, file=sys.stderr)
