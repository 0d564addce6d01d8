"""The tables, and their rows: every `experiments/<table>_<row>.py` is one."""

import runpy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from authorship.errors import InputError
from experiments import ROOT

PAPER_ROWS = {
    "table1": ["baseline", "hrsn", "hrsn-aug", "hrsn-pretrain"],
    "sfgram-task1": ["true", "wv", "c3"],
    "sfgram-task2": ["true", "svr", "wv", "c3"],
}


@dataclass(frozen=True)
class Row:
    table: str
    name: str
    script: Path

    @property
    def target(self) -> str:
        return f"{self.table}-{self.name}"

    @property
    def in_paper(self) -> bool:
        return self.name in PAPER_ROWS[self.table]

    def load(self, overrides: dict[str, Any] | None = None) -> Any:
        """The script's `experiment`, with make's variables applied."""
        names = runpy.run_path(str(self.script))
        if "experiment" not in names:
            raise InputError(f"{self.script}: a row's script must define `experiment`")
        return names["experiment"].overridden(overrides or {})


def row_order(table: str, name: str) -> tuple[int, bool, str]:
    """The paper's rows in its order, then ours, with the best last."""
    paper = PAPER_ROWS[table]
    return paper.index(name) if name in paper else len(paper), name == "best", name


def find_rows(folder: Path = ROOT / "experiments") -> list[Row]:
    scripts = {script.stem.replace("_", "-"): script for script in folder.glob("*.py")}
    rows = []
    for table in PAPER_ROWS:
        names = [
            target.removeprefix(f"{table}-") for target in scripts if target.startswith(f"{table}-")
        ]
        names.sort(key=lambda name, table=table: row_order(table, name))  # type: ignore[misc]
        rows += [Row(table, name, scripts[f"{table}-{name}"]) for name in names]
    return rows


def select_rows(targets: list[str], rows: list[Row]) -> list[Row]:
    """A target is a row, a table (its paper's rows), or `beyond` (all the others)."""

    def names(row: Row) -> set[str]:
        return {row.target, row.table if row.in_paper else "beyond"}

    if unknown := set(targets).difference(*map(names, rows)):
        raise InputError(f"no table or row is named {min(unknown)}")
    return [row for row in rows if names(row).intersection(targets)]


def load_row(target: str, **overrides: Any) -> Any:
    (row,) = select_rows([target], find_rows())
    return row.load(overrides)
