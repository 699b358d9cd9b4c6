"""Death, the corpse, despawning and respawning. Worked out from the server's Creature.cpp."""

import pytest

from drypull_core.support import limits
from tests.core.azerothcore.scenes import (
    AURAS,
    PULL,
    Scene,
    creature,
    emotes,
    evades,
    exact,
    model,
    template,
    times,
    unit,
    victims,
)
from tests.smart_arena import GUIDE, IMP, MAGE, MARK, OGRE, insert, path, row

SPAWN = "gm spawn creature_1 40 43"
RESPAWNED, CORPSE_GONE, DIED, KILLED, SEEN = range(1, 6)
GUARDIAN = '[spells.call]\ntarget = "self"\nsummon = { template = "creature_4", role = "guardian" }'
scene = Scene(
    row("respawn", f"emote {RESPAWNED}"),
    row("corpse_removed", f"emote {CORPSE_GONE}"),
    row("death", f"emote {DIED}", of=3),
    row("kill", f"emote {KILLED}", of=3),
    row("sight_out_of_combat 2 9 0 0 1", f"emote {SEEN}", of=11),
    sql=creature(5, lootid=5)
    + creature(6, maxgold=1)
    + creature(7)
    + template("`rank` = 1", 7)
    + creature(8, detection_range=20)
    + creature(9, regenhealth=0)
    + creature(11)
    + creature(10, ainame="", movementtype=2)
    + insert("creature_template_addon", {"entry": 10, "path_id": 5})
    + path("waypoint_data", 5, (40, 70))
    + insert("creature_template_addon", {"entry": 4, "auras": str(MARK)})
    + template("npcflag = 1", 2)
    + model(4, 6.5),
    toml=AURAS + GUARDIAN,
)
DESPAWN, DESPAWN_LATER = scene.order("despawn 0 2"), scene.order("despawn 1000 2")
DIE, NO_CORPSE = scene.order("die"), scene.order("set_corpse_delay 0")
SOUTH, EVADE = scene.order("move_to", "position", at=(40, 70)), scene.order("evade")
WANDER, FORCE = scene.order("wander 20"), scene.order("scripted_spawn 1")
RESPAWN_ALL = scene.order("respawn", "creatures_within 0 99", of=3)
DESPAWN_ALL = scene.order("despawn", "creatures_within 0 99", of=3)
KILL_ALL = scene.order("kill", "creatures_within 0 99", of=3)
FETCH_OGRE = scene.order("move_to", "creatures_within 1 99", of=3)
SILENCE = scene.order("set_npc_flags 0", of=2)
HEALER = "gm spawn creature_3 5 5"


@pytest.mark.parametrize(("entry", "corpse_s"), [(1, 30), (5, 60), (6, 60), (7, 150)])
def test_a_corpse_with_no_loot_stays_half_as_long(entry, corpse_s):
    run = scene.play(f"gm spawn creature_{entry} 40 43", f"gm kill creature_{entry}_1")
    assert times(run.play(f"wait {corpse_s}s"), "despawned") == [1000 * corpse_s]


def test_a_creature_that_no_player_killed_has_no_loot():
    run = scene.play("gm spawn creature_5 40 43", HEALER, KILL_ALL, "wait 30s")
    assert times(run, "despawned") == [30_000]


def test_a_corpse_stays_for_at_least_a_tick():
    run = scene.play(SPAWN, NO_CORPSE, "wait 500ms", DIE, "wait 1s")
    assert (times(run, "despawned"), emotes(run)[1:]) == ([550], [(550, CORPSE_GONE)])


def test_the_dead_do_not_die_again():
    assert len(scene.play(SPAWN, DIE, DIE).all("died")) == 1


def test_a_script_hears_of_its_kill_and_of_its_death():
    run = scene.play("gm spawn creature_3 40 43", "gm set hero health=1", f"gm threat {MAGE} hero")
    assert emotes(run.play("wait 1s", f"gm kill {MAGE}")) == [(50, KILLED), (1000, DIED)]


@pytest.mark.parametrize("order", [SOUTH, WANDER])
def test_a_corpse_lies_where_it_fell(order):
    run = scene.play(SPAWN, order, "wait for moved", DIE)
    fell = unit(run).spot
    assert (unit(run.play("wait 9s")).spot, unit(run).motion.top.kind) == (fell, 0)


def test_one_that_dies_on_its_way_home_evades_no_longer():
    run = scene.play("gm spawn creature_1 40 60", PULL, "wait 2s", EVADE, DIE)
    assert not run.world.actors[OGRE].evading


def test_a_despawn_ends_its_fight_and_its_auras_with_no_death():
    run = scene.play(SPAWN, PULL, f"gm aura {OGRE} mark", f"attack {OGRE}", DESPAWN, "wait 1s")
    assert (run.all("died"), run.actor("hero").in_combat, evades(run)) == ([], False, [])
    kinds = [each.type for each in run.events if each.type in ("aura_removed", "despawned")]
    assert kinds == ["aura_removed", "despawned"]


