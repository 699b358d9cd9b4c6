"""The leash and the evade. Worked out from Creature::CanCreatureAttack and the chase."""

import pytest

from tests.core.azerothcore.scenes import (
    AURAS,
    PULL,
    STRIPS,
    Scene,
    creature,
    evades,
    exact,
    template,
    unit,
    victims,
)
from tests.smart_arena import GUIDE, IMP, MAGE, OGRE, insert, path, row

BOSS = "creature_5_1"
SPELLS = """[spells.jeer]\naura = "jeer"\nrange_yards = 99
[auras.jeer]\nduration_ms = 15000\ntaunts = true
[spells.quick]\ntarget = "self"\ncast_ms = 1000\n[spells.long]\ntarget = "self"\ncast_ms = 1050
[spells.call]\ntarget = "self"\nsummon = { template = "creature_4", role = "guardian" }
[auras.crawl]\nspeed_pct = -90\n"""
scene = Scene(
    row("reached_home", "talk 0"),
    row("evade", "die", of=3),
    sql=template("faction = 11", 2)
    + creature(5, type_flags=4)
    + creature(6, minlevel=40, maxlevel=40)
    + insert("creature_classlevelstats", {"level": 40, "class": 1, "basehp0": 1000})
    + path("waypoint_data", 5, (100, 0))
    + path("waypoint_data", 6, (40, 70)),
    layer=STRIPS,
    toml=SPELLS + AURAS,
)
EVADE, STAY, GIVE_UP = (
    scene.order(each) for each in ("evade", "disable_evade 1", "disable_evade 0")
)
STAND, SHEATHE = scene.order("combat_movement 0"), scene.order("auto_attack 0")
SHIELD_HERO = scene.order("set_unit_flags 2", "invoker")
HIDE_HERO = scene.order("set_visible 0", "invoker")
SHIELD_GUIDE = scene.order("set_unit_flags 2", of=2)
CARRY = {of: scene.order("teleport 0", of=of, at=(30, 0)) for of in (1, 5, 6)}
PATROL, PATROL_SOUTH = scene.order("start_path 5"), scene.order("start_path 6")
FORGET_PATH = scene.order("wander 0") + "\n" + scene.order("stop_movement")
PASSIVE, LEAP = scene.order("set_react_state 0"), scene.order("jump 2 1", at=(60, 60))
MAGE_EVADES = scene.order("evade", of=3)
IMP_EVADES = scene.order("evade", of=4)
GUIDE_ATTACKS = scene.order("attack", "closest_creature 1", of=2)


def astray(entry=1, place="road", hero_x=90):
    """A creature 30 yd from its home that crawls after the hero, whom it will not reach."""
    key = f"creature_{entry}_1"
    run = scene.play(f"gm place hero {hero_x} 0 {place}", f"gm spawn creature_{entry} 0 0 {place}")
    return run.play(CARRY[entry], f"gm aura {key} crawl", f"gm threat {key} hero")


@pytest.mark.parametrize(("entry", "ms"), [(1, 11_000), (6, 13_000)])
def test_a_chaser_far_from_home_gives_up_after_9_seconds_and_one_for_each_10_levels(entry, ms):
    assert evades(astray(entry).play("wait 13s"), f"creature_{entry}_1") == [(ms, "leash")]


def test_a_chaser_never_gives_up_in_a_dungeon():
    assert evades(astray(place="hall", hero_x=190).play(STAND, "wait 12s")) == []


@pytest.mark.parametrize(("hero_x", "gives_up"), [(132, False), (133, True)])
def test_it_gives_up_on_one_who_is_100_yards_off(hero_x, gives_up):
    run = astray().play(STAND, f"gm place hero {hero_x} 0 road", "wait 100ms")
    assert bool(evades(run)) == gives_up


def test_the_leash_counts_from_the_start_of_the_fight():
    run = scene.play("gm place hero 90 0 road", "gm spawn creature_1 0 0 road", CARRY[1], STAND)
    assert evades(run.play("wait 3500ms", PULL, "wait 12s")) == [(14_000, "leash")]


@pytest.mark.parametrize("aura", ["freeze", "stun"])
def test_the_leash_counts_from_the_last_tick_of_a_root_or_a_stun(aura):
    run = astray().play(f"gm aura {OGRE} {aura} 6s", "wait 6s", STAND, "wait 11s")
    assert evades(run) == [(16_000, "leash")]


@pytest.mark.parametrize("aura", ["fear", "daze"])
def test_one_that_is_frightened_does_not_give_up(aura):
    run = astray().play(f"gm place {OGRE} 80 0 road", f"gm aura {OGRE} {aura}", "wait 13s")
    assert evades(run) == []


@pytest.mark.parametrize(("spell", "ms"), [("quick", 11_000), ("long", 13_000)])
def test_only_a_cast_of_over_a_second_renews_the_leash(spell, ms):
    run = astray().play("wait 1500ms", f"as {OGRE} cast {spell}", "wait 1100ms", STAND, "wait 11s")
    assert evades(run) == [(ms, "leash")]


def test_a_taunt_keeps_it_fighting_past_its_leash():
    run = astray().play(STAND, f"cast jeer {OGRE}", "wait 16s")
    assert evades(run) == [(15_000, "leash")]


