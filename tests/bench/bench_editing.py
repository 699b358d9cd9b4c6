"""From saving a file to the result on a real terminal, two minutes into a fight."""

import shutil
import statistics
import time

from drypull_core.loading.loader import load
from drypull_core.schema.source import BUILTIN_DIR, Source
from drypull_core.script.runner import rerun
from drypull_replays.format.recorder import Recorder
from tests.bench import Row, best_seconds
from tests.sessions.processes import DRYPULL

SAVES = 7
# A key press every half second, so that there is as much to play again as a person would leave.
FIGHT = ("move 17 5", "wait 4s", *("attack hamhock", "wait 500ms") * 232)
BOSS = "creature_900002"
SQL_FIGHT = (
    "gm set hero max_health=100000 health=100000",
    "gm place hero 38 5",
    *(f"attack {BOSS}", "wait 500ms", "cast strike", "wait 500ms") * 120,
    f"expect actor {BOSS} alive=true in_combat=true",
    f"expect cast_went caster={BOSS} spell=spell_900004",
)


def stockade(number):
    return f'include = ["stockade"]\n[spells.chain_lightning.chain]\nfactor = 0.6{number}\n'


def bolt_ms(number):
    return str(3007 + 200 * number)


def lantern(number):
    """The boss is awake, and lasts into his third phase. A save changes his first bolt's timer."""
    sql = (BUILTIN_DIR / "scenarios" / "lantern" / "lantern.sql").read_text(encoding="utf-8")
    timer = f"{bolt_ms(number)}, {bolt_ms(number)}, 9000"
    for old, new in (("768, 5, ", "0, 15, "), ("3000, 4000, 9000", timer)):
        assert sql.count(old) == 1
        sql = sql.replace(old, new)
    return sql


def save_seconds(scenario_file, lines, file, content, words):
    """Return the time from each save of `content(n)` until `words(n)` show, and a bare run's."""
    from tests.bench.terminal import terminal

    replay = file.with_suffix(".replay")
    file.write_text(content(0), encoding="utf-8")
    scenario = load(Source(str(scenario_file)))
    with Recorder(replay, scenario, 0) as recorder:
        runner = rerun(scenario, 0, lines, sinks=[recorder])
    assert (runner.world.ms, runner.failures) == (120_000, [])
    timings = []
    with terminal([*DRYPULL, "play", "--from", str(replay), "--paused"], (120, 40)) as shown:
        shown.wait_for("quit")
        for number in range(1, SAVES + 1):
            shown.idle(0.5 + number / 70)
            start = time.perf_counter()
            file.write_text(content(number), encoding="utf-8")
            timings.append(shown.wait_for(words(number)) - start)
    return timings, best_seconds(lambda: rerun(load(Source(str(scenario_file))), 0, lines))


def row(what, timings, bare_s, target, holds):
    return Row(
        what,
        f"{statistics.median(timings) * 1000:.0f} ms, at worst {max(timings) * 1000:.0f} ms",
        f"{bare_s * 1000:.0f} ms to load and run the same lines headless",
        target,
        holds,
    )


def rows(folder):
    file = folder / "mine.toml"
    timings, bare_s = save_seconds(file, FIGHT, file, stockade, lambda n: f"-> 0.6{n}")
    what = "From a save to the new result on screen, two minutes into the Stockade"
    yield row(what, timings, bare_s, "under a second", max(timings) < 1)

    shutil.copytree(BUILTIN_DIR / "scenarios" / "lantern", folder / "lantern")
    scenario_file = shutil.copy(BUILTIN_DIR / "scenarios" / "lantern.toml", folder)
    file = folder / "lantern" / "lantern.sql"
    timings, bare_s = save_seconds(scenario_file, SQL_FIGHT, file, lantern, bolt_ms)
    what = "The same for a SQL file, two minutes into `lantern`'s boss fight"
    yield row(what, timings, bare_s, "0.25 s", statistics.median(timings) <= 0.25)
