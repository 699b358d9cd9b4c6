"""Confusion, fear, shunned victims, and what staging or a template makes of a creature."""

import math

import pytest

from tests.smart_arena import (
    GUIDE,
    IMP,
    MAGE,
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
WAVE, NOD = f"emote 1 {OGRE}", f"emote 2 {OGRE}"
IDLE = row("emote_received 9", "emote 1")
AURAS = """[auras.fear]\nfears = true\n[auras.daze]\nconfuses = true\n[auras.mark]
[auras.sleep]\nstuns = true\nends_on = ["damage"]\n[auras.calm]\npacifies = true
[auras.shield]\nimmune_to = ["physical"]\n"""


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def furthest(run, start=(40, 43)):
    return max((math.dist(each.to, start) for each in run.all("moved")), default=0)


def test_the_confused_stay_close_even_when_feared_and_run_once_only_the_fear_is_left(smart):
    run = smart(IDLE, toml=AURAS).play(SPAWN, f"gm aura {OGRE} fear", f"gm aura {OGRE} daze 20s")
    for _ in range(19):
        run.play("wait 1s", f"gm aura {OGRE} mark 500ms")
    assert 0 < furthest(run) < 4
    assert furthest(run.play("wait 9s")) > 6


@pytest.mark.parametrize("aura", ["sleep", "shield", "daze"])
def test_it_leaves_a_victim_on_whom_a_swing_would_be_wasted_for_another(smart, aura):
    run = smart(row("aggro", "add_threat 100", "invoker"), toml=AURAS)
    run.play(SPAWN, "gm place ally 41 43", PULL, f"as ally cast spell_{ZAP} {OGRE}", "wait 100ms")
    assert run.play(f"gm aura hero {aura} 2s", "wait 1s").actor(OGRE).target == "ally"
    run.play("wait 2s", "gm place hero 40 40", f"cast spell_{ZAP} {OGRE}", "wait 1s")
    assert run.actor(OGRE).target == "hero"


def test_a_pacified_creature_loses_its_swings(smart):
    run = smart(IDLE, toml=AURAS).play(SPAWN, PULL, f"gm aura {OGRE} calm 3s", "wait 5s")
    assert [each.ms for each in run.all("swung")] == [4050]


def test_a_cast_holds_a_swing_and_a_flight_back(smart):
    rows = row("aggro", f"cast {SLOW_BOLT}", "invoker"), row("in_combat 500 500", "flee_for_help 1")
    run = smart(*rows).play(SPAWN, PULL, "wait 4s")
    assert run.shown("flee").ms >= run.one("cast_went").ms == 2000
    assert all(each.ms >= 2000 for each in run.all("swung"))


def test_a_trigger_cannot_be_attacked(smart):
    run = smart(IDLE, sql="UPDATE creature_template SET flags_extra = 128;").play(
        SPAWN, f"attack {OGRE}"
    )
    assert run.one("refused").reason == "bad_target"


def test_a_staged_hit_is_no_damage_event(smart):
    run = smart(row("damaged 1 99", "talk 0")).play(SPAWN, f"gm hit {OGRE} 5")
    assert run.said() == []


def test_a_creature_that_the_scenario_puts_in_the_party_stays_there_and_fights_for_it(smart):
    toml = f'[actors.{MAGE}]\ntemplate = "creature_3"\nteam = "party"\nnpc = true\nat = [41, 41]\n'
    run = smart(IDLE, toml=toml).play(SPAWN, f"gm threat {MAGE} {OGRE}", "wait 1s")
    assert (run.actor(MAGE).team, run.actor(MAGE).target) == ("party", OGRE)


def test_only_a_change_of_side_is_told(smart):
    assert smart(wave("set_faction 14")).play(SPAWN, WAVE).all("changed", key="team") == []


def test_a_creature_that_changes_sides_is_found_on_its_new_one(smart):
    toml = '[spells.x]\ntarget = "self"\narea = { radius_yards = 9 }\n'
    run = smart(row("respawn", "set_faction 14", of=2), toml=toml).play(
        "gm spawn creature_2 41 41", "cast x"
    )
    assert run.one("cast_went").hits == (GUIDE,)


def test_a_spawns_own_addon_and_flags_win_over_its_templates(smart):
    sql = spawn("creature", 7, 1, (41, 41), unit_flags=2) + insert(
        "creature_addon", {"guid": 7, "bytes1": 1}
    )
    sql += insert("creature_template_addon", {"entry": 1, "auras": str(MARK)})
    toml = '[actors.n7]\ntemplate = "creature_1"\nguid = 7\nat = [41, 41]\n'
    run = smart(IDLE, sql=sql, toml=toml).play(SPAWN, "attack n7")
    assert (list(run.actor("n7").auras), list(run.actor(OGRE).auras)) == ([], [f"spell_{MARK}"])
    assert run.one("refused").reason == "bad_target"


def test_a_template_with_no_speeds_has_the_stock_ones(smart):
    sql = "UPDATE creature_template SET speed_run = 0, speed_walk = 0;"
    rows = (
        wave("move_to", "position", at=(40, 3)),
        row("emote_received 2", "set_run 0"),
        row("emote_received 2", "move_forward 3"),
    )
    run = smart(*rows, row("movement_ended", "talk 0"), sql=sql).play(
        SPAWN, WAVE, "wait 6s", NOD, "wait 3s"
    )
    assert [round(ms / 1000, 1) for ms, _ in run.said()] == [
        pytest.approx(5, abs=0.11),
        pytest.approx(8, abs=0.11),
    ]


def test_a_creature_from_sql_may_be_given_a_menu_from_toml(smart):
    run = smart(IDLE, toml='[menus.m]\ntext = "Hi"\n[templates.creature_2]\nmenu = "m"\n')
    assert run.play("gm spawn creature_2 41 41", f"use {GUIDE}").actor("hero").menu.text == "Hi"


def test_a_controlled_creature_is_thrown_at_once_and_so_is_a_player(smart):
    toml = '[spells.kick]\ntarget = "any"\nknockback_yards = 5\nknockback_ms = 1000\ngcd = false\n'
    run = smart(IDLE, toml=toml).play(
        SPAWN, f"control {OGRE}", "gm set ally anchored=false", "gm place ally 42 40"
    )
    run.play(f"cast kick {OGRE}", "cast kick ally")
    assert [each.end for each in run.all("pushed")] == [(40, 48), (47, 40)]


def test_a_plain_summon_does_not_join_its_summoners_fight(smart):
    run = smart(row("respawn", "summon 3 8"), row("respawn", "summon_object 1")).play(SPAWN, PULL)
    assert run.actor(MAGE).target is None


def test_combat_with_the_zone_leaves_out_those_whom_it_may_not_attack(smart):
    rows = wave("set_unit_flags 2", "invoker"), wave("combat_with_zone")
    run = smart(*rows, world_map=34).play(SPAWN, WAVE)
    assert (run.actor("hero").in_combat, run.actor("ally").in_combat) == (False, True)


def test_stopping_a_chase_without_expiring_it_lets_it_go_on(smart):
    for expires, at in ((0, (20, 43)), (1, (40, 43))):
        run = smart(wave(f"stop_motion 0 {expires}")).play(
            SPAWN, PULL, "wait 1s", WAVE, "gm place hero 17 43", "wait 5s"
        )
        assert run.actor(OGRE).at == at


def test_a_stopped_escort_leaves_after_the_time_that_the_stop_gives(smart):
    rows = after(0, "start_escort 1 5"), wave("stop_escort 1000")
    run = smart(*rows, sql=path("waypoints", 5, (40, 70))).play(SPAWN, "wait 1s", WAVE, "wait 9s")
    assert (run.shown("visible").ms, run.one("despawned").ms) == (2050, 7100)


def test_an_idle_creature_that_is_hurt_regains_health_in_whole_beats(smart):
    run = smart(IDLE).play(SPAWN, "wait 500ms", f"gm hit {OGRE} 100", "wait 2s")
    assert [(each.ms, each.value) for each in run.all("changed", key="health")] == [(2000, 1000)]


def test_a_chasing_creature_stops_when_its_victim_comes_to_meet_it(smart):
    run = smart(IDLE).play(
        "gm spawn creature_1 40 70", PULL, "wait 1s", "gm place hero 40 61", "wait 2s"
    )
    assert run.actor(OGRE).at == (40, 63)


def test_a_follower_of_a_creature_waits_until_that_has_drifted(smart):
    rows = after(0, "follow 4", "closest_creature 1", of=4), wave("move_forward 0")
    run = smart(*rows).play(SPAWN, "gm spawn creature_4 40 37", "wait 1s", WAVE, "wait 2s")
    assert run.actor(IMP).at == (40, 37)
    assert run.play(WAVE, "wait 2s").actor(IMP).at[1] < 36


def test_a_forbidden_cast_names_its_condition(smart):
    cells = {
        "sourcetypeorreferenceid": 17,
        "sourceentry": ZAP,
        "conditiontypeorreference": 1,
        "conditionvalue1": MARK,
    }
    run = smart(wave(f"cast {ZAP} 2", "invoker"), sql=insert("conditions", cells)).play(
        SPAWN, f"cast spell_{ZAP} {OGRE}", WAVE
    )
    assert run.one("cast_failed").detail == "only if Hero has the aura Mark"
    assert run.whys() == [("creature_1:0", "forbidden")]
