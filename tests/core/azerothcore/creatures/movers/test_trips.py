"""Going to a point, charging, leaping and going home, as the server's movement generators do."""

import pytest

from tests.core.azerothcore.scenes import (
    EAST,
    IDLE,
    NOD,
    PULL,
    WAVE,
    degrees,
    exact,
    nod,
    speed,
    template,
    texts,
    unit,
    wave,
)
from tests.smart_arena import MARK, OGRE, insert, row

SPAWN = "gm spawn creature_1 10 10"
SPELLS = """[spells.rush]\ncharge = true\nprovokes = false\ntarget = "any"
[spells.dart]\ncharge = true\ntarget = "ground"
[spells.pounce]\ntarget = "any"\nprovokes = false
effects.leap = { charge = true, tags = ["effect_41"] }\n"""


def test_a_trip_of_under_a_yard_ends_just_where_it_was_sent(smart):
    run = smart(wave("move_to", "position", at=(10.3, 10))).play(SPAWN, WAVE, "wait 1s")
    assert exact(run) == (10.3, 10)


def test_a_trip_stops_for_a_cast_and_counts_as_over_once_that_has_gone(smart):
    slow = f"UPDATE spell_dbc SET CastingTimeIndex = 5 WHERE ID = {MARK};"
    run = smart(EAST, nod(f"cast {MARK}"), row("movement_ended 8 1", "talk 0"), sql=slow)
    run.play(SPAWN, WAVE, "wait 1s", NOD, "wait 3s")
    assert (run.actor(OGRE).at, run.said()) == ((17, 10), [(3000, "0")])


def test_a_jump_is_not_heard_as_a_numbered_point(smart):
    rows = row("movement_ended 16", "talk 0"), row("movement_ended 16 1", "talk 1")
    assert texts(smart(wave("jump 10 10", at=(12, 10)), *rows).play(SPAWN, WAVE, "wait 1s")) == [
        "0"
    ]


# Charges and leaps


def rush(smart, cast, *rows, sql="", lines=()):
    run = smart(IDLE, *rows, sql=sql, toml=SPELLS).play("gm spawn creature_1 40 70", *lines)
    return run.play(f"as {OGRE} cast {cast}")


@pytest.mark.parametrize(
    ("cast", "yards_per_s", "end"),
    [("rush hero", 42, (40, 41.5)), ("dart 60 70", 42, (60, 70)), ("pounce hero", 21, (40, 40))],
)
def test_a_charge_ends_at_the_edge_of_its_target_and_a_leap_on_top(smart, cast, yards_per_s, end):
    run = rush(smart, cast)
    assert (speed(run), exact(run.play("wait 2s"))) == (yards_per_s, end)


@pytest.mark.parametrize(("rate", "yards_per_s"), [(0.5, 10.5), (2, 28)])
def test_a_leap_is_three_times_as_fast_as_a_run_up_to_28_yards_a_second(smart, rate, yards_per_s):
    assert speed(rush(smart, "pounce hero", sql=template(f"speed_run = {rate}"))) == yards_per_s


def test_a_rooted_creature_does_not_charge(smart):
    run = rush(smart, "rush hero", row("respawn", "set_root 1"))
    assert (list(unit(run).motion.legs), run.play("wait 1s").all("moved")) == ([], [])


@pytest.mark.parametrize(("cast", "end"), [("rush hero", (50, 70)), ("pounce hero", (40, 40))])
def test_a_leap_takes_the_place_of_a_jump_and_a_charge_does_not(smart, cast, end):
    run = rush(smart, cast, wave("jump 10 10", at=(50, 70)), lines=[WAVE])
    assert run.play("wait 2s").actor(OGRE).at == end


def test_a_charge_is_aimed_from_just_where_a_walker_has_got_to(smart):
    rows = row("respawn", "set_run 0"), wave("move_to", "position", at=(70, 42))
    run = smart(*rows, toml=SPELLS).play("gm spawn creature_1 38 42", WAVE, "wait 800ms")
    assert exact(run.play(f"as {OGRE} cast rush hero", "wait 1s")) == (40, 41.5)


def test_a_controlled_creature_and_a_player_charge_at_once(smart):
    run = rush(smart, "dart 60 70", lines=[f"control {OGRE}", "gm set hero anchored=false"])
    run.play("cast dart 20 40")
    assert [(each.ms, each.actor) for each in run.all("charged")] == [(0, OGRE), (0, "hero")]


# Going home

HOME = row("reached_home", "talk 0")


def evading(smart, *rows, **more):
    """An ogre that has just given up a fight, 14 yd north of its home."""
    run = smart(HOME, *rows, **more).play("gm spawn creature_1 40 57", PULL, "wait 3s")
    return run.play("gm despawn hero")


def test_it_runs_home_whatever_its_gait_and_turns_the_way_that_it_stood(smart):
    run = evading(smart, row("respawn", "set_run 0")).play("wait 3s")
    assert (run.said(), run.actor(OGRE).at, degrees(run)) == ([(5050, "0")], (40, 57), 0)


@pytest.mark.parametrize("wait", ["", "wait 1s"])
def test_an_order_on_the_way_home_ends_the_evade_with_no_arrival(smart, wait):
    run = evading(smart, row("data_set 1 1", "move_to", "position", at=(60, 50)))
    run.play(wait, f"gm event {OGRE} data_set 1 1", "wait 5s", f"gm threat {OGRE} ally")
    assert (run.said(), run.actor(OGRE).target) == ([], "ally")


def test_its_addons_aura_is_back_when_it_is_home(smart):
    sql = insert("creature_template_addon", {"entry": 1, "auras": str(MARK)})
    run = evading(smart, row("evade", f"remove_aura {MARK}"), sql=sql)
    assert list(run.actor(OGRE).auras) == []
    assert list(run.play("wait 3s").actor(OGRE).auras) == [f"spell_{MARK}"]