def test_a_world_boss_gives_up_at_30_yards_from_home_even_when_taunted():
    run = scene.play("gm place hero 90 0 road", "gm spawn creature_5 0 0 road", f"cast jeer {BOSS}")
    assert evades(run.play("wait 1s", CARRY[5], "wait 100ms"), BOSS) == [(1050, "leash")]


def test_one_that_stands_in_melee_keeps_its_leash_though_it_does_not_swing():
    run = astray(hero_x=33).play(SHEATHE, STAND, "wait 4s", "gm place hero 34 0 road", "wait 100ms")
    assert evades(run.play("gm place hero 90 0 road", "wait 12s")) == [(15_000, "leash")]


def test_each_swing_renews_the_leash():
    run = astray(hero_x=33).play("wait 4100ms", STAND, "gm place hero 90 0 road", "wait 12s")
    assert evades(run) == [(15_000, "leash")]


def test_being_attacked_by_a_creature_renews_the_leash():
    run = astray().play(STAND, "gm spawn creature_2 80 0 road", f"gm aura {GUIDE} freeze")
    run.play("wait 4s", GUIDE_ATTACKS, f"gm despawn {GUIDE}", "wait 12s")
    assert evades(run) == [(15_000, "leash")]


def test_a_patrols_leash_is_measured_from_its_next_point():
    run = scene.play("gm place hero 50 0 road", "gm spawn creature_1 0 0 road", PATROL)
    run.play(f"gm aura {OGRE} crawl", PULL, "wait 12s")
    assert evades(run) == [(11_000, "leash")]


def test_a_guardian_has_no_leash():
    run = scene.play("gm place hero 90 0 road", "gm spawn creature_1 2 0 road", PASSIVE)
    run.play(f"as {OGRE} cast call", f"gm aura {IMP} crawl", f"gm threat {IMP} hero")
    assert evades(run.play(f"gm place {IMP} 40 0 road", "wait 12s"), IMP) == []


def test_near_home_an_evade_from_one_that_it_cannot_attack_is_not_the_leashs_doing():
    run = scene.play("gm spawn creature_1 40 43", PULL, "wait 1s", SHIELD_HERO, "wait 1s")
    assert evades(run) == [(1050, "no_foes")]


def test_one_that_may_not_evade_does_so_as_soon_as_it_may():
    run = scene.play("gm spawn creature_1 40 43", STAY, PULL, SHIELD_HERO, "wait 1s")
    assert evades(run.play(GIVE_UP, "wait 1s")) == [(1050, "no_foes")]


def test_an_evade_ends_a_jump():
    run = scene.play("gm spawn creature_1 40 50", PULL, "wait 1100ms", LEAP, EVADE, "wait 1100ms")
    assert (run.actor(OGRE).at, run.play(PULL).actor(OGRE).target) == ((40, 50), "hero")


def test_one_that_its_script_kills_as_it_evades_stays_where_it_is():
    run = scene.play("gm spawn creature_3 40 50", f"gm threat {MAGE} hero", "wait 2s", MAGE_EVADES)
    assert (exact(run.play("wait 2s"), MAGE), unit(run, MAGE).actor.evading) == ((40, 43), False)


def test_a_guardian_can_be_pulled_on_its_way_back():
    run = scene.play("gm spawn creature_1 40 60", PASSIVE, f"as {OGRE} cast call")
    run.play(f"gm threat {IMP} hero", "wait 1s", IMP_EVADES, f"gm threat {IMP} hero")
    assert run.actor(IMP).target == "hero"


def test_a_patrol_that_is_pulled_makes_that_very_spot_its_home():
    run = scene.play("gm spawn creature_1 40 60", PATROL_SOUTH, "wait 850ms", PULL, FORGET_PATH)
    assert exact(run.play("wait 1s", EVADE, "wait for said")) == (40, 62)


def test_one_that_is_pulled_on_a_trip_keeps_its_home():
    run = scene.play(
        "gm spawn creature_1 40 60", LEAP, "wait 1s", PULL, "wait 1s", EVADE, "wait 3s"
    )
    assert run.actor(OGRE).at == (40, 60)


def test_it_evades_in_the_tick_after_its_victim_turns_invisible():
    run = scene.play("gm spawn creature_1 40 43", PULL, "wait 1s", HIDE_HERO, "wait 1s")
    assert evades(run) == [(1050, "no_foes")]


def test_it_evades_in_the_tick_after_its_victim_comes_over_to_its_side():
    run = scene.play('gm set hero faction="horde"', "gm spawn creature_2 40 43")
    run.play(f"gm threat {GUIDE} hero", "wait 1s", 'gm set hero faction="alliance"', "wait 1s")
    assert evades(run, GUIDE) == [(1050, "no_foes")]


def test_one_hunter_among_its_foes_keeps_it_from_evading_until_that_is_dead():
    run = scene.play("gm spawn creature_1 40 43", "gm spawn creature_2 42 43", PULL, GUIDE_ATTACKS)
    assert evades(run.play(SHIELD_HERO, SHIELD_GUIDE, "wait 1s")) == []
    assert run.play(f"gm kill {GUIDE}", "wait 100ms").one("evaded").ms == 1050


def test_a_dungeons_creature_goes_for_one_who_is_over_100_yards_off():
    run = scene.play("gm place hero 150 0 hall", "gm spawn creature_1 0 0 hall", PULL, "wait 200ms")
    assert (victims(run), evades(run)) == ([(0, "hero")], [])
