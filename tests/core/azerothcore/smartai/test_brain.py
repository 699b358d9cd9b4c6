"""A script's life: respawns, following and its main spell. From the server's `SmartAI`."""

import pytest

from drypull_core.azerothcore.creatures.flags import MoveKind
from tests.core.azerothcore.scenes import STRIPS, Scene, creature, emotes, exact, times, unit
from tests.smart_arena import MAGE, OGRE, SLOW_BOLT, ZAP, insert, path, row

SPAWN, ON_THE_ROAD = "gm spawn creature_1 40 50 field", "gm spawn creature_1 0 0 road"
STAB, MAIN, FROM_RANGE = 9, 0x400, 0x40
SPELLS = (
    insert("spellrange_dbc", {"id": 7, "rangemax_1": 20, "rangemax_2": 20})
    + insert("spellrange_dbc", {"id": 8, "rangemax_1": 5, "rangemax_2": 5})
    + "UPDATE spell_dbc SET RangeIndex = 7, PreventionType = 1;"
    + insert(
        "spell_dbc",
        {"id": STAB, "rangeindex": 8, "castingtimeindex": 1, "effect_1": 2, "implicittargeta_1": 6},
    )
)
scene = Scene(
    row("follow_ended", "emote 1"),
    row("waypoint_reached", "emote 2"),
    row("escort_reached", "emote 3"),
    row("respawn", "set_phase 1", source=1),
    row("sight_out_of_combat 2 9 0 0 0", "emote 1", of=15),
    row("sight_out_of_combat 2 9 0 0 1", "emote 1", of=16),
    row("death", f"cast {STAB} {MAIN}", of=11),
    row("death", f"cast {STAB} {MAIN}", of=12),
    row("death", f"cast {ZAP} {FROM_RANGE}", of=12),
    row("death", f"cast {ZAP} {MAIN}", of=13, event_flags=0x4),
    row("death", f"custom_cast {ZAP} {MAIN}", of=14),
    row("death", f"cast {ZAP} {MAIN}", of=3),
    sql=SPELLS
    + "".join(map(creature, range(11, 17)))
    + path("waypoints", 6, (40, 57))
    + path("waypoint_data", 5, (40, 52), (40, 50)),
    toml="[auras.hush]\nsilences = true\n",
    layer=STRIPS,
)
FOLLOW, TO_THE_IMP = scene.order("follow 2", "invoker"), scene.order("follow 2 0 4", "invoker")
FOLLOW_GUIDE, UNFOLLOW = scene.order("follow 2", "closest_creature 2"), scene.order("follow")
ROOT, EVADE, REBORN = (scene.order(each) for each in ("set_root 1", "evade", "scripted_spawn 1"))
ESCORT, PAUSE = scene.order("start_escort 2 6 0 0 0 2"), scene.order("pause_escort 9000")
LEAVE, TURN_COAT = scene.order("stop_escort 500"), scene.order("set_faction 35")
GO = scene.order("move_to 1", "position", at=(40, 52))
PATROL, STAND = scene.order("start_path 5 1"), scene.order("wander 0")
DOOR_GOES = scene.order("despawn 0 1", source=1)
WANDER = scene.order("wander 5")
OTHER_SPELL = scene.order(f"cast {SLOW_BOLT}", "invoker", of=3)
PULL = f"gm threat {OGRE} hero"


@pytest.mark.parametrize(("x", "ended"), [(8, [(1050, 1)]), (9, [])])
def test_following_ends_within_5_and_a_half_yards_of_the_creature_that_it_names(x, ended):
    others = f"gm spawn creature_4 {x} 0 road", "gm place hero 20 0 road"
    assert emotes(scene.play(ON_THE_ROAD, *others, ROOT, TO_THE_IMP, "wait 2200ms")) == ended


def test_a_follower_that_has_arrived_vanishes_after_5_seconds_and_goes_after_5_more():
    run = scene.play(SPAWN, "gm spawn creature_4 40 42 field", TO_THE_IMP, "wait 11200ms")
    assert (run.shown("visible").ms, times(run, "despawned")) == (1050 + 5050, [1050 + 2 * 5050])


@pytest.mark.parametrize(("x", "gone"), [(62, []), (63, [1050])])
def test_a_follower_goes_once_its_player_is_60_yards_off(x, gone):
    run = scene.play(ON_THE_ROAD, f"gm place hero {x} 0 road", ROOT, FOLLOW, "wait 1100ms")
    assert times(run, "despawned") == gone


