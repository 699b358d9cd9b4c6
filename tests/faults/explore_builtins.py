"""Explore every built-in scenario: `python -m tests.faults.explore_builtins [SEEDS [FIRST]]`.

Each fault is printed shrunk, with the command that opens it. The status is 1 if there was any.
"""

import sys

from drypull.cli import main
from drypull_core.schema.source import builtin_scenarios

# A second of the raid costs as much as several of any other.
SHORTER = {"raid": ["--within", "12s"]}


def explore(name, seeds, first):
    try:
        main(
            ["sweep", name, "--explore", "--seeds", seeds, "--seed", first, *SHORTER.get(name, ())]
        )
    except SystemExit as stop:
        if stop.code not in (None, 0, 1):
            raise
        return not stop.code
    return True


def explore_all(seeds="2000", first="0"):
    broken = [name for name in builtin_scenarios() if not explore(name, seeds, first)]
    sys.exit(f"faults in {', '.join(broken)}" if broken else 0)


if __name__ == "__main__":
    explore_all(*sys.argv[1:])
