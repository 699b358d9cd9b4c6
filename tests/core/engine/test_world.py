import hashlib
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from drypull_core.engine.dice import Dice
from drypull_core.feed import codec
from drypull_core.feed.words import Narrator
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source, builtin_scenarios
from tests.arena import Run, builtin

STOCKADE = load(Source("stockade"))
actors = st.sampled_from([*STOCKADE.content.actors, "guard_3"])
xs, ys = st.integers(10, 22), st.integers(3, 8)


def line(form, *parts):
    return st.tuples(*parts).map(lambda values: form.format(*values))


lines = st.one_of(
    line("wait {}ms", st.integers(0, 3000)),
    line("wait {}ms", st.integers(0, 300)),
    line("as {} cast {} {}", actors, st.sampled_from(list(STOCKADE.content.spells)), actors),
    line("as {} move {} {}", actors, xs, ys),
    line("as {} attack {}", actors, actors),
    line("as {} {}", actors, st.sampled_from(["stop", "relog", "cvar x 1"])),
    line("{} {}", st.sampled_from(["control", "release", "gm kill", "gm despawn"]), actors),
    line("gm place {} {} {}", actors, xs, ys),
    line("gm spawn guard {} {}", xs, ys),
    line("gm hit {} {}", actors, st.integers(0, 700)),
    line("gm threat {} {}", actors, actors),
    line("gm aura {} {} 2s", actors, st.sampled_from(list(STOCKADE.content.auras))),
    line(
        "gm set {} {}",
        actors,
        st.sampled_from(["team=enemy", "max_health=9", "mana=0", "copper=5", "ai=none", "name=X"]),
    ),
    line("gm config {}", st.sampled_from(["rules.think_ms=50", "templates.guard.level=3"])),
)


class CheckedRun(Run):
    def on_events(self, world, events):
        super().on_events(world, events)
        assert self.view == world.view()


@given(st.integers(0, 9), st.lists(lines, min_size=10, max_size=30))
def test_the_folded_view_equals_the_worlds_after_every_tick_and_command(seed, script):
    run = CheckedRun(STOCKADE, seed).play("gm place tank 16 5", "wait 1s", *script)
    assert run.view.copy() == run.world.view()


def digest():
    runs = (builtin(name, seed=5) for name in builtin_scenarios())
    played = (run.play(f"release {run.scenario.content.player}", "wait 20s") for run in runs)
    return hashlib.sha256(b"".join(codec.encode(run.events) for run in played)).hexdigest()


def test_events_do_not_depend_on_the_hash_seed():
    command = [
        sys.executable,
        "-c",
        "from tests.core.engine.test_world import digest; print(digest())",
    ]
    printed = {
        subprocess.check_output(
            command, env=os.environ | {"PYTHONHASHSEED": seed}, cwd=Path(__file__).parents[3]
        ).strip()
        for seed in ("1", "2")
    }
    assert printed == {digest().encode()}


def test_another_seed_gives_another_fight():
    one, other = (builtin("stockade", seed=n).play("release tank", "wait 10s") for n in (0, 1))
    assert one.all("damage") != other.all("damage")


def test_a_roll_in_one_stream_does_not_shift_another():
    plain, disturbed = Dice(1), Dice(1)
    disturbed.roll("a", "crit", (1, 100))
    disturbed.roll("b", "attack", (1, 100))
    assert plain.roll("a", "attack", (1, 10**9)) == disturbed.roll("a", "attack", (1, 10**9))


def test_a_roll_covers_its_whole_span_evenly():
    dice = Dice(0)
    counts = Counter(dice.roll("a", "x", (3, 6)) for _ in range(4000))
    # Four standard deviations of a fair count are 110.
    assert sorted(counts) == [3, 4, 5, 6]
    assert all(890 < count < 1110 for count in counts.values())


def test_events_survive_msgpack_and_have_words():
    run = builtin("stockade").play("release tank", "wait 30s")
    assert codec.EventCodec(STOCKADE.catalog).decode(codec.encode(run.events)) == run.events
    narrator = Narrator(STOCKADE.content, STOCKADE.catalog)
    assert [
        words for words in map(narrator.words, run.events) if {"{", "=", "["} & set(words)
    ] == []


def test_json_starts_with_the_time_and_keeps_a_factor_exact(arena):
    hop = arena("H.abc").play("as hamhock cast chain_lightning a", "wait 2s").all("chain_hop")[2]
    assert codec.as_json(hop).startswith('{"ms": 2000, "type": "chain_hop", ')
    assert codec.as_json(hop).endswith('"factor": 0.36}')


def test_the_log_shows_escapes_and_braces_as_text(arena):
    run = arena("a", '[actors.a]\nname = "\\u001b[2J{text}"').play("as a say [{actor}]")
    words = Narrator(run.scenario.content, run.scenario.catalog).words(run.one("said"))
    assert words == "\ufffd[2J{text} says: [{actor}]"


class ForgetfulRun(Run):
    def on_events(self, world, events):
        super().on_events(world, events)
        for place in world.places.values():
            place.settled.clear()


@given(st.integers(0, 9), st.lists(lines, min_size=5, max_size=20))
@settings(max_examples=25)
def test_skipping_settled_creatures_changes_no_event(seed, script):
    script = ["gm place tank 16 5", "wait 4s", *script, "wait 3s"]
    assert (
        Run(STOCKADE, seed).play(*script).events
        == ForgetfulRun(STOCKADE, seed).play(*script).events
    )
