"""The network's 77 maps must not make its scenarios slow to open."""

import sys

from tests.bench import Row

STARTS = 5
MOST_TIMES = 1.2
NAMES = ("stockade", "waygate", "wardens")


def start_seconds(name):
    from tests.bench.terminal import terminal

    with terminal([sys.executable, "-m", "drypull", "play", name]) as shown:
        return shown.wait_for("Party") - shown.started_s


def rows(folder):
    rounds = [[start_seconds(name) for name in NAMES] for _ in range(STARTS)]
    stockade, *others = map(min, zip(*rounds, strict=True))
    for name, seconds in zip(NAMES[1:], others, strict=True):
        yield Row(
            f"`play {name}` to its first frame",
            f"{seconds * 1000:.0f} ms, {seconds / stockade:.2f} times",
            f"{stockade * 1000:.0f} ms for `play stockade`",
            f"within {MOST_TIMES} times",
            seconds / stockade <= MOST_TIMES,
        )
