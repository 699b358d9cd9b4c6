"""How pushes, commands and staging move a creature."""

import math

import pytest

from tests.core.azerothcore.scenes import PULL, Scene, evades, exact, times, unit, victims
from tests.smart_arena import GUIDE, OGRE, path, row

SPAWN = "gm spawn creature_1 40 43"
SPELLS = """[spells.kick]\nprovokes = false\nknockback_yards = 10
[spells.toss]\nprovokes = false\nknockback_yards = 10\nknockback_ms = 1000\ntarget = "any"
[spells.dash]\ncharge = true\ntarget = "ground"\n"""
scene = Scene(
    row("movement_ended 16", "talk 0"),
    row("movement_ended 2", "talk 1"),
    sql=path("waypoint_data", 5, (40, 60)),
    toml=SPELLS,
)
PATROL, TRAIL = scene.order("start_path 5"), scene.order("follow 2", "closest_creature 2")
BEFRIEND = scene.order("set_faction 11")
SOUTH, WALK = scene.order("move_to", "position", at=(40, 79)), scene.order("set_run 0")


def test_a_fighter_that_is_pushed_away_runs_back():
    run = scene.play(SPAWN, PULL, "wait 500ms", f"cast kick {OGRE}")
    assert (run.actor(OGRE).at, run.play("wait 1600ms").actor(OGRE).at) == ((40, 53), (40, 43))


def test_a_fighter_that_is_put_elsewhere_runs_back():
    run = scene.play(SPAWN, PULL, "wait 500ms", f"gm place {OGRE} 40 50", "wait 1200ms")
    assert run.actor(OGRE).at == (40, 43)


@pytest.mark.parametrize("line", ["move 40 30", "cast dash 40 29", "gm place hero 40 30"])
def test_a_chaser_goes_after_a_player_however_they_move(line):
    run = scene.play(SPAWN, "gm set hero anchored=false", PULL, "wait 500ms", line, "wait 4s")
    assert (run.actor("hero").at, run.actor(OGRE).at) == ((40, 30), (40, 33))


def test_a_follower_goes_after_a_creature_that_a_command_moves():
    run = scene.play(SPAWN, "gm spawn creature_2 40 50", TRAIL, "wait 2s", f"as {GUIDE} move 60 50")
    assert math.dist(run.play("wait 5s").actor(OGRE).at, (60, 50)) < 7


def test_a_patrol_that_is_put_elsewhere_goes_on_to_its_point():
    run = scene.play(SPAWN, PATROL, "wait 1s", f"gm place {OGRE} 45 60", "wait for said")
    assert (run.said(), run.actor(OGRE).at) == ([(3100, "1")], (40, 60))


def test_a_patrol_that_a_command_leads_away_has_not_arrived():
    run = scene.play(SPAWN, PATROL, "wait 1s", f"as {OGRE} move 50 45", "wait 3s")
    assert run.said() == []


def test_a_walker_that_is_thrown_is_in_the_air_for_just_the_spells_time():
    run = scene.play(SPAWN, WALK, SOUTH, "wait 800ms", f"cast toss {OGRE}", "wait 2s")
    assert run.said() == [(1850, "0")]


@pytest.mark.parametrize("line", [f"control {OGRE}", f'gm set {OGRE} ai="none"'])
def test_one_that_is_taken_from_its_ai_stops_on_the_spot(line):
    assert exact(scene.play(SPAWN, PATROL, "wait 850ms", line, "wait 1s")) == (40, 45)


def test_other_keys_do_not_stop_it_or_change_its_faction():
    run = scene.play(SPAWN, BEFRIEND, SOUTH, "wait 1s", f"gm set {OGRE} armor=5", "wait 1s")
    assert (exact(run), unit(run).faction.id) == ((40, 57), 11)


def test_a_fighter_that_is_given_another_ai_swings_by_the_general_rules():
    run = scene.play(SPAWN, PULL, "wait 1s", f'gm set {OGRE} ai="none"', "wait 2s")
    assert times(run, "swung") == [50, 2050]


def test_an_idle_creature_that_gets_its_ai_back_does_not_evade():
    run = scene.play(
        SPAWN, f'gm set {OGRE} ai="none"', f'gm set {OGRE} ai="worldserver"', "wait 1s"
    )
    assert evades(run) == []


def test_one_whose_fight_ended_under_another_ai_evades_on_getting_its_own_back():
    run = scene.play(SPAWN, PULL, f'gm set {OGRE} ai="none"', "gm despawn hero", "wait 1s")
    assert evades(run.play(f'gm set {OGRE} ai="worldserver"')) == [(1000, "no_foes")]
    assert victims(run.play("wait 1s", "gm place ally 41 43", f"gm threat {OGRE} ally"))[-1] == (
        2000,
        "ally",
    )
