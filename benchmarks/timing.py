"""Fair timing of rivals on a machine whose speed drifts."""

import statistics
import time
from collections.abc import Callable


def median_seconds(rivals: dict[str, Callable[[int], object]], rounds: int) -> dict[str, float]:
    """Call each rival with each round's number, taking turns. Round 0 is a warm-up."""
    seconds: dict[str, list[float]] = {name: [] for name in rivals}
    for number in range(rounds + 1):
        for name, run in rivals.items():
            started = time.perf_counter()
            run(number)
            seconds[name].append(time.perf_counter() - started)
    return {name: statistics.median(own[1:]) for name, own in seconds.items()}


def line(benchmark: str, ours: float, reference: float, unit: str) -> dict[str, object]:
    """`ratio` is how many times as good ours is: rates are better high, the rest low."""
    ratio = ours / reference if unit.endswith("/s") else reference / ours
    return {
        "benchmark": benchmark,
        "ours": ours,
        "reference": reference,
        "unit": unit,
        "ratio": ratio,
    }
