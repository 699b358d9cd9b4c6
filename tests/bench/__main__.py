"""`python -m tests.bench [NAME...]` prints the benchmarks as a Markdown table."""

import importlib
import os
import sys
import tempfile
from pathlib import Path


def main(wanted):
    names = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
    if strangers := set(wanted) - set(names):
        sys.exit(f"no benchmark {', '.join(sorted(strangers))}; choose from {', '.join(names)}")
    print("| What | Measured | Beside | Target | Holds |\n|---|---|---|---|---|")
    missed = 0
    for name in wanted or names:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["DRYPULL_HOME"] = str(Path(folder) / "home")
            for row in importlib.import_module(f"tests.bench.bench_{name}").rows(Path(folder)):
                verdict = {True: "yes", False: "**no**", None: ""}[row.holds]
                print(f"| {' | '.join(row[:4])} | {verdict} |", flush=True)
                missed += row.holds is False
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main(sys.argv[1:])
