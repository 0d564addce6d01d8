"""A user's corpus of texts by known authors."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from authorship.corpora.pairing import KNOWN_WORDS, UNKNOWN_WORDS, Writer, draw_cases, pair_cases
from authorship.errors import InputError
from authorship.folds import text_key
from authorship.pieces import piece_pattern
from authorship.problems import Instance
from authorship.reading import list_files, read_text
from authorship.records import read_records

PIECE_WORDS, MIN_WORDS = 400, 40
WANTED_CASES, CASE_WORDS = 200, 1200  # in all; in each, where there is that much
FEWEST_CASES, MIN_CASE_WORDS = 4, 300  # of one writer; in each of those


def read_writers(path: Path) -> list[Writer]:
    """From a folder per author, or a CSV or JSON-lines file with `author` and `text`."""
    texts = defaultdict(list)
    if path.is_dir():
        for file in list_files(path):
            if file.parent == path:
                raise InputError(f"{file}: not in an author's folder; expected a folder per author")
            texts[file.relative_to(path).parts[0]].append(read_text(file))
    else:
        for place, record in read_records(path, ("author", "text")):
            author = " ".join(str(record["author"] if record["author"] is not None else "").split())
            if not author or not isinstance(record["text"], str):
                raise InputError(f"{place}: expected an author's name and a text")
            texts[author.casefold()].append(record["text"])
    owners: dict[bytes, str] = {}
    writers = []
    for name, own in sorted(texts.items()):
        distinct = {text_key(text): text for text in own}
        for key, text in distinct.items():
            if owners.setdefault(key, name) != name and len(text.split()) >= MIN_WORDS:
                raise InputError(f"{path}: one text stands under both {owners[key]} and {name}")
        writers.append(Writer(name, list(distinct.values())))
        if word_count(writers[-1]) < MIN_WORDS:
            raise InputError(f"{path}: {name} has fewer than {MIN_WORDS} words")
    if len(writers) < 2:
        raise InputError(f"{path}: found {len(writers)} author; at least two are needed")
    return writers


def word_count(writer: Writer) -> int:
    return sum(len(text.split()) for text in writer.texts)


def in_pieces(writer: Writer, words: int) -> Writer:
    """The same texts, cut so that even a single one can stand on both sides of a problem."""
    piece = piece_pattern(words)
    return writer._replace(texts=[own for text in writer.texts for own in piece.findall(text)])


def pair_writers(
    writers: Sequence[Writer], parts: int, source: str, max_cases: int = 20
) -> list[Instance]:
    """Balanced instances, with each writer in one part. Few writers give more, shorter cases."""
    if len(writers) < 2 * parts:
        raise InputError(f"{source}: {parts} folds need {2 * parts} authors; found {len(writers)}")
    rng = np.random.default_rng(0)
    instances = []
    for part, chosen in enumerate(np.array_split(rng.permutation(len(writers)), parts)):
        cases = []
        for writer in (writers[at] for at in chosen):
            words = word_count(writer)
            wanted = max(
                words // (KNOWN_WORDS + UNKNOWN_WORDS),
                min(WANTED_CASES // len(writers), words // CASE_WORDS),
                min(FEWEST_CASES if len(writers) < WANTED_CASES else 1, words // MIN_CASE_WORDS),
            )
            count = int(np.clip(wanted, 1, max_cases))
            cases += draw_cases(
                in_pieces(writer, min(PIECE_WORDS, words // (4 * count))), count, rng
            )
        instances += pair_cases(cases, source, part, rng)
    return instances
