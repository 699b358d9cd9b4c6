"""Benchmarks. Each `bench_*.py` has `rows(folder)`: figures beside references from one run."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    measured: str
    beside: str
    target: str = ""
    holds: bool | None = None
    """None when the row has no target."""


def best_seconds(call, repeats=3):
    """Return the shortest of several timings, which is the one least disturbed."""
    timings = []
    for _ in range(repeats):
        start = time.perf_counter()
        call()
        timings.append(time.perf_counter() - start)
    return min(timings)
