"""Starting an attack, swinging and stopping. Worked out from Unit::Attack and SmartAI."""

from itertools import pairwise

import pytest

from tests.core.azerothcore.scenes import (
    AURAS,
    PULL,
    Scene,
    creature,
    degrees,
    emotes,
    evades,
    exact,
    shown,
    template,
    times,
    unit,
    victims,
)
from tests.smart_arena import GUIDE, MAGE, OGRE, row

PLAIN, TRIGGER = "creature_5_1", "creature_6_1"
SPELLS = """[spells.poke]\nthreat = 1\ngcd = false\n[spells.pray]\ntarget = "self"\ncast_ms = 3000
[spells.hum]\ntarget = "self"\nchannel_ms = 3000\n"""
scene = Scene(
    row("aggro", "emote 4"),
    row("aggro", "stop_combat", of=3),
    row("aggro", "emote 4", of=6),
    sql=template("faction = 11", 2) + creature(5, ainame="") + creature(6, flags_extra=128),
    toml=SPELLS + AURAS,
)
SPAWN, POKE = "gm spawn creature_1 40 43", f"cast poke {OGRE}"
ATTACK = scene.order("attack", "invoker")
ATTACK_GUIDE = scene.order("attack", "creatures_within 2 50")
ATTACK_DOOR = scene.order("attack", "closest_object 1")
ATTACK_ITSELF = scene.order("attack")
HIDE_HERO = scene.order("set_phase_mask 2", "invoker")
WALK_OFF = scene.order("move_to 1", "position", at=(40, 70))
LEAP = scene.order("jump 1 1", at=(41, 43))
EVADE, STOP_COMBAT = scene.order("evade"), scene.order("stop_combat")
PACIFY, SHEATHE = scene.order("set_unit_flags 131072"), scene.order("auto_attack 0")
PASSIVE, KNEEL = scene.order("set_react_state 0"), scene.order("set_bytes 8")
SIT, STOP_MOTION = scene.order("set_bytes 1"), "wait 50ms\n" + scene.order("stop_motion 1 1")
TRIGGER_ATTACKS = scene.order("attack", "invoker", of=6)
SHIELD_HERO = scene.order("set_unit_flags 2", "invoker", of=6)
TRIGGER_PASSIVE = scene.order("set_react_state 0", of=6)


def test_an_ordered_attack_starts_a_fight_with_no_threat():
    run = scene.play(SPAWN, ATTACK)
    assert (victims(run), emotes(run)) == ([(0, "hero")], [(0, 4)])
    assert list(run.world.actors[OGRE].threat.values()) == [0]


@pytest.mark.parametrize(
    "lines",
    [
        ["gm spawn creature_2 42 43", f"gm kill {GUIDE}", ATTACK_GUIDE],
        ["gm spawn object_1 42 43", ATTACK_DOOR],
        [ATTACK_ITSELF],
        [HIDE_HERO, ATTACK],
        [EVADE, ATTACK],
        [f"control {OGRE}", ATTACK],
    ],
    ids=["dead", "object", "itself", "other phase", "evading", "controlled"],
)
def test_some_attacks_cannot_be_ordered(lines):
    assert victims(scene.play(SPAWN, *lines)) == []


def test_an_attack_ends_a_trip_and_chases():
    run = scene.play(SPAWN, WALK_OFF, "wait 1s", ATTACK)
    assert (exact(run), list(unit(run).motion.legs)) == ((40, 50), [])
    assert run.play("wait 2s").actor(OGRE).at == (40, 43)


@pytest.mark.parametrize(("wait_ms", "y"), [(100, 70), (1000, 43)])
def test_an_attack_on_its_own_victim_chases_anew_only_if_it_has_left_melee(wait_ms, y):
    run = scene.play(
        SPAWN, ATTACK, WALK_OFF, f"wait {wait_ms}ms", ATTACK, f"wait {3900 - wait_ms}ms"
    )
    assert (run.actor(OGRE).at, len(victims(run))) == ((40, y), 1)


def test_one_whose_script_ends_the_fight_as_it_begins_does_not_chase():
    run = scene.play("gm spawn creature_3 40 60", f"gm threat {MAGE} hero", "wait 1s")
    assert (run.actor(MAGE).target, run.actor(MAGE).in_combat, run.all("moved")) == (
        None,
        False,
        [],
    )


@pytest.mark.parametrize(("spell", "broken"), [("hum", True), ("pray", False)])
def test_entering_combat_breaks_a_scripts_channel_but_not_its_cast(spell, broken):
    run = scene.play(SPAWN, f"as {OGRE} cast {spell}", "wait 100ms", POKE)
    assert (run.actor(OGRE).cast is None) == broken


