"""Tables of texts, as CSV or JSON lines."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from authorship.errors import InputError
from authorship.reading import read_plain

type Record = dict[str, Any]
TITLE_LINES = 10  # the most lines that may stand above a header


def read_records(path: Path, *layouts: Sequence[str]) -> Iterator[tuple[str, Record]]:
    """Each record's place, for messages, and its fields by lower-case name.

    Every record has all the fields of one of `layouts`.
    """
    text = read_plain(path, max_mb=4000)
    is_json = path.suffix.lower() == ".jsonl" or text.lstrip().startswith("{")
    for line, record in _json_lines(path, text) if is_json else _csv_rows(path, text, layouts):
        if not any(record.keys() >= set(layout) for layout in layouts):
            raise InputError(f"{path}, line {line}: expected {_describe(layouts)}")
        yield f"{path}, line {line}", record


def _json_lines(path: Path, text: str) -> Iterator[tuple[int, Record]]:
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if line.strip():
            try:
                yield number, {name.lower(): value for name, value in json.loads(line).items()}
            except (ValueError, AttributeError) as error:
                raise InputError(f"{path}, line {number}: not a JSON object") from error


def _csv_rows(
    path: Path, text: str, layouts: Sequence[Sequence[str]]
) -> Iterator[tuple[int, Record]]:
    csv.field_size_limit(2**31 - 1)
    source = io.StringIO(text, newline="")
    header, delimiter, above = _find_header(path, source, layouts)
    rows = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            if any(cell.strip() for cell in row[len(header) :]):
                raise InputError(
                    f"{path}, line {above + rows.line_num}: more cells than the header has; "
                    f"put a text that holds {delimiter!r} in quotes"
                )
            if any(cell.strip() for cell in row) and _names(row) != header:
                yield above + rows.line_num, dict(zip(header, row, strict=False))
    except csv.Error as error:
        raise InputError(
            f"{path}, line {above + rows.line_num}: broken quotes ({error})"
        ) from error


def _find_header(
    path: Path, source: io.StringIO, layouts: Sequence[Sequence[str]]
) -> tuple[list[str], str, int]:
    """The line that names the wanted columns also shows the delimiter."""
    for number in range(1, TITLE_LINES + 1):
        line = source.readline()
        for delimiter in ",;\t|":
            header = _names(
                next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            )
            if any(set(header) >= set(layout) for layout in layouts):
                if twice := [
                    name for layout in layouts for name in layout if header.count(name) > 1
                ]:
                    raise InputError(f"{path}, line {number}: two columns are named {twice[0]}")
                return header, delimiter, number
    raise InputError(f"{path}: found no header with {_describe(layouts)}")


def _names(cells: list[str]) -> list[str]:
    return [cell.strip().lower() for cell in cells]


def _describe(layouts: Sequence[Sequence[str]]) -> str:
    return "the fields " + ", or ".join(" and ".join(layout) for layout in layouts)
