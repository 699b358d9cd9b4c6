"""Opening and seeking as the viewer does, in an hour of `raid` against a minute of it."""

import random

from drypull_replays.reader import Replay
from drypull_tui.screens.viewer.playhead import Playhead
from tests.bench import Row, best_seconds
from tests.bench.recordings import peak_mb, raid

SEEKS = 50
_WATCH = """
import asyncio, pathlib
from drypull_replays.reader import Replay
from drypull_tui.app import DrypullApp
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.viewer import ViewerScreen

async def watch(replay):
    screen = ViewerScreen(Playhead(replay), 0)
    async with DrypullApp(screen).run_test(size=(160, 48)) as pilot:
        for step in range(200):
            screen.seek(replay.end_ms * (step * 73 % 200) // 200)
            screen.frame()
            await pilot.pause(0)

asyncio.run(watch(Replay(pathlib.Path({!r}))))
"""


def opening_seconds(path):
    """The time to show the middle of a replay that was not open."""

    def open_it():
        replay = Replay(path)
        Playhead(replay).go(replay.end_ms // 2)

    return best_seconds(open_it, 9)


def seeking_seconds(path):
    playhead, dice = Playhead(Replay(path)), random.Random(1)
    times = [dice.randrange(playhead.replay.end_ms) for _ in range(SEEKS)]
    return best_seconds(lambda: [playhead.go(ms) for ms in times]) / SEEKS


def rows(folder):
    minute, hour = raid(folder, 1), raid(folder, 60)
    for what, seconds in (("Opening", opening_seconds), ("A random seek in", seeking_seconds)):
        short, long = seconds(minute), seconds(hour)
        yield Row(
            f"{what} an hour of `raid`",
            f"{long * 1000:.1f} ms, {long / short:.1f}×",
            f"{short * 1000:.1f} ms for a minute of it",
            "at most 3×",
            long <= 3 * short,
        )
    short, long = (peak_mb(_WATCH.format(str(path))) for path in (minute, hour))
    beside = f"{short:.0f} MB for a minute of it"
    yield Row(
        "The viewer's peak memory in that hour", f"{long:.0f} MB", beside, "300 MB", long < 300
    )
