"""`python -m tests.bench [NAME...]` prints the benchmarks as a Markdown table."""

import importlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ALONE = "--alone"


def measure(name):
    """Print one benchmark's rows, and return whether they all hold."""
    holds = True
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DRYPULL_HOME"] = str(Path(folder) / "home")
        for row in importlib.import_module(f"tests.bench.bench_{name}").rows(Path(folder)):
            verdict = {True: "yes", False: "**no**", None: ""}[row.holds]
            print(f"| {' | '.join(row[:4])} | {verdict} |", flush=True)
            holds &= row.holds is not False
    return holds


def measure_all(wanted):
    """Give each a process: a child's peak memory starts from its parent's, which one may swell."""
    names = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
    if strangers := set(wanted) - set(names):
        sys.exit(f"no benchmark {', '.join(sorted(strangers))}; choose from {', '.join(names)}")
    print("| What | Measured | Beside | Target | Holds |\n|---|---|---|---|---|", flush=True)
    command = (sys.executable, "-m", "tests.bench", ALONE)
    statuses = [subprocess.run([*command, name]).returncode for name in wanted or names]
    return not any(statuses)


if __name__ == "__main__":
    alone = sys.argv[1:2] == [ALONE]
    sys.exit(0 if (measure(sys.argv[2]) if alone else measure_all(sys.argv[1:])) else 1)
