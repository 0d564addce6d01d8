"""Problems, answers and truth files in PAN's formats: the folders of 2013-15, or JSON lines."""

from pathlib import Path
from typing import Any

from authorship.errors import InputError
from authorship.problems import Instance, Problem, as_problems
from authorship.reading import is_clutter, read_plain, read_text
from authorship.records import read_records

WORDS = {"y": 1.0, "yes": 1.0, "true": 1.0, "n": 0.0, "no": 0.0, "false": 0.0, "-": 0.5}
TRUTH_NAMES = ("truth.txt", "truth.jsonl", "*-truth.jsonl")
PAIR_COLUMNS = [("pair",), ("known", "unknown"), ("known", "questioned"), ("text1", "text2")]


def is_pan_folder(path: Path) -> bool:
    return _pairs_file(path).is_file() or any(path.glob("*/unknown.*"))


def _truth_file(folder: Path) -> Path:
    """Since 2020, a training set is `<name>.jsonl` with `<name>-truth.jsonl`."""
    found = [path for name in TRUTH_NAMES for path in sorted(folder.glob(name))]
    return next((path for path in found if not is_clutter(Path(path.name))), folder / "truth.txt")


def _pairs_file(folder: Path) -> Path:
    name, cut, _ = _truth_file(folder).name.partition("-truth.jsonl")
    named = folder / f"{name}.jsonl"
    return named if cut and not (folder / "pairs.jsonl").is_file() else folder / "pairs.jsonl"


def read_problems(path: Path) -> dict[str, Problem]:
    """By id: from a folder of problem folders, PAN's JSON lines, or a CSV of pairs."""
    if _pairs_file(path).is_file():
        path = _pairs_file(path)
    problems = _read_folders(path) if path.is_dir() else _read_pairs(path)
    if not problems:
        raise InputError(f"{path}: it holds no problems")
    return problems


def _read_folders(path: Path) -> dict[str, Problem]:
    problems = {}
    for folder in sorted(path.iterdir()):
        if folder.is_dir() and not is_clutter(Path(folder.name)):
            known, unknown = sorted(folder.glob("known*")), list(folder.glob("unknown.*"))
            if not known or len(unknown) != 1:
                raise InputError(f"{folder}: expected known*.txt and one unknown.txt")
            *texts, questioned = (
                read_text(p).replace("\r\n", "\n").strip() for p in known + unknown
            )
            problems[folder.name] = Problem(tuple(texts), questioned)
    return problems


def _read_pairs(path: Path) -> dict[str, Problem]:
    problems: dict[str, Problem] = {}
    for place, record in read_records(path, *PAIR_COLUMNS):
        columns = next(own for own in PAIR_COLUMNS if record.keys() >= set(own))
        problem_id = str(record.get("id", len(problems) + 1)).strip()
        if problem_id in problems:
            raise InputError(f"{place}: the id {problem_id!r} is used twice")
        try:
            (problems[problem_id],) = as_problems(
                [record.get("pair") or [record[c] for c in columns]]
            )
        except (ValueError, TypeError) as error:
            raise InputError(f"{place}: expected two texts") from error
    return problems


def read_values(path: Path) -> dict[str, float]:
    """Answers or truth by id, from 0 to 1: JSON lines, a CSV, or lines such as `EN001 Y`."""
    if path.is_dir():
        path = _truth_file(path)
    text = read_plain(path)
    entries: list[tuple[str, Any, list[Any]]]
    if path.suffix.lower() in (".csv", ".tsv", ".jsonl") or text.lstrip().startswith("{"):
        records = read_records(path, ("id", "value"), ("id", "same"))
        entries = [(place, r["id"], [r.get("value", r.get("same"))]) for place, r in records]
    else:
        lines = enumerate(map(str.split, text.splitlines()), 1)
        entries = [(f"{path}, line {n}", cells[0], cells[1:]) for n, cells in lines if cells]
    values: dict[str, float] = {}
    for place, problem_id, cells in entries:
        if (name := str(problem_id).strip()) in values:
            raise InputError(f"{place}: the id {name!r} is used twice")
        values[name] = _value(place, cells if name else [])
    return values


def _value(place: str, cells: list[object]) -> float:
    """PAN 2013 allows a score after the Y or N, and then the score counts."""
    word = str(cells[-1]).strip(" []").lower() if 0 < len(cells) <= 2 else ""
    try:
        value = WORDS[word] if word in WORDS else float(word.replace(",", "."))
    except ValueError:
        value = -1
    if not 0 <= value <= 1:
        raise InputError(f"{place}: expected an id, then Y, N or a number from 0 to 1")
    return value


def read_truth(path: Path) -> dict[str, bool]:
    values = read_values(path)
    if unclear := [name for name, value in values.items() if value not in (0, 1)]:
        raise InputError(f"{path}: the truth of {unclear[0]} is neither yes nor no")
    return {name: bool(value) for name, value in values.items()}


def read_instances(folder: Path, source: str) -> list[Instance]:
    problems, truth = read_problems(folder), read_truth(folder)
    if unlabelled := problems.keys() - truth.keys():
        raise InputError(f"{folder}: the truth file has no line for {min(unlabelled)}")
    authors = _read_authors(_truth_file(folder))
    return [
        Instance(name, problem, truth[name], source, authors.get(name, ()))
        for name, problem in problems.items()
    ]


def _read_authors(truth: Path) -> dict[str, tuple[str, ...]]:
    """By id, the known and the unknown author. Only JSON lines name them."""
    authors = {}
    for place, record in read_records(truth, ("id",)) if truth.suffix == ".jsonl" else ():
        if named := record.get("authors"):
            if not isinstance(named, list) or len(named) != 2:
                raise InputError(f"{place}: expected two authors")
            authors[str(record["id"]).strip()] = tuple(map(str, named))
    return authors
