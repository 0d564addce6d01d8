"""Pretrained word vectors, from a spaCy pipeline or a GloVe text file."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from authorship.errors import InputError
from authorship.lookup import positions

PADDING, UNKNOWN = 0, 1


@dataclass(frozen=True)
class Vectors:
    """A table whose rows 0 (padding) and 1 (unknown) are zero, and the rows of hashed keys."""

    table: np.ndarray
    keys: np.ndarray  # sorted
    rows: np.ndarray

    @classmethod
    def from_rows(cls, table: np.ndarray, keys: np.ndarray, rows: np.ndarray) -> Vectors:
        order = np.argsort(keys, kind="stable")
        table = np.pad(table.astype(np.float32, copy=False), ((2, 0), (0, 0)))
        return cls(table, keys[order], rows[order].astype(np.int32) + 2)

    def ids(self, keys: np.ndarray) -> np.ndarray:
        """Rows of `table`. An unknown word is still a step: it is never padding."""
        at = positions(self.keys, keys)
        return np.where(at >= 0, self.rows[at], np.int32(UNKNOWN))


@lru_cache(maxsize=1)
def load_vectors(name: str) -> Vectors:
    """Vectors keyed by spaCy's hash of each word."""
    return _read_glove(Path(name)) if Path(name).is_file() else _read_pipeline(name)


def _read_pipeline(name: str) -> Vectors:
    import spacy

    try:
        vectors = spacy.load(name, enable=[], config={"nlp": {"pipeline": []}}).vocab.vectors
    except OSError as error:
        raise InputError(
            f"no word vectors named {name}: run `python -m spacy download en_core_web_lg`, "
            "or name a GloVe text file"
        ) from error
    if not vectors.key2row:
        raise InputError(f"the spaCy pipeline {name} has no word vectors")
    if vectors.attr != spacy.attrs.ORTH:
        raise InputError(f"the vectors of {name} are not keyed by words as typed (spaCy's ORTH)")
    keys = np.fromiter(vectors.key2row.keys(), np.uint64)
    return Vectors.from_rows(vectors.data, keys, np.fromiter(vectors.key2row.values(), np.int32))


def _read_glove(path: Path) -> Vectors:
    from spacy.strings import get_string_id

    keys, rows, width = [], [], 0
    with path.open(encoding="utf-8-sig", errors="replace") as lines:
        for number, line in enumerate(lines, 1):
            if not (fields := line.rstrip().split(" "))[1:]:
                continue
            if number == 1 and len(fields) == 2 and fields[0].isdigit():
                continue  # word2vec's header: rows and width
            width = width or len(fields) - 1
            try:  # from the right, since some GloVe words hold spaces
                rows.append(np.array(fields[1:][-width:], np.float32).reshape(width))
            except ValueError as error:
                raise InputError(
                    f"{path}, line {number}: not a word and {width} numbers"
                ) from error
            keys.append(get_string_id(" ".join(fields[:-width])))
    if not rows:
        raise InputError(f"{path}: no vectors; expected a word and its numbers on each line")
    return Vectors.from_rows(np.stack(rows), np.array(keys, np.uint64), np.arange(len(keys)))


def check_vectors(name: str | None) -> str:
    """Fail now if the vectors are missing. Returns a name that holds in any working folder."""
    load_vectors(name := name or "en_core_web_lg")
    return str(Path(name).resolve()) if Path(name).exists() else name
