"""Numba kernels, compiled on first use and kept on disk."""

import inspect
from collections.abc import Callable
from typing import Any

from numba import njit

from authorship.fingerprint import code_digest

# No "reassoc": with it, a kernel that was just compiled rounds differently from its stored copy.
FAST = {"contract", "nsz", "nnan", "ninf"}


def compiled(function: Callable[..., Any]) -> Any:
    # Numba would miss an edit to a file that the kernel imports; it stores kernels under this name.
    function.__qualname__ += f"_{code_digest(inspect.getfile(function))}"
    return njit(nogil=True, cache=True, fastmath=FAST, error_model="numpy")(function)
