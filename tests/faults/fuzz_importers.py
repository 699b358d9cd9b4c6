"""`python -m tests.faults.fuzz_importers [COUNT [FIRST_SEED]]`: mangled .sql and .dbc files.

Each must give a pack that loads, or a message that names a file.
"""

import random
import sys
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from tests.core.importing.mangling import try_dbc, try_sql


def main(count=2000, first_seed=0):
    crashed = 0
    for attempt in (try_dbc, try_sql):
        outcomes = Counter()
        with tempfile.TemporaryDirectory() as folder:
            for seed in range(first_seed, first_seed + count):
                try:
                    accepted = attempt(random.Random(seed), Path(folder))
                    outcomes["imported" if accepted else "refused"] += 1
                except Exception:
                    outcomes["crashed"] += 1
                    print(f"{attempt.__name__}, seed {seed}: {traceback.format_exc(limit=-3)}")
        print(attempt.__name__, dict(outcomes))
        crashed += outcomes["crashed"]
    sys.exit(1 if crashed else 0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
