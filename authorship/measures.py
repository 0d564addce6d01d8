"""Measures of a method's answers."""

from typing import Any

COUNTS = ["hits", "false_alarms", "misses"]


def f1_from_counts(counts: Any) -> Any:
    """F1 from anything that maps each of `COUNTS` to a number or to a column."""
    return 2 * counts["hits"] / (2 * counts["hits"] + counts["false_alarms"] + counts["misses"])
