"""One fold of one row as a job, run here, on local processes or on a Dask cluster."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any, NamedTuple

import pandas as pd
from joblib import Parallel, delayed, parallel_config

from authorship.errors import InputError
from experiments.runner.provenance import fingerprint, origin
from experiments.runner.store import RowStore


class Job(NamedTuple):
    store: RowStore
    fold: int
    overrides: dict[str, Any]


type Finished = tuple[Job, pd.DataFrame, dict[str, pd.DataFrame]]


def run_job(job: Job) -> Finished:
    row, started = job.store.row, time.perf_counter()
    if fingerprint(row.script, job.overrides) != job.store.folder.name:
        raise InputError(f"{row.target}: its code or data changed during the run; start it again")
    source, experiment = origin(), row.load(job.overrides)
    lines, details = experiment.run_fold(job.fold, job.store.folder)
    seconds = time.perf_counter() - started
    if "history" in details:  # a resumed fold ran some of its epochs earlier
        seconds = max(seconds, details["history"].seconds.sum())
    about = {**experiment.describe(), **source, "seconds": round(seconds, 1)}
    return (
        job,
        pd.DataFrame([{"row": row.name, "fold": job.fold, **line, **about} for line in lines]),
        details,
    )


def run_jobs(
    jobs: list[Job], processes: int = 1, scheduler: str | None = None
) -> Iterator[Finished]:
    """Results as they finish. Dask gives the job of a worker that dies to another."""
    with ExitStack() as stack:
        if scheduler:
            stack.enter_context(_connect(scheduler))
            stack.enter_context(parallel_config(backend="dask"))
        # With Dask, -1 would count the workers, and joblib runs a single worker's jobs here.
        parallel = Parallel(
            max(len(jobs), 2) if scheduler else processes,
            batch_size=1,
            return_as="generator_unordered",
        )
        yield from parallel(delayed(run_job)(job) for job in jobs)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client

        return Client(scheduler, timeout=10)
    except ImportError as error:
        raise InputError('SCHEDULER needs Dask: .venv/bin/pip install -e ".[dask]"') from error
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {scheduler}") from error
