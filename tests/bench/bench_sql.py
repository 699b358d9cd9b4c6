"""SQL must open about as fast as a built-in scenario, and one creature must rehearse at once."""

import os
import subprocess
import sys
from pathlib import Path

from drypull_core.schema.source import BUILTIN_DIR
from tests.bench import Row, best_seconds
from tests.bench.bench_waygate import STARTS, start_seconds

MOST_TIMES = 1.5
LANTERN = BUILTIN_DIR / "scenarios" / "lantern" / "lantern.sql"


def rehearse_seconds(folder, *arguments):
    # Bytecode is cached, as an install has it.
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-m", "drypull", "rehearse", *map(str, arguments)]
    return best_seconds(
        lambda: subprocess.run(command, check=True, capture_output=True, env=environment)
    )


def rows(folder):
    rounds = [[start_seconds(name) for name in ("stockade", str(LANTERN))] for _ in range(STARTS)]
    stockade, seconds = map(min, zip(*rounds, strict=True))
    yield Row(
        "`play lantern.sql`, alone on a stage, to its first frame",
        f"{seconds * 1000:.0f} ms, {seconds / stockade:.2f} times",
        f"{stockade * 1000:.0f} ms for `play stockade`",
        f"within {MOST_TIMES} times",
        seconds / stockade <= MOST_TIMES,
    )

    boss_s = rehearse_seconds(folder, "lantern", "--creature", 900002)
    yield Row(
        "`rehearse` of a boss of 16 rows, start to exit",
        f"{boss_s:.2f} s",
        "",
        "under 1 s",
        boss_s < 1,
    )

    dump = Path(os.environ.get("DRYPULL_SAMPLES", "")) / "azerothcore" / "smart_scripts.sql"
    if not dump.exists():
        print("sql: the dump is skipped, since DRYPULL_SAMPLES is not set", file=sys.stderr)
        return
    one_s = rehearse_seconds(folder, dump, "--creature", 28580)
    yield Row(
        "`rehearse` of one creature out of 19,650 rows, start to exit",
        f"{one_s:.2f} s",
        f"{boss_s:.2f} s out of a small file",
        "under 1 s",
        one_s < 1,
    )
