"""Bring the chosen rows up to date."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock
from tqdm import tqdm

from authorship.errors import InputError
from experiments.runner.rows import Row
from experiments.runner.store import PUBLISHED, RowStore, row_files, variant_folder, write_csv
from experiments.runner.summary import write_summary


@dataclass
class Options:
    results: Path
    overrides: dict[str, Any] = field(default_factory=dict)
    folds: list[int] | None = None
    force: bool = False
    jobs: int = 1
    scheduler: str | None = None

    @property
    def folder(self) -> Path:
        return variant_folder(self.results, self.overrides)


def run_rows(chosen: list[Row], every_row: list[Row], options: Options) -> dict[str, pd.DataFrame]:
    """Run the missing folds of `chosen`, and return the summary of each table concerned."""
    if options.results.resolve() == PUBLISHED:
        raise InputError(
            "run with another RESULTS; `make publish` then copies its folds to docs/results"
        )
    tables = list(dict.fromkeys(row.table for row in chosen))
    stores = {
        row: RowStore.open(row, options.folder, options.overrides)
        for row in every_row
        if row.table in tables
    }
    # Fold by fold across the rows, so that an unfinished table can already be compared.
    missing = [
        (fold, stores[row]) for row in chosen for fold in _missing_folds(stores[row], options)
    ]
    missing.sort(key=lambda job: (tables.index(job[1].row.table), job[0]))

    def refresh(table: str) -> pd.DataFrame:
        return _refresh(
            table, [store for row, store in stores.items() if row.table == table], options.folder
        )

    summaries = {table: refresh(table) for table in tables}
    if missing:
        from experiments.runner.jobs import Job, run_jobs

        jobs = [Job(store, fold, options.overrides) for fold, store in missing]
        finished = run_jobs(jobs, options.jobs, options.scheduler)
        for job, lines, details in tqdm(finished, desc="folds", total=len(jobs), smoothing=0):
            job.store.save(job.fold, lines, details)
            summaries[job.store.row.table] = refresh(job.store.row.table)
    return summaries


def _missing_folds(store: RowStore, options: Options) -> list[int]:
    lines = store.lines()
    count = int(lines.of_folds.iloc[0]) if len(lines) else store.row.load(options.overrides).folds
    wanted = options.folds or list(range(count))
    if not set(wanted) <= set(range(count)):
        raise InputError(f"{store.row.target} has the folds 0 to {count - 1}; FOLDS names another")
    if options.force:
        for fold in wanted:
            store.discard(fold)
        return wanted
    return [fold for fold in wanted if fold not in set(lines.get("fold", []))]


def _refresh(table: str, stores: list[RowStore], folder: Path) -> pd.DataFrame:
    """Rewrite a table's CSVs from its current folds, so that no stale figure stays in them."""
    (folder / table).mkdir(parents=True, exist_ok=True)
    with FileLock(folder / table / ".lock"):
        current = {
            folder / table / f"{s.row.name}.csv": lines for s in stores if len(lines := s.lines())
        }
        for stale in set(row_files(folder, table)) - set(current):
            stale.unlink()
        for path, lines in current.items():
            write_csv(lines, path)
        return write_summary(folder, table)
