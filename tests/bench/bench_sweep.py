"""Sweeps, as whole commands: two jobs beside one, and memory beside a tenth of the seeds."""

import os
import subprocess
import sys

from tests.bench import Row, best_seconds

SEEDS = 600
FEW_SEEDS = 2000


def command(seeds, jobs, *more):
    start = [sys.executable, "-c", "from drypull.cli import main; main()"]
    return [*start, "sweep", "stockade", "--seeds", str(seeds), "--jobs", str(jobs), *more]


def seeds_a_second(jobs):
    def sweep():
        subprocess.run(command(SEEDS, jobs), stdout=subprocess.DEVNULL, check=True)

    return SEEDS / best_seconds(sweep, repeats=2)


def peak_mib(seeds):
    """Return the peak resident size of the largest process, be it the parent or a worker."""
    with subprocess.Popen(command(seeds, 2, "--within", "1s"), stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def rows(folder):
    one, two = seeds_a_second(1), seeds_a_second(2)
    yield Row(
        f"Sweeping {SEEDS} seeds of `stockade` with two jobs",
        f"{two:.0f} seeds a second ({two / one:.2f}×)",
        f"one job: {one:.0f}",
        "1.7×",
        two >= 1.7 * one,
    )
    if hasattr(os, "wait4"):
        few, many = peak_mib(FEW_SEEDS), peak_mib(10 * FEW_SEEDS)
        yield Row(
            f"Peak memory of a sweep of {10 * FEW_SEEDS:,} short seeds",
            f"{many:.1f} MiB",
            f"{FEW_SEEDS:,} seeds: {few:.1f} MiB",
            "flat (within 5%)",
            many <= 1.05 * few,
        )
