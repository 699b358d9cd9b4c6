"""What an order leaves behind for later: after a fight, a respawn or an escort."""

import pytest

from tests.core.azerothcore.scenes import PULL, Scene, degrees, exact, template, unit
from tests.smart_arena import OGRE, path, row

SPAWN = "gm spawn creature_1 40 50"
scene = Scene(
    row("reached_home", "talk 0"),
    sql=template("npcflag = 1")
    + path("waypoint_data", 5, (40, 70))
    + path("waypoints", 6, (40, 57), (47, 57))
    + "UPDATE waypoint_data SET move_type = 1;",
)
FOLLOW, EVADE, REBORN = (
    scene.order("follow 2", "invoker"),
    scene.order("evade"),
    scene.order("scripted_spawn 1"),
)
PATROL, STAND = (
    scene.order("start_path 5 1"),
    scene.order("wander 0") + "\n" + scene.order("stop_movement"),
)
HOME_HERE, HOME_AT_SPAWN = scene.order("set_home 0"), scene.order("set_home 1")
EAST, TO_HERO = scene.order("move_to", "position", at=(54, 50)), scene.order("move_to", "invoker")
NO_CHASE, UNROOT = scene.order("combat_movement 0"), scene.order("set_root 0")
ESCORT, STOP_ESCORT = scene.order("start_escort 2 6 0 0 0 2"), scene.order("stop_escort")
PAUSE, SELL = scene.order("pause_escort 1000"), scene.order("set_npc_flags 128")
NO_FLAGS = scene.order("set_npc_flags 0")
ALLY_PULLS = f"gm threat {OGRE} ally"


def test_a_follower_goes_back_to_its_leader_after_a_fight():
    run = scene.play(SPAWN, FOLLOW, ALLY_PULLS, "wait 1s", EVADE, "wait 3s")
    assert exact(run) == (40, 36.4)


def test_a_respawn_forgets_whom_it_followed():
    run = scene.play(SPAWN, FOLLOW, "wait 1s", REBORN, "wait 100ms", ALLY_PULLS, "wait 1s", EVADE)
    assert run.play("wait 3s").actor(OGRE).at == (40, 50)


def test_one_that_has_a_path_takes_it_up_again_on_reaching_home():
    run = scene.play(SPAWN, PATROL, STAND, PULL, "wait 1s", EVADE, "wait 5s")
    assert run.actor(OGRE).at == (40, 70)


@pytest.mark.parametrize(("order", "home"), [("", (54, 50)), (HOME_AT_SPAWN, (40, 50))])
def test_a_home_is_set_where_it_stands_or_back_at_its_spawn(order, home):
    run = scene.play(SPAWN, EAST, "wait 2100ms", HOME_HERE, order, PULL, "wait 1s", EVADE)
    assert (run.play("wait for said").actor(OGRE).at, run.whys()) == (home, [])


def test_switching_combat_movement_off_stops_a_chase_on_the_spot():
    run = scene.play("gm spawn creature_1 40 70", PULL, "wait 1050ms", NO_CHASE, "wait 1s")
    assert exact(run) == (40, 63)


@pytest.mark.parametrize("order", [NO_CHASE, UNROOT])
def test_a_trip_goes_on_when_combat_movement_or_a_root_is_switched_off(order):
    run = scene.play(SPAWN, PULL, EAST, "wait 500ms", order, "wait 500ms")
    assert exact(run) == (47, 50)


def test_a_trip_to_someone_ends_facing_the_way_that_it_came():
    assert degrees(scene.play("gm spawn creature_1 33 40", TO_HERO, "wait 2s")) == 270


def test_an_escort_that_a_player_starts_takes_its_npc_flags_away_until_it_ends():
    run = scene.play(SPAWN, ESCORT)
    assert (unit(run).npc_flags, unit(run.play("wait 3s")).npc_flags) == (0, 1)


def test_an_escort_that_had_no_npc_flags_keeps_those_that_it_gains_on_the_way():
    run = scene.play(SPAWN, NO_FLAGS, ESCORT, SELL, "wait 3s")
    assert unit(run).npc_flags == 128


def test_an_escorts_last_point_is_its_home():
    run = scene.play(SPAWN, ESCORT, "wait 3s", PULL, "wait 1s", EVADE, "wait for said")
    assert run.actor(OGRE).at == (47, 57)


def test_a_stopped_escort_stands_where_it_is():
    assert exact(scene.play(SPAWN, ESCORT, "wait 500ms", STOP_ESCORT, "wait 2s")) == (40, 53.5)


def test_a_paused_escort_stands_and_then_goes_on():
    run = scene.play(SPAWN, ESCORT, "wait 500ms", PAUSE, "wait 900ms")
    assert (exact(run), run.play("wait 3s").actor(OGRE).at) == ((40, 53.5), (47, 57))


def test_an_escort_runs_all_the_way_back_to_where_its_fight_began_before_it_goes_on():
    run = scene.play(SPAWN, ESCORT, "wait 500ms", "gm place hero 20 53", PULL, "wait 2s", EVADE)
    way = [each.to for each in run.play("wait 6s").all("moved") if each.ms > 2500]
    assert ({(40, 53), (40, 54)} & set(way) != set(), way[-1]) == (True, (47, 57))
