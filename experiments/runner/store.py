"""Results on disk.

    <table>.csv                                  the summary
    <table>/<row>.csv                            a line per finished fold (and author)
    <table>/<row>/<fingerprint>/fold-<k>.csv     that fold's lines, written last
    <table>/<row>/<fingerprint>/<detail>-<k>.csv its test scores and training history

The first two are rebuilt from the folders whose fingerprint is current. Undoing an edit therefore
brings its earlier results back.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from authorship.storage import atomic_path
from experiments import ROOT
from experiments.runner.provenance import fingerprint
from experiments.runner.rows import Row, row_order

PUBLISHED = ROOT / "docs" / "results"
TEXT_COLUMNS = (
    "row",
    "author",
    "settings",
    "id",
    "commit",
    "fingerprint",
    "data_digest",
    "edge_errors",
)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    with atomic_path(path) as scratch:
        table.to_csv(scratch, index=False, float_format="%.6g", lineterminator="\n")


def read_csv(path: Path) -> pd.DataFrame:
    """Without types, pandas would take the row named "true" for a boolean."""
    return pd.read_csv(path, dtype=dict.fromkeys(TEXT_COLUMNS, str))


def row_files(results: Path, table: str) -> list[Path]:
    """The rows' CSVs, in the table's order. Other files in the folder are not ours."""
    paths = [path for path in (results / table).glob("*.csv") if path.with_suffix("").is_dir()]
    return sorted(paths, key=lambda path: row_order(table, path.stem))


def variant_folder(results: Path, overrides: dict[str, Any]) -> Path:
    """Runs that override a script's defaults are kept apart from those that do not."""
    name = "_".join(f"{key}-{Path(str(value)).name}" for key, value in sorted(overrides.items()))
    return results / "variants" / name if overrides else results


@dataclass(frozen=True)
class RowStore:
    """The current results of one row."""

    row: Row
    folder: Path

    @classmethod
    def open(cls, row: Row, results: Path, overrides: dict[str, Any]) -> RowStore:
        return cls(
            row, (results / row.table / row.name / fingerprint(row.script, overrides)).resolve()
        )

    def lines(self) -> pd.DataFrame:
        folds = [read_csv(path) for path in self.folder.glob("fold-*.csv")]
        return pd.concat(folds).sort_values("fold", kind="stable") if folds else pd.DataFrame()

    def save(self, fold: int, lines: pd.DataFrame, details: dict[str, pd.DataFrame]) -> None:
        for name, table in details.items():
            write_csv(table, self.folder / f"{name}-{fold}.csv")
        write_csv(lines.assign(fingerprint=self.folder.name), self.folder / f"fold-{fold}.csv")
        (self.folder / f"checkpoint-{fold}.npz").unlink(missing_ok=True)

    def discard(self, fold: int) -> None:
        for path in self.folder.glob(f"*-{fold}.*"):
            path.unlink()


def read_details(results: Path, table: str, row: str, name: str) -> pd.DataFrame:
    """A detail ("scores", "history" or "issues") of all the folds that a row's CSV lists."""
    listed = read_csv(results / table / f"{row}.csv")[["fold", "fingerprint"]].drop_duplicates()
    return pd.concat(
        read_csv(results / table / row / code / f"{name}-{fold}.csv").assign(fold=fold)
        for fold, code in listed.to_numpy()
    ).reset_index(drop=True)
