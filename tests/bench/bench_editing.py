"""From saving a file to the result on a real terminal, two minutes into the Stockade."""

import statistics
import time

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.script.runner import rerun
from drypull_replays.format.recorder import Recorder
from tests.bench import Row, best_seconds
from tests.sessions.processes import DRYPULL

SAVES = 7
# A key press every half second, so that there is as much to play again as a person would leave.
FIGHT = ("move 17 5", "wait 4s", *("attack hamhock", "wait 500ms") * 232)


def content(number):
    return f'include = ["stockade"]\n[spells.chain_lightning.chain]\nfactor = 0.6{number}\n'


def rows(folder):
    from tests.bench.terminal import terminal

    file, replay = folder / "mine.toml", folder / "two_minutes.replay"
    file.write_text(content(""), encoding="utf-8")
    scenario = load(Source(str(file)))
    with Recorder(replay, scenario, 0) as recorder:
        assert rerun(scenario, 0, FIGHT, sinks=[recorder]).world.ms == 120_000
    timings = []
    with terminal([*DRYPULL, "play", "--from", str(replay), "--paused"], (120, 40)) as shown:
        shown.wait_for("quit")
        for number in range(1, SAVES + 1):
            shown.idle(0.5 + number / 70)
            start = time.perf_counter()
            file.write_text(content(number), encoding="utf-8")
            timings.append(shown.wait_for(f"-> 0.6{number}") - start)
    bare = best_seconds(lambda: rerun(load(Source(str(file))), 0, FIGHT))
    yield Row(
        "From a save to the new result on screen, two minutes into the Stockade",
        f"{statistics.median(timings) * 1000:.0f} ms, at worst {max(timings) * 1000:.0f} ms",
        f"{bare * 1000:.0f} ms to load and run the same lines headless",
        "under a second",
        max(timings) < 1,
    )