def test_a_despawn_waits_for_its_delay_and_the_respawn_for_its_seconds():
    run = scene.play(SPAWN, DESPAWN_LATER, "wait 4s")
    assert (times(run, "despawned"), times(run, "spawned", actor=OGRE)) == ([1000], [0, 3000])
    assert emotes(run) == [(0, RESPAWNED), (1000, CORPSE_GONE), (3050, RESPAWNED)]


def test_a_corpse_can_be_despawned():
    run = scene.play(SPAWN, DIE, "wait 1s", DESPAWN, "wait 3s")
    assert (times(run, "despawned"), times(run, "spawned", actor=OGRE)) == ([1050], [0, 3050])


def test_one_that_waits_to_respawn_is_found_where_it_spawned():
    run = scene.play(SPAWN, HEALER, SOUTH, "wait 2s", DESPAWN_ALL, "wait 100ms", FETCH_OGRE)
    assert run.play("wait 8s").actor(MAGE).at == (40, 43)


def test_a_script_respawns_the_dead_and_leaves_the_living():
    run = scene.play(SPAWN, HEALER, RESPAWN_ALL, "wait 1s", DIE, RESPAWN_ALL)
    assert (times(run, "spawned", actor=OGRE), run.actor(OGRE).alive) == ([0, 1000], True)


def test_the_corpse_of_one_that_has_gone_is_not_removed_again_when_it_respawns():
    run = scene.play(SPAWN, DESPAWN, "wait 3s")
    assert [number for _, number in emotes(run)].count(CORPSE_GONE) == 1
    assert run.all("changed", actor=OGRE) == []


def test_a_forced_respawn_takes_a_living_creature_back_to_its_spawn():
    run = scene.play(SPAWN, SOUTH, "wait 1s", FORCE, "wait 1s")
    assert (times(run, "spawned", actor=OGRE), run.actor(OGRE).at) == ([0, 1000], (40, 43))


def respawned(entry, *lines, at="40 43"):
    """A creature that has died, and has just been brought back."""
    run = scene.play(f"gm spawn creature_{entry} {at}", HEALER, *lines)
    return run.play(f"gm kill creature_{entry}_1", RESPAWN_ALL)


def test_a_respawn_gives_back_its_templates_npc_flags():
    assert respawned(2, SILENCE).play(f"use {GUIDE}").actor("hero").menu is not None


def test_a_corpse_offers_nothing():
    assert unit(scene.play("gm spawn creature_2 40 43", f"gm kill {GUIDE}"), GUIDE).npc_flags == 0


def test_a_respawn_gives_back_its_addons_aura():
    assert list(respawned(4).actor(IMP).auras) == [f"spell_{MARK}"]


def test_a_large_creature_is_as_large_after_a_respawn():
    assert respawned(4).world.actors[IMP].bulk_yards == 5


def test_a_patrol_sets_off_again_after_a_respawn():
    assert respawned(10, "wait 1s").play("wait 2100ms").actor("creature_10_1").at == (40, 48)


@pytest.mark.parametrize(("wait_ms", "attacks"), [(4650, False), (4700, True)])
def test_a_respawn_is_calm_for_just_five_seconds(wait_ms, attacks):
    run = respawned(8, "wait 1s", at="40 70").play(
        f"wait {wait_ms}ms", "gm place hero 40 60", "wait 1s"
    )
    assert bool(victims(run, "creature_8_1")) == attacks


def test_a_respawn_waits_for_room_in_a_full_world(monkeypatch):
    run = scene.play(SPAWN, DESPAWN, "wait 1s", HEALER)
    monkeypatch.setattr(limits, "ACTORS", 3)
    assert OGRE not in run.play("wait 2s").view.actors
    assert OGRE in run.play(f"gm despawn {MAGE}", "wait 100ms").view.actors


@pytest.mark.parametrize(("entry", "healths"), [(1, [(2500, 433), (4500, 766)]), (9, [])])
def test_it_regains_a_third_every_two_seconds_since_it_was_made_if_its_template_does(
    entry, healths
):
    run = scene.play(
        "wait 500ms", f"gm spawn creature_{entry} 5 5", f"gm hit creature_{entry}_1 900"
    )
    assert [(e.ms, e.value) for e in run.play("wait 5s").all("changed", key="health")] == healths


def test_it_regains_nothing_in_a_fight():
    run = scene.play(SPAWN, PULL, f"gm hit {OGRE} 900", "wait 1950ms", "move 41 40", "wait 3s")
    assert run.actor(OGRE).health == 100


def test_one_that_dies_on_a_trip_stops_where_it_is():
    assert exact(scene.play(SPAWN, SOUTH, "wait 1s", DIE, "wait 1s")) == (40, 50)


@pytest.mark.parametrize("end", [DIE, DESPAWN])
def test_its_guardian_goes_when_it_dies_or_despawns(end):
    run = scene.play(SPAWN, f"as {OGRE} cast call", end, "wait 200ms")
    assert len(run.all("despawned", actor=IMP)) == 1


def test_a_respawn_looks_around_150_ms_later():
    run = respawned(11, "wait 1s").play("wait 500ms")
    assert emotes(run, "creature_11_1")[0] == (1150, SEEN)
