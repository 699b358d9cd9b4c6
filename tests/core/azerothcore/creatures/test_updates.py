"""A creature or an object is updated only when something of its own is due."""

from itertools import pairwise

import pytest

from drypull_core.azerothcore.creatures import fighting, life, objects, sight
from drypull_core.azerothcore.creatures.motion import Motion
from drypull_core.azerothcore.creatures.roster import roster_of
from drypull_core.azerothcore.creatures.units import Unit
from drypull_core.azerothcore.smartai.script import Script
from tests.core.azerothcore.scenes import PULL, STRIPS, Scene, unit
from tests.smart_arena import MAGE, OGRE, path, row

SPAWN = "gm spawn creature_1 40 43"
TRAP = "UPDATE gameobject_template SET type = 6, data2 = 4, data5 = 3 WHERE entry = 2;"
scene = Scene(
    row("victim_health 0 50", "talk 0", of=3),
    sql=TRAP + path("waypoint_data", 5, (40, 44)) + "UPDATE waypoint_data SET delay = 9000;",
    layer=STRIPS,
    toml="[spells.poke]\ndamage = 1\nrange_yards = 99\ngcd = false\n",
)
WALK, STAND = scene.order("set_run 0"), scene.order("combat_movement 0")
SOUTH, LEAP = scene.order("move_to", "position", at=(40, 79)), scene.order("jump 40 1", at=(0, 0))
PATROL, WANDER = scene.order("start_path 5 1"), scene.order("wander 9")
PANIC, RETIRE = scene.order("flee_for_help"), scene.order("scripted_spawn 0")
CARRY = scene.order("teleport 0", at=(50, 0))


@pytest.fixture
def calls(monkeypatch):
    """Return a function that notes the time of each call of another, from now on."""

    def watch(run, owner, name):
        noted, real = [], getattr(owner, name)

        def note(*arguments):
            noted.append(run.world.ms)
            return real(*arguments)

        monkeypatch.setattr(owner, name, note)
        return noted

    return watch


@pytest.mark.parametrize(
    "lines",
    [
        [],
        [PATROL],
        [WANDER, f"gm aura {OGRE} stun 9s"],
        [PULL, PANIC, f"gm aura {OGRE} freeze 9s", "gm place hero 40 10"],
        [STAND, "gm place hero 40 10", PULL],
        [SOUTH, f"control {OGRE}"],
        [WANDER, f"control {OGRE}"],
        [f"gm kill {OGRE}"],
        [RETIRE],
    ],
    ids=["idle", "delay", "stun", "panic", "stands", "control", "wander", "corpse", "gone"],
)
def test_one_that_can_only_wait_is_not_updated(calls, lines):
    run = scene.play(SPAWN, *lines, "wait 1s")
    updates = calls(run, life, "update")
    run.play("wait 7s")
    assert updates == []


def test_one_far_from_home_in_a_dungeon_does_not_watch_its_leash(calls):
    run = scene.play("gm place hero 90 0 hall", "gm spawn creature_1 0 0 hall", CARRY, STAND, PULL)
    updates = calls(run.play("wait 1s"), life, "update")
    run.play("wait 12s")
    assert updates == []


def test_a_fighter_that_stands_is_updated_only_to_swing_and_does_no_more_than_that(calls):
    run = scene.play(SPAWN, "gm place ally 41 43", PULL, f"gm hit {OGRE} 500", "wait 1500ms")
    updates = calls(run, life, "update")
    parts = (Script, "think"), (Motion, "update"), (Motion, "plan"), (fighting, "measure_reach")
    rest = [calls(run, *each) for each in (*parts, (fighting, "choose"))]
    run.play(f"cast poke {OGRE}", "gm place ally 42 43", "wait 3s")
    assert (updates, rest) == ([2050, 4050], [[]] * 5)


def test_a_list_is_weighed_only_after_a_rival_has_gained_threat(calls):
    run = scene.play(SPAWN, PULL, *[f"cast poke {OGRE}"] * 3, f"as ally cast poke {OGRE}")
    weighings, thoughts = (
        calls(run.play("wait 500ms"), fighting, "choose"),
        calls(run, Script, "think"),
    )
    run.play("wait 3s", f"as ally cast poke {OGRE}", "wait 3s")
    assert (weighings, thoughts) == ([1000, 4000], [])


def test_one_that_is_hurt_is_updated_on_each_beat_until_it_is_whole(calls):
    run = scene.play("wait 500ms", SPAWN, f"gm hit {OGRE} 600", "wait 500ms")
    updates = calls(run, life, "update")
    run.play("wait 9s")
    assert [ms for ms in updates if ms % 100 == 0][:2] == [2500, 4500]
    assert (len(updates) <= 5, run.actor(OGRE).health) == (True, 1000)


@pytest.mark.parametrize(
    ("lines", "period_ms"), [([WALK, SOUTH], 400), ([SOUTH], 100), ([LEAP], 50)]
)
def test_one_on_a_trip_moves_about_a_yard_at_a_time_and_does_not_think(calls, lines, period_ms):
    run = scene.play(SPAWN, *lines, "wait 100ms")
    moves, thoughts = calls(run, Motion, "update"), calls(run, Script, "think")
    run.play("wait 1200ms")
    assert ({later - first for first, later in pairwise(moves)}, thoughts) == ({period_ms}, [])


def test_a_corpse_is_updated_to_go_and_to_respawn(calls):
    run = scene.play(SPAWN, f"gm kill {OGRE}", "wait 1s")
    updates = calls(run, life, "update")
    run.play("wait 31s")
    assert updates in ([30_000], [30_000, 30_050])


def test_a_row_that_waits_for_its_victims_health_wakes_its_owner_only_once_it_holds(calls):
    run = scene.play("gm spawn creature_3 40 43", f"gm threat {MAGE} hero", "wait 500ms")
    thoughts = calls(run, Script, "think")
    run.play("wait 500ms", "gm hit hero 60000", "wait 50ms")
    assert (run.said(), thoughts) == ([(1050, "0")], [1050])


def test_a_door_is_not_updated_and_a_trap_looks_four_times_a_second_but_in_its_cooldown(calls):
    run = scene.play("gm spawn object_1 5 5", "gm spawn object_2 9 9", "wait 100ms")
    updates, thoughts = calls(run, objects, "update"), calls(run, Script, "think")
    run.play("wait 1s")
    assert (updates, thoughts) == ([300, 550, 800, 1050], [])
    run.play("gm place hero 9 9", "wait 400ms")
    updates.clear()
    run.play("wait 2500ms")
    assert updates == []


def test_monsters_with_no_rivals_do_not_look_at_one_another(calls):
    run = scene.play("gm despawn hero", "gm despawn ally")
    looks = calls(run, sight, "notice")
    run.play(SPAWN, "gm spawn creature_1 41 43")
    meetings = calls(run, sight, "meet_creatures")
    run.play(SOUTH, "wait 1s")
    assert (looks, meetings) == ([], [])


def test_a_search_in_a_crowd_measures_only_those_in_the_cells_around(calls):
    run = scene.play("gm spawn creature_1 8 8", *(f"gm spawn creature_1 24 {y}" for y in range(20)))
    measured = calls(run, Unit, "gap_to")
    assert roster_of(run.world).near(unit(run), 3) == [unit(run)]
    assert len(measured) == 3  # Itself, and the two players.
