"""Summoning, and how long a summon stays. Worked out from the server's TempSummon."""

import pytest

from drypull_core.support import limits
from tests.core.azerothcore.scenes import (
    Scene,
    creature,
    degrees,
    emotes,
    exact,
    times,
    unit,
)
from tests.smart_arena import IMP, MAGE, OGRE, after, insert, row

SPAWN, THING = "gm spawn creature_1 40 43", "object_1_1"
SUMMONED, ARRIVED, GONE, GONE_BY_ENTRY, FIRST_TURN = range(1, 6)
GROUP = {"summonerid": 1, "summonertype": 0, "groupid": 1, "entry": 3, "summontype": 8}
SPELLS = """[spells.imp]\ntarget = "self"\nsummon = { template = "creature_4" }
[spells.here]\ntarget = "ground"\nsummon = { template = "creature_4", around = "target" }
[spells.door]\ntarget = "self"\nsummon = { template = "object_1", lifetime_ms = 2000 }
[spells.wolf]\ntarget = "self"\nsummon = { template = "wolf" }\n[templates.wolf]\nnpc = true\n"""
scene = Scene(
    row("summoned", f"emote {SUMMONED}"),
    row("summon_despawned", f"emote {GONE}"),
    row("summon_despawned 1", f"emote {GONE_BY_ENTRY}"),
    row("just_summoned", f"emote {ARRIVED}", of=3),
    after(0, f"emote {FIRST_TURN}", of=2),
    after(0, "summon 2 8", of=5),
    after(0, "summon 2 8", of=5),
    sql=creature(5)
    + insert("creature_summon_groups", GROUP | {"position_x": -5, "position_y": -5}),
    toml=SPELLS,
)
STAYS = {kind: scene.order(f"summon 3 {kind} 2000") for kind in (1, 2, 3, 4, 5, 6, 7, 8)}
SUMMON, SUMMON_GROUP = STAYS[8], scene.order("summon_group 1")
PLACE_DOOR = scene.order("summon_object 1 3")
DOOR_BY_LEVER = scene.order("summon_object 1", of=2, source=1)
POINT_AT_SUMMONS = scene.order("emote 9", "summons")
SHUFFLE = scene.order("teleport 0", at=(40.25, 43))
MAGE_LEAVES = scene.order("despawn", of=3)


def test_its_summoner_hears_of_a_summon_before_it_does():
    assert emotes(scene.play(SPAWN, SUMMON)) == [(0, SUMMONED), (0, ARRIVED)]


@pytest.mark.parametrize(
    ("kind", "idle_ms", "fighter_ms", "corpse_ms"),
    [
        (1, 2000, None, 31_000),
        (2, 2000, None, 1050),
        (3, 2000, 2000, 2000),
        (4, 2000, None, 2000),
        (5, None, None, 1050),
        (6, None, None, 3000),
        (7, None, None, 31_000),
    ],
)
def test_its_type_says_when_a_summon_goes(kind, idle_ms, fighter_ms, corpse_ms):
    fates = (
        ["wait 3s"],
        [f"gm threat {MAGE} hero", "wait 3s"],
        ["wait 1s", f"gm kill {MAGE}", "wait 31s"],
    )
    gone = (times(scene.play(SPAWN, STAYS[kind], *lines), "despawned") for lines in fates)
    assert [next(iter(each), None) for each in gone] == [idle_ms, fighter_ms, corpse_ms]


@pytest.mark.parametrize("line", [MAGE_LEAVES, f"gm despawn {MAGE}", f"gm kill {MAGE}\nwait 30s"])
def test_its_summoner_hears_once_that_a_summon_has_gone_and_forgets_it(line):
    run = scene.play(SPAWN, SUMMON, line, "wait 100ms", POINT_AT_SUMMONS)
    assert [number for _, number in emotes(run, OGRE)] == [SUMMONED, GONE]
    assert (len(run.all("despawned")), unit(run).summons) == (1, {})


def test_an_objects_going_is_not_heard_as_a_summons():
    run = scene.play(SPAWN, "wait 1500ms", PLACE_DOOR, "wait 3s")
    assert (times(run, "despawned"), emotes(run)) == ([4000], [])


def test_what_an_object_summons_outlives_it():
    run = scene.play("gm spawn object_2 5 5", DOOR_BY_LEVER, "gm despawn object_2_1", "wait 1s")
    assert THING in run.view.actors


def test_those_summoned_during_a_tick_take_their_first_turn_in_the_next():
    assert emotes(scene.play("gm spawn creature_5 5 5", "wait 1s")) == [(100, FIRST_TURN)] * 2


@pytest.mark.parametrize("line", [SUMMON, SUMMON_GROUP, PLACE_DOOR, "cast imp", "cast door"])
def test_a_full_world_takes_no_summon_and_the_next_to_enter_is_not_taken_for_one(monkeypatch, line):
    run = scene.play(SPAWN)
    monkeypatch.setattr(limits, "ACTORS", 3)
    assert (len(run.play(line).view.actors), emotes(run)) == (3, [])
    assert run.all("why", reason="actor_limit")
    run.play("gm despawn ally", "gm spawn creature_4 9 9")
    assert (exact(run, IMP), unit(run, IMP).temporary) == ((9, 9), False)


def test_a_spell_summons_on_its_casters_very_spot():
    run = scene.play(SPAWN, SHUFFLE, f"as {OGRE} cast here 40 43")
    assert exact(run, IMP) == (40.25, 43)


def test_a_spells_object_faces_north_and_stays_for_its_seconds():
    run = scene.play("cast door")
    assert (degrees(run, THING), times(run.play("wait 3s"), "despawned")) == (0, [2000])


def test_a_players_summon_leaves_when_its_corpse_does():
    run = scene.play("cast imp", f"gm kill {IMP}", "wait 31s")
    assert times(run, "despawned") == [30_000]


def test_a_spell_still_summons_one_that_is_not_the_servers():
    assert "wolf_1" in scene.play(SPAWN, f"as {OGRE} cast wolf").view.actors
