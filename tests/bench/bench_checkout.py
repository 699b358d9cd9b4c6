"""A checkout's data/sql: its first load, its cached load, and ten times the rows.

DRYPULL_CHECKOUT names a real one; without it, only the made-up rows are measured.
"""

import os
import subprocess
import sys

from tests.bench import Row
from tests.bench.recordings import peak_mb

_IMPORT = """
import os, pathlib, time
from drypull_core.azerothcore.sources.reading import read_sql
"""
_LOAD = """
os.environ["DRYPULL_HOME"] = {home!r}
start = time.perf_counter()
tables = read_sql([pathlib.Path({checkout!r})]).tables
for table in ("smart_scripts", "creature_text", "conditions"):
    tables.rows(table)
print(time.perf_counter() - start)
"""
_SCRIPT_ROW = "({},0,{},0,0,0,100,0,1000,2000,300,400,0,0,11,133,0,0,0,0,0,2,0,0,0,0,0,0,0,0,'{}')"


def _code(checkout, home):
    return _IMPORT + _LOAD.format(home=str(home), checkout=str(checkout))


def _seconds(checkout, home):
    """Return how long a load takes in a new process."""
    return float(subprocess.check_output([sys.executable, "-c", _code(checkout, home)]))


def _made_up(folder, creatures):
    """Ten rows for each creature, and an update for one in ten."""
    rows = (_SCRIPT_ROW.format(n // 10, n % 10, f"Row {n}") for n in range(creatures * 10))
    update = "UPDATE smart_scripts SET event_chance = 50 WHERE entryorguid = {} AND id = 1;\n"
    files = {
        "base/db_world/smart_scripts.sql": "INSERT INTO smart_scripts VALUES\n" + ",\n".join(rows),
        "updates/db_world/1.sql": "".join(map(update.format, range(0, creatures, 10))),
    }
    for name, sql in files.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(sql, encoding="utf-8")
    return folder


def rows(folder):
    made = [_made_up(folder / f"made_{count}", count) for count in (2000, 20000)]
    # Each round has a home of its own, so that no load finds a cache.
    rounds = [[_seconds(each, folder / f"home_{number}") for each in made] for number in range(3)]
    small_s, large_s = map(min, zip(*rounds, strict=True))
    small_mb, large_mb = (peak_mb(_code(each, folder / "new")) - peak_mb(_IMPORT) for each in made)
    yield Row(
        "Loading a checkout of ten times the rows",
        f"{large_s:.1f} s, {large_s / small_s:.1f}×",
        f"20,000 rows: {small_s:.2f} s",
        "at most 12×",
        large_s <= 12 * small_s,
    )
    yield Row(
        "Its memory",
        f"{large_mb:.0f} MB, {large_mb / small_mb:.1f}×",
        f"{small_mb:.0f} MB",
        "at most 12×",
        large_mb <= 12 * small_mb,
    )
    if not (checkout := os.environ.get("DRYPULL_CHECKOUT")):
        print("checkout: no real one, since DRYPULL_CHECKOUT is not set", file=sys.stderr)
        return
    first_s, second_s = (_seconds(checkout, folder / "home") for _ in range(2))
    yield Row(
        "A real checkout's second load",
        f"{second_s:.2f} s",
        f"its first: {first_s:.1f} s",
        "under 2 s",
        second_s < 2,
    )
