"""From `play boss.sql` to its first frame, beside `play stockade`."""

import sys

from tests.bench import Row
from tests.bench.bench_check import module_sql

STARTS = 5
PLAY = (sys.executable, "-c", "from drypull.cli import main; main()", "play")


def rows(folder):
    if sys.platform == "win32":
        return
    from tests.bench.terminal import terminal

    def seconds(scenario):
        with terminal((*PLAY, scenario)) as shown:
            return shown.wait_for("quit") - shown.started_s

    boss = folder / "boss.sql"
    boss.write_text(next(iter(module_sql())), encoding="utf-8")
    pairs = [(seconds(str(boss)), seconds("stockade")) for _ in range(STARTS)]
    ours, builtin = map(min, zip(*pairs, strict=True))
    yield Row(
        "`play boss.sql`, start to first frame",
        f"{ours * 1000:.0f} ms, {ours / builtin:.2f} times",
        f"{builtin * 1000:.0f} ms for `play stockade`",
        "within 1.5 times",
        ours <= 1.5 * builtin,
    )
