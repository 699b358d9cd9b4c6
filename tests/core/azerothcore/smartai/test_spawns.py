"""The actions that summon and despawn, at their limits. From the server's `SmartScript`."""

import pytest

from tests.core.azerothcore.scenes import Scene, times, unit
from tests.smart_arena import IMP, OGRE, insert

SPAWN = "gm spawn creature_1 40 43"
GROUP = {"summonerid": 1, "groupid": 3, "entry": 1, "position_x": -5, "position_y": -5}
scene = Scene(sql=insert("gameobject_summon_groups", GROUP))
CALL_IMP, CALL_DOOR = scene.order("summon 4 8"), scene.order("summon_object 1")
CALL_GROUP, CLEAR = scene.order("summon_object_group 3"), scene.order("remove_objects")
DESPAWN = {for_good: scene.order(f"despawn 0 1 {for_good}") for for_good in (0, 1)}
ONCE, START = (scene.order(f"scripted_spawn {on} 5 5 7 9") for on in (1, 2))
BY_FLAGS = {flags: scene.order(f"summon 4 8 0 0 0 {flags}") for flags in (1, 2)}
VORTEX = scene.order("summon_vortex 4 0 4 0 3 90")
CONE_AT_NOBODY = scene.order("summon_cone 4 0 1 1 0 0", "victim")


def test_removing_its_objects_leaves_the_creatures_that_it_summoned():
    run = scene.play(SPAWN, CALL_IMP, CALL_DOOR, CLEAR, "wait 100ms")
    assert [each.actor for each in run.all("despawned")] == ["object_1_1"]


def test_a_group_of_objects_is_one_firing():
    run = scene.play(SPAWN, CALL_GROUP)
    assert (run.actor("object_1_1").at, len(run.all("row_fired")), run.whys()) == ((5, 5), 1, [])


@pytest.mark.parametrize("for_good", DESPAWN)
def test_one_that_is_removed_from_the_world_does_not_respawn(for_good):
    assert (OGRE in scene.play(SPAWN, DESPAWN[for_good], "wait 2200ms").view.actors) != for_good


def test_a_single_scripted_spawn_is_at_once_and_takes_none_of_the_rows_times():
    run = scene.play(SPAWN, f"gm kill {OGRE}", "wait 100ms", ONCE, "wait 100ms")
    assert run.actor(OGRE).health == 1000
    assert (unit(run).respawn_delay_s, unit(run).corpse_delay_s) == (300, 60)


def test_starting_scripted_spawns_takes_the_rows_times():
    me = unit(scene.play(SPAWN, START))
    assert (me.respawn_delay_s, me.corpse_delay_s) == (7, 9)


@pytest.mark.parametrize(("flags", "summoner"), [(1, OGRE), (2, "hero")])
def test_only_the_second_flag_makes_the_invoker_the_summoner(flags, summoner):
    assert scene.play(SPAWN, BY_FLAGS[flags]).world.actors[IMP].summoner.key == summoner


@pytest.mark.parametrize("order", [VORTEX, CONE_AT_NOBODY])
def test_a_figure_with_no_room_still_has_its_first_summon(order):
    assert len(times(scene.play(SPAWN, order), "spawned", template="creature_4")) == 1
