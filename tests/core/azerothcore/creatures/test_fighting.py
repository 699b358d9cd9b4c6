"""Leashes, evades, sleep, and staging that takes a creature over. These pin our rules."""

import pytest

from tests.smart_arena import (
    GUIDE,
    IMP,
    MARK,
    OGRE,
    SLOW_BOLT,
    ZAP,
    after,
    insert,
    path,
    row,
    spawn,
)

SPAWN = "gm spawn creature_1 40 43"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
IDLE = row("emote_received 9", "emote 1")


def template(columns, entry=1):
    return f"UPDATE creature_template SET {columns} WHERE entry = {entry};"


def evades(run):
    return [(each.ms, each.cause) for each in run.all("evaded", actor=OGRE)]


def kited(smart, x=32, **more):
    """An ogre that has run from 2,40 to some field and stands there, with the hero out of reach."""
    rows = row("aggro", "combat_movement 0"), after(0, "move_to", "position", at=(x, 40))
    return smart(*rows, **more).play("gm spawn creature_1 2 40", "gm place hero 70 40", PULL)


@pytest.mark.parametrize(
    ("x", "world_map", "times"), [(32, 0, [(11_000, "leash")]), (31, 0, []), (32, 34, [])]
)
def test_the_leash_holds_from_30_yards_and_not_in_a_dungeon(smart, x, world_map, times):
    assert evades(kited(smart, x, world_map=world_map).play("wait 12s")) == times


@pytest.mark.parametrize(
    ("line", "ms"), [(f"gm hit {OGRE} 1", 17_000), (f"gm aura {OGRE} rot", 11_000)]
)
def test_a_direct_hit_renews_the_leash_and_a_tick_does_not(smart, line, ms):
    run = kited(smart, toml="[auras.rot]\ndamage = 1\n").play("wait 6s", line, "wait 12s")
    assert evades(run) == [(ms, "leash")]


def test_a_creature_that_keeps_swinging_never_gives_up(smart):
    run = smart(IDLE).play("gm spawn creature_1 2 40", PULL, "wait 30s")
    assert (evades(run), len(run.all("swung"))) == ([], 13)


def test_an_evade_takes_off_its_auras_but_its_addons_and_it_cannot_be_pulled_on_the_way(smart):
    sql = insert("creature_template_addon", {"entry": 1, "auras": str(MARK)})
    run = smart(
        row("emote_received 1", "evade"), row("evade", "talk 0"), sql=sql, toml="[auras.hex]\n"
    )
    run.play("gm spawn creature_1 40 60", PULL, f"gm aura {OGRE} hex", "wait 3s", WAVE, WAVE, PULL)
    assert (list(run.actor(OGRE).auras), run.one("refused").reason) == (
        [f"spell_{MARK}"],
        "evading",
    )
    assert (run.said(), evades(run)) == ([(3000, "0")], [(3000, "script")])
    assert run.play("wait 3s", PULL).actor(OGRE).target == "hero"


def test_an_evade_frees_a_rooted_creature_and_lets_it_chase_again(smart):
    rows = [row("emote_received 1", each) for each in ("combat_movement 0", "set_root 1", "evade")]
    run = smart(*rows).play("gm spawn creature_1 40 50", PULL, "wait 2s", WAVE, "wait 2s")
    assert (run.actor(OGRE).at, run.play(PULL, "wait 2s").actor(OGRE).at) == ((40, 50), (40, 43))


def test_it_turns_at_once_to_the_next_when_its_victim_cannot_be_attacked_and_back_later(smart):
    rows = (
        row("emote_received 1", "set_unit_flags 2", "invoker"),
        row("emote_received 2", "remove_unit_flags 2", "invoker"),
    )
    run = smart(*rows, row("aggro", "add_threat 100", "invoker"))
    run.play(
        SPAWN,
        "gm place ally 41 43",
        PULL,
        f"as ally cast spell_{ZAP} {OGRE}",
        "wait 1500ms",
        WAVE,
        "wait 2s",
    )
    run.play(f"emote 2 {OGRE}", "wait 2s")
    assert [(e.ms, e.target) for e in run.all("targeted")] == [
        (0, "hero"),
        (1550, "ally"),
        (4000, "hero"),
    ]


def test_a_taunt_holds_it_from_at_once_until_it_ends(smart):
    toml = '[spells.jeer]\naura = "jeer"\n[auras.jeer]\nduration_ms = 1300\ntaunts = true\n'
    run = smart(IDLE, toml=toml).play(
        SPAWN, "gm place ally 41 43", PULL, "wait 200ms", f"as ally cast jeer {OGRE}", "wait 3s"
    )
    assert [(e.ms, e.target) for e in run.all("targeted")] == [
        (0, "hero"),
        (250, "ally"),
        (1500, "hero"),
    ]


def test_a_creature_that_another_hunts_does_not_evade(smart):
    sql = template("faction = 11", 2)
    run = smart(row("emote_received 1", "set_unit_flags 2", of=2), sql=sql)
    run.play(
        SPAWN,
        "gm spawn creature_2 42 43",
        f"gm threat {GUIDE} {OGRE}",
        "wait 1s",
        f"emote 1 {GUIDE}",
        "wait 1s",
    )
    assert evades(run) == []
    assert evades(run.play(f"gm kill {GUIDE}")) == [(2000, "no_foes")]


def test_a_pull_that_its_flags_rule_out_says_so(smart):
    assert smart(IDLE).play(SPAWN, PULL).all("why") == []
    assert (
        smart(IDLE, sql=template("unit_flags = 256")).play(SPAWN, PULL).one("why").reason
        == "bad_target"
    )