def test_entering_combat_does_not_break_a_plain_creatures_channel():
    run = scene.play("gm spawn creature_5 40 43", f"as {PLAIN} cast hum", f"cast poke {PLAIN}")
    assert run.actor(PLAIN).cast is not None


def test_it_stands_up_to_fight():
    run = scene.play(SPAWN, SIT, POKE, KNEEL)
    assert [each.detail for each in shown(run, "pose")] == ["sits", "kneels"]


def test_it_faces_its_victim_only_while_it_stands():
    run = scene.play(SPAWN, POKE, "gm place hero 43 43", "wait 100ms")
    assert degrees(run) == 270
    assert degrees(run.play(WALK_OFF, "wait 200ms")) == 180


def test_a_passive_creature_is_in_combat_but_attacks_nobody():
    run = scene.play(SPAWN, PASSIVE, PULL, "wait 1s")
    assert (run.actor(OGRE).in_combat, victims(run)) == (True, [])


def test_one_that_turns_passive_drops_its_victim():
    assert victims(scene.play(SPAWN, PULL, PASSIVE, "wait 1s")) == [(0, "hero"), (50, None)]


# Swings


@pytest.mark.parametrize(
    ("line", "swings_ms"),
    [
        ("", [50, 2050, 4050]),
        (f"gm aura {OGRE} stun 2s", [50, 4050]),
        (f"gm aura {OGRE} calm 2s", [50, 4050]),
        (PACIFY, [50]),
        (SHEATHE, [50]),
        (f"wait 500ms\n{LEAP}", [50, 4050]),
    ],
)
def test_a_swing_that_it_cannot_make_is_lost(line, swings_ms):
    run = scene.play(SPAWN, PULL, "wait 1s", line, "wait 3100ms")
    assert times(run, "swung") == swings_ms


def test_a_swing_waits_for_a_cast():
    run = scene.play(SPAWN, POKE, f"as {OGRE} cast pray", "wait 3s")
    assert all(ms >= 3000 for ms in times(run, "swung"))
    assert len(run.play("wait 2050ms").all("swung")) >= 1


def test_an_off_hand_swings_on_a_clock_of_its_own():
    run = scene.play(SPAWN, f"gm set {OGRE} offhand_damage=1", PULL, "wait 4100ms")
    main, off = (times(run, "swung", hand=hand) for hand in ("main", "off"))
    assert (main, [later - first for first, later in pairwise(off)]) == ([50, 2050, 4050], [2000])


@pytest.mark.parametrize(("y", "swings"), [(44, 1), (45, 0)])
def test_a_swing_reaches_under_5_yards(y, swings):
    run = scene.play(f"gm spawn creature_1 40 {y}", f"gm aura {OGRE} freeze", PULL, "wait 100ms")
    assert len(run.all("swung")) == swings


def test_one_that_cannot_chase_swings_as_soon_as_its_victim_walks_into_reach():
    run = scene.play("gm spawn creature_1 40 45", f"gm aura {OGRE} freeze", POKE, STOP_MOTION)
    assert times(run.play("wait 950ms", "move 40 41", "wait 100ms"), "swung") == [1050]


# Stopping


def test_stopping_combat_breaks_its_cast_and_stops_only_those_who_attack_it():
    run = scene.play(SPAWN, "gm spawn creature_5 42 43", "gm place ally 41 43", f"attack {OGRE}")
    run.play(
        POKE, f"as ally {POKE}", f"as ally attack {PLAIN}", f"as {OGRE} cast pray", STOP_COMBAT
    )
    assert (run.actor("hero").target, run.actor("ally").target) == (None, PLAIN)
    assert (run.one("cast_failed").detail, evades(run)) == ("left combat", [])


def test_a_creature_enters_combat_again_after_its_combat_was_stopped():
    assert emotes(scene.play(SPAWN, POKE, STOP_COMBAT, "wait 1s", POKE)) == [(0, 4), (1000, 4)]


# Triggers


def test_a_trigger_fights_on_while_it_can_attack_the_victim_that_it_was_given():
    run = scene.play("gm spawn creature_6 40 43", TRIGGER_ATTACKS, "wait 1s")
    assert (emotes(run), evades(run, TRIGGER)) == ([(0, 4)], [])
    assert evades(run.play(SHIELD_HERO, "wait 1s"), TRIGGER) == [(1050, "no_foes")]


def test_a_passive_trigger_stays_in_combat_with_no_victim():
    run = scene.play("gm spawn creature_6 40 43", TRIGGER_PASSIVE, TRIGGER_ATTACKS, "wait 1s")
    assert (run.actor(TRIGGER).target, run.actor(TRIGGER).in_combat) == (None, True)
