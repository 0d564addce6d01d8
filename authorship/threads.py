"""Run compiled kernels side by side, each with a single-threaded BLAS."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from joblib import cpu_count
from threadpoolctl import ThreadpoolController


@cache
def thread_count() -> int:
    """All cores, or this process's share where joblib or Dask has set one."""
    share = os.environ.get("OMP_NUM_THREADS", "")
    return int(share) if share.isdigit() else cpu_count()


@cache
def _pools() -> tuple[ThreadPoolExecutor, ThreadpoolController]:
    return ThreadPoolExecutor(thread_count()), ThreadpoolController()


def map_threads[Item, Result](
    function: Callable[[Item], Result], items: Iterable[Item]
) -> list[Result]:
    """Results in order. Many small products run faster this way than shared out by BLAS."""
    threads, blas = _pools()
    with blas.limit(limits=1, user_api="blas"):
        return list(threads.map(function, items))