def test_a_follower_of_a_creature_stays_however_far_that_is():
    run = scene.play(ON_THE_ROAD, "gm spawn creature_2 90 0 road", ROOT, FOLLOW_GUIDE)
    assert times(run.play("wait 1100ms"), "despawned") == []


def test_one_that_has_stopped_following_stands_and_does_not_miss_its_player():
    run = scene.play(SPAWN, FOLLOW, "wait 500ms", UNFOLLOW, "gm despawn hero", "wait 1100ms")
    assert run.actor(OGRE).at in ((40, 46), (40, 47))


def test_a_follower_whose_leader_has_gone_stays_where_it_evades():
    run = scene.play(SPAWN, "gm spawn creature_2 50 50 field", FOLLOW_GUIDE, PULL, "wait 2s")
    run.play("gm despawn creature_2_1", EVADE, "wait 1s")
    assert (exact(run), unit(run).actor.evading) == ((40, 43), False)


def test_one_that_has_stopped_following_does_not_take_up_its_patrol():
    run = scene.play(SPAWN, PATROL, FOLLOW, UNFOLLOW, "wait 1s")
    assert run.all("moved") == []


def test_a_respawn_gives_it_its_templates_faction_back():
    run = scene.play(SPAWN, TURN_COAT, REBORN, "wait 100ms", f"cast spell_{ZAP} {OGRE}")
    assert len(run.all("damage", target=OGRE)) == 1


def test_a_respawn_calls_its_leaving_off():
    run = scene.play(SPAWN, ESCORT, LEAVE, REBORN, "wait 1s")
    assert unit(run).visible


def test_a_trip_is_neither_a_waypoint_nor_a_point_of_an_escort():
    assert emotes(scene.play(SPAWN, ESCORT, PAUSE, GO, "wait 1s")) == []


def test_the_patrol_that_it_takes_up_on_reaching_home_repeats():
    run = scene.play(SPAWN, PATROL, STAND, PULL, "wait 100ms", EVADE, "wait 3s")
    assert [each.to for each in run.all("moved")].count((40, 52)) >= 2


@pytest.mark.parametrize(("entry", "y"), [(11, 43), (12, 58), (13, 43), (14, 43)])
def test_its_main_spell_is_one_of_a_loaded_cast_row_that_reaches_beyond_melee(entry, y):
    key = f"creature_{entry}_1"
    run = scene.play(
        f"gm spawn creature_{entry} 40 59 field", f"gm threat {key} hero", "wait 2400ms"
    )
    assert exact(run, key) == (40, y)


def test_a_caster_that_is_silenced_in_another_spell_than_its_main_one_stays_back():
    run = scene.play("gm spawn creature_3 40 55 field", f"gm threat {MAGE} hero", OTHER_SPELL)
    assert run.play(f"gm aura {MAGE} hush", "wait 500ms").all("moved") == []


def test_an_object_that_comes_back_runs_its_respawn_rows_and_is_then_reset():
    run = scene.play("gm spawn object_1 5 5 field", DOOR_GOES, "wait 2200ms")
    assert (len(run.targets("object_1")), run.actor("object_1_1").phase) == (2, 0)


def test_a_patrols_point_is_told_twice_as_an_arrival_and_as_a_waypoint():
    assert [number for _, number in emotes(scene.play(SPAWN, PATROL, "wait 1s"))] == [2, 2]


@pytest.mark.parametrize(
    ("orders", "kind"), [([], MoveKind.IDLE), ([PATROL, WANDER], MoveKind.WANDER)]
)
def test_it_takes_up_a_patrol_on_reaching_home_only_with_a_path_and_nothing_else_to_do(
    orders, kind
):
    run = scene.play(SPAWN, *orders, PULL, "wait 100ms", EVADE, "wait 1500ms")
    assert (run.world.actors[OGRE].evading, unit(run).motion.top.kind) == (False, kind)


@pytest.mark.parametrize(("entry", "looks"), [(15, True), (16, False), (1, False)])
def test_only_one_with_a_row_for_it_looks_out_for_other_creatures(entry, looks):
    me = unit(scene.play(f"gm spawn creature_{entry} 5 5 field"), f"creature_{entry}_1")
    assert (me in me.roster.lookouts) == looks
