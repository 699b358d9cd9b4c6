"""Replays for the benchmarks to read, and a process's peak memory."""

import subprocess
import sys

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.script.runner import rerun
from drypull_replays.format.recorder import Recorder

# On Linux, getrusage would count the memory of the process that started this one.
_PRINT_PEAK = """
import pathlib, sys
status = pathlib.Path("/proc/self/status")
if status.exists():
    print(int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024)
elif sys.platform == "darwin":
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
else:
    import psutil
    print(psutil.Process().memory_info().peak_wset)
"""


def recorded(path, name, lines, seed=1):
    scenario = load(Source(name))
    with Recorder(path, scenario, seed) as recorder:
        assert not rerun(scenario, seed, lines, sinks=[recorder], last=True).failures
    return path


def raid(folder, minutes):
    """Record `raid`, which must still be a fight at the end."""
    lines = ["release knight_1", f"wait {minutes * 60 - 5}s", "mark", "wait 5s"]
    alive = "expect actor selupan alive=true in_combat=true"
    return recorded(folder / f"raid_{minutes}.replay", "raid", [*lines, alive])


def peak_mb(code):
    """Return the most memory that a new process holds while it runs `code`."""
    done = subprocess.run(
        [sys.executable, "-c", code + _PRINT_PEAK], check=True, capture_output=True
    )
    return int(done.stdout.split()[-1]) / 1e6