def test_a_pull_puts_the_foe_one_point_above_the_rest(smart):
    run = smart(IDLE).play(SPAWN, f"cast spell_{ZAP} {OGRE}", f"gm threat {OGRE} ally")
    assert list(run.world.actors[OGRE].threat.values()) == [10, 11]


def test_it_faces_a_victim_who_walks_round_it_and_does_not_swing_through_a_wall(smart):
    run = smart(IDLE, row("respawn", "set_root 1"), wall={(42, 43)})
    run.play(SPAWN, PULL, "wait 1s", "gm place hero 43 43", "wait 3s")
    assert (round(run.world.actors[OGRE].orientation, 2), len(run.all("swung"))) == (4.71, 1)


def test_a_cast_at_one_who_leaves_is_broken_off(smart):
    run = smart(row("emote_received 1", f"cast {SLOW_BOLT}", "invoker")).play(
        SPAWN, WAVE, "gm despawn ally"
    )
    assert run.actor(OGRE).cast
    assert run.play("gm despawn hero").one("cast_failed").detail == "Hero left"


@pytest.mark.parametrize(("flight_ms", "pushes"), [(0, 1), (1000, 0)])
def test_a_thrown_creature_flies_for_the_spells_time(smart, flight_ms, pushes):
    toml = f"[spells.kick]\nprovokes = false\nknockback_yards = 10\nknockback_ms = {flight_ms}\n"
    run = smart(IDLE, toml=toml).play(SPAWN, f"cast kick {OGRE}", "wait 500ms")
    assert len(run.all("pushed")) == pushes
    assert run.actor(OGRE).at[1] == pytest.approx(53 if pushes else 48, abs=1)
    assert run.play("wait 600ms").actor(OGRE).at == (40, 53)


def test_a_creature_with_another_ai_runs_no_rows_and_takes_up_its_fight_afterwards(smart):
    run = smart(row("in_combat 500 500", "talk 0")).play(
        "gm spawn creature_1 40 57", PULL, "wait 300ms"
    )
    run.play(f'gm set {OGRE} ai="none"', "wait 3s")
    assert (run.said(), run.actor(OGRE).at) == ([], (40, 55))
    run.play(f'gm set {OGRE} ai="worldserver"', "wait 3s")
    assert (len(run.said()), run.actor(OGRE).at, len(run.all("swung"))) == (1, (40, 43), 1)


def test_a_controlled_creature_swings_by_the_general_rules_and_does_not_evade(smart):
    run = smart(IDLE).play(SPAWN, PULL, "wait 1s", f"control {OGRE}", "wait 4s", "gm despawn hero")
    assert ([each.ms for each in run.all("swung")], evades(run)) == ([50, 2050, 4050], [])


def test_a_spawn_gives_its_exact_place_its_facing_its_flags_and_its_respawn_time(smart):
    sql = spawn("creature", 7, 2, (41.25, 40), orientation=1.5, spawntimesecs=5, npcflag=1)
    toml = f'[actors.{GUIDE}]\ntemplate = "creature_2"\nguid = 7\nat = [41, 40]\n'
    run = smart(IDLE, sql=sql, toml=toml).play(f"use {GUIDE}")
    assert run.actor("hero").menu
    actor = run.play(f"gm kill {GUIDE}", "wait 36s").world.actors[GUIDE]
    assert (actor.exact, actor.orientation, run.all("spawned", actor=GUIDE)[1].ms) == (
        (41.25, 40),
        1.5,
        35_000,
    )


@pytest.mark.parametrize(("role", "team"), [("wild", "neutral"), ("ally", "enemy")])
def test_a_spells_summon_stays_for_its_time_and_takes_its_casters_side_unless_it_is_wild(
    smart, role, team
):
    summon = (
        f'{{ template = "creature_4", role = "{role}", around = "target", lifetime_ms = 1000 }}'
    )
    run = smart(IDLE, toml=f'[spells.call]\ntarget = "ground"\nsummon = {summon}\n')
    run.play(SPAWN, f"as {OGRE} cast call 45 45", "wait 900ms")
    assert (run.actor(IMP).team, run.actor(IMP).at) == (team, (45, 45))
    assert run.play("wait 1s").one("despawned").ms == 1000


def test_a_spell_summons_an_object_for_whole_seconds(smart):
    run = smart(
        IDLE,
        toml='[spells.call]\ntarget = "self"\n'
        'summon = { template = "object_1", lifetime_ms = 2900 }\n',
    )
    assert run.play("cast call", "wait 3s").one("despawned").ms == 2000


# Sleep

CLOCK = row("update 20000 20000 20000 20000", "talk 0")
ALONE = "gm despawn hero\ngm despawn ally"


@pytest.mark.parametrize(
    ("rows", "sleeps"),
    [
        ([], True),
        ([after(0, "start_path 5 1")], False),
        ([after(0, "talk 1 0 0 90000")], False),
        ([after(25_000, "move_to", "position", at=(79, 79))], False),
    ],
)
def test_a_script_with_something_under_way_does_not_sleep(smart, rows, sleeps):
    sql = path("waypoint_data", 5, (40, 44)) + "UPDATE waypoint_data SET delay = 90000;"
    run = smart(CLOCK, *rows, sql=sql).play(SPAWN, ALONE, "wait 31s")
    assert [each.ms for each in run.all("why", reason="unwatched")] == [30_000] * sleeps


def test_a_sleeping_script_goes_on_from_where_it_was_when_a_player_comes(smart):
    run = smart(CLOCK).play(SPAWN, ALONE, "wait 45s", "gm spawn dummy 5 5", "wait 12s")
    assert [round(ms / 1000) for ms, _ in run.said()] == [20, 55]


def test_a_player_within_160_yards_keeps_it_awake(smart):
    assert (
        smart(CLOCK).play("gm spawn creature_1 0 79", "gm despawn hero", "wait 31s").all("why")
        == []
    )
