"""Whom a row or a creature leaves out. These pin our rules."""

import pytest

from drypull_core.azerothcore.creatures import hostility
from drypull_core.azerothcore.creatures.roster import unit_of
from drypull_core.support import limits
from tests.smart_arena import (
    GUIDE,
    IMP,
    MAGE,
    MARK,
    MEND,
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
CASTER = "UPDATE creature_template SET unit_class = 8 WHERE entry = 1;"
RANGE_20 = (
    insert("spellrange_dbc", {"id": 7, "rangemax_1": 20, "rangemax_2": 20})
    + "UPDATE spell_dbc SET RangeIndex = 7;"
)
ROOTED = insert("creature_template_movement", {"creatureid": 1, "rooted": 1})


def wave(action, target="self", **more):
    return row("emote_received 1", action, target, **more)


def unit(run, key=OGRE):
    return unit_of(run.world, run.world.actors[key])


def test_a_follower_ends_only_at_the_creature_that_it_names(smart):
    run = smart(
        after(0, "follow 1 0 4", "closest_player 50", of=2), row("follow_ended", "talk 0", of=2)
    )
    assert (
        run.play("gm spawn creature_2 40 45", "gm spawn creature_3 41 40", "wait 3s").said() == []
    )


def test_a_follower_has_arrived_only_once_it_stands(smart):
    run = smart(after(0, "follow 1", "closest_player 50"), row("movement_ended 14", "talk 0"))
    run.play("gm spawn creature_1 40 70", "wait 4s")
    assert (run.said(), len(run.play("wait 2s").said())) == ([], 1)


@pytest.mark.parametrize(
    ("target", "pulled"), [("creatures_within 3 10", False), ("summons", True)]
)
def test_friend_health_needs_a_friend_in_combat_among_targets_of_a_kind_that_it_searches(
    smart, target, pulled
):
    run = smart(row("friend_health 0 0 0 0 99", "emote 1", target), row("respawn", "summon 3 8"))
    run.play(
        SPAWN, PULL, f"gm threat {MAGE} hero" * pulled, f"gm set {MAGE} health=400", "wait 500ms"
    )
    assert run.targets() == []


def test_a_row_about_the_victim_waits_while_there_is_none(smart):
    events = (
        "victim_casting",
        "victim_health 0 100",
        "victim_mana 0 100",
        f"victim_has_aura {MARK} 0",
        "victim_in_range 0 0 0 0 0 9",
        "behind_victim 0 0 0 0 0 9",
        "victim_in_melee",
    )
    run = smart(row("respawn", "set_react_state 0"), *(row(each, "talk 0") for each in events))
    assert run.play(SPAWN, PULL, f"cast spell_{SLOW_BOLT} {OGRE}", "wait 500ms").said() == []


@pytest.mark.parametrize(("sql", "y"), [(ROOTED, 43), ("", 50)])
def test_a_caster_backs_away_only_if_it_can_walk_and_its_victim_is_in_melee(smart, sql, y):
    run = smart(wave(f"cast {ZAP}", "closest_player 9"), sql=CASTER + RANGE_20 + sql)
    run.play(
        f"gm spawn creature_1 40 {y}",
        f"gm place ally 41 {y}",
        "gm aura ally freeze",
        PULL,
        WAVE,
        "wait 2s",
    )
    assert (run.actor(OGRE).at, run.whys()) == ((40, 43), [("creature_1:0", "too_close")])


def test_a_cast_beyond_its_range_names_the_gap(smart):
    run = smart(wave(f"cast {ZAP}", "invoker"), sql=RANGE_20).play(
        "gm spawn creature_1 40 70", WAVE
    )
    assert run.one("why").detail == "27.0 yd between them, and it reaches 20"


def test_a_helpful_spell_is_no_main_spell_and_the_flagged_one_wins(smart):
    run = smart(wave(f"cast {MEND} 64"), sql=RANGE_20).play(
        "gm spawn creature_1 40 70", PULL, "wait 5s"
    )
    assert run.actor(OGRE).at == (40, 43)
    sql = RANGE_20 + f"UPDATE spell_dbc SET RangeIndex = 6 WHERE ID = {ZAP};"
    run = smart(wave(f"cast {ZAP} 64"), wave(f"cast {SLOW_BOLT} 1024"), sql=sql)
    assert run.play("gm spawn creature_1 40 70", PULL, "wait 5s").actor(OGRE).at == (40, 58)


def test_a_neighbour_that_is_not_hostile_to_the_foe_or_cannot_see_it_stays_out(smart):
    sql = (
        insert("factiontemplate_dbc", {"id": 7, "faction": 7, "flags": 1})
        + "UPDATE creature_template SET faction = 7;"
    )
    run = smart(wave("emote 1"), sql=sql).play(SPAWN, "gm spawn creature_3 45 43", PULL, "wait 3s")
    assert not run.actor(MAGE).in_combat


def test_a_guardian_and_its_owner_are_friends_whatever_their_factions(smart):
    spell = (
        '[spells.call]\ntarget = "self"\nsummon = { template = "creature_4", role = "guardian" }'
    )
    run = smart(after(0, "set_faction 14", of=4), toml=spell).play("cast call", "wait 100ms")
    assert [hostility.is_friendly(unit(run, IMP), unit(run, key)) for key in ("hero", "ally")] == [
        True,
        False,
    ]


def test_an_escort_that_is_back_from_a_fight_goes_on_to_its_next_point_at_its_gait(smart):
    rows = (
        after(0, "start_escort 2 5 0 0 0 2"),
        row("escort_reached", "talk 0"),
        row("escort_stopped", "talk 1"),
    )
    run = smart(*rows, sql=path("waypoints", 5, (40, 57), (68, 57)))
    run.play("gm spawn creature_1 40 64", "wait 2s", PULL, "wait 1s", "gm despawn hero", "wait 5s")
    assert ([text for _, text in run.said()], run.actor(OGRE).at) == (["0", "0"], (68, 57))


def test_a_random_path_is_one_of_its_range_and_comes_from_waypoint_data(smart):
    sql = path("waypoint_data", 5, (40, 44)) + path("waypoint_data", 6, (41, 43))
    run = smart(wave("start_random_path 5 6"), sql=sql).play(SPAWN, *[WAVE, "wait 1s"] * 12)
    assert {each.to for each in run.all("moved")} >= {(40, 44), (41, 43)}
    run = smart(wave("start_random_path 0 6"), sql=sql).play(SPAWN, WAVE, "wait 1s")
    assert (run.all("moved"), len(run.whys())) == ([], 1)


def test_a_jump_keeps_its_speed_when_the_creature_is_slowed_and_a_slow_run_crawls(smart):
    run = smart(wave("jump 10 10", at=(40, 63)), toml="[auras.slow]\nspeed_pct = -90\n")
    assert run.play(SPAWN, WAVE, f"gm aura {OGRE} slow", "wait 2100ms").actor(OGRE).at == (40, 63)
    assert unit(run.play(PULL, "wait 100ms")).motion.yards_per_s == pytest.approx(0.7)


def test_a_confused_creature_walks(smart):
    run = smart(wave("emote 1"), toml="[auras.daze]\nconfuses = true\n").play(
        SPAWN, f"gm aura {OGRE} daze", "wait 3s"
    )
    assert unit(run).motion.yards_per_s == 2.5


def test_a_creature_that_is_given_its_ai_back_evades_if_its_foes_have_gone(smart):
    run = smart(wave("emote 1")).play(
        "gm spawn creature_1 40 50", PULL, "wait 2s", f'gm set {OGRE} ai="none"'
    )
    run.play("gm despawn hero", "wait 1s", f'gm set {OGRE} ai="worldserver"', "wait 2s")
    assert (run.one("evaded").ms, run.actor(OGRE).at) == (3000, (40, 50))


def test_a_creature_that_is_given_its_ai_back_fights_whoever_hurt_it_meanwhile(smart):
    run = smart(wave("emote 1")).play(SPAWN, f'gm set {OGRE} ai="none"', f"cast spell_{ZAP} {OGRE}")
    assert run.play(f'gm set {OGRE} ai="worldserver"', "wait 100ms").actor(OGRE).target == "hero"


def test_a_respawn_waits_for_room_in_the_world(smart, monkeypatch):
    run = smart(wave("despawn 0 1")).play(SPAWN, WAVE, "wait 100ms", "gm spawn creature_2 5 5")
    monkeypatch.setattr(limits, "ACTORS", 3)
    assert OGRE not in run.play("wait 2s").view.actors
    assert OGRE in run.play(f"gm despawn {GUIDE}", "wait 1s").view.actors


def test_an_absent_creature_says_nothing_and_its_errands_wait(smart):
    run = smart(wave("talk 0 0 0 1000"), wave("despawn 0 3")).play(SPAWN, WAVE, "wait 2900ms")
    assert run.said() == []


def test_a_turret_casts_on_the_first_tick_of_a_fight(smart):
    run = smart(row("respawn", f"install_template 2 {ZAP} 500 500")).play(SPAWN, PULL, "wait 700ms")
    assert [each.wait_ms for each in run.all("row_timer")] == [500, 500]


def test_a_player_casts_the_reward_of_a_quest_that_an_object_ends(smart):
    sql = insert("quest_template", {"id": 1, "logtitle": "Errand", "rewardspell": MARK})
    sql += (
        insert("gameobject_questender", {"id": 1, "quest": 1})
        + "UPDATE gameobject_template SET type = 2;"
    )
    run = smart(wave("emote 1"), sql=sql).play(
        "gm spawn object_1 41 40", "gm quest hero quest_1 complete"
    )
    assert run.play("use object_1_1", "choose Complete").one("cast_went").caster == "hero"


def test_a_flag_of_the_world_is_named_by_the_conditions_first_value(smart):
    cells = {
        "sourcetypeorreferenceid": 22,
        "sourcegroup": 1,
        "sourceentry": 1,
        "conditiontypeorreference": 23,
    }
    run = smart(wave("talk 0"), sql=insert("conditions", cells | {"conditionvalue1": 9})).play(
        SPAWN, WAVE
    )
    assert run.play('gm set hero flags=["area_9"]', "wait 50ms", WAVE).said() == [(50, "0")]


def test_a_range_is_measured_between_exact_places(smart):
    run = smart(after(0, "teleport 0", at=(40, 63.2)), sql=RANGE_20).play(SPAWN, "wait 100ms")
    run.play(f"cast spell_{ZAP} {OGRE}", "gm place hero 41 41", f"cast spell_{ZAP} {OGRE}")
    assert (run.one("cast_failed").reason, run.one("damage").target) == ("out_of_range", OGRE)


def test_an_object_runs_its_rows_only_with_its_ai_name(smart):
    sql = "UPDATE gameobject_template SET AIName = '';"
    assert (
        smart(after(0, "set_phase 1", source=1), sql=sql)
        .play("gm spawn object_1 5 5", "wait 1s")
        .all("row_fired")
        == []
    )


def test_an_invokers_cast_with_no_invoker_says_so(smart):
    run = smart(after(0, "run_list 100 2"), after(0, f"invoker_cast {MARK}", of=100, source=9))
    assert run.play(SPAWN, "wait 200ms").whys() == [("list_100:0", "no_target")]


def test_a_plain_cast_that_fails_leaves_a_casters_gap_alone(smart):
    sql = CASTER + RANGE_20 + "UPDATE spell_dbc SET ManaCost = 2000;"
    run = smart(row("death", f"cast {ZAP} 64"), wave(f"cast {ZAP}", "victim"), sql=sql)
    assert run.play("gm spawn creature_1 40 55", PULL, WAVE, "wait 3s").actor(OGRE).at == (40, 55)


def test_a_simple_text_is_spoken_to_a_player_only(smart):
    run = smart(
        row("data_set", "simple_talk 0"), row("respawn", "set_data", "closest_creature 1", of=2)
    )
    assert run.play(SPAWN, "gm spawn creature_2 5 5").one("said").listener is None


def test_a_row_that_a_players_control_holds_back_says_so(smart):
    assert smart(wave("talk 0")).play(SPAWN, f"control {OGRE}", WAVE).whys() == [
        ("creature_1:0", "controlled")
    ]


def test_a_row_that_ran_once_at_once_is_not_said_to_be_spent(smart):
    assert smart(after(0, "talk 0")).play(SPAWN, "wait 1s", PULL, "wait 1s").whys() == []


def test_a_loop_stops_only_the_scripts_that_are_in_it(smart):
    rows = wave("set_data 1 1", "closest_creature 2"), row("data_set 1 1", "set_data 1 1", of=2)
    run = smart(*rows, after(500, "talk 0")).play(SPAWN, "gm spawn creature_2 5 5", WAVE, "wait 1s")
    assert (run.whys(), run.said()) == ([("creature_2:0", "loop")], [(550, "0")])


def test_a_member_that_enters_before_its_leader_follows_that_leader(smart):
    sql, toml = path("waypoint_data", 5, (20, 30)), ""
    for guid, entry in ((2, 3), (1, 1)):
        sql += spawn("creature", guid, entry, (20, 40 + guid))
        sql += insert(
            "creature_formations",
            {"leaderguid": 1, "memberguid": guid, "groupai": 512, "dist": 2 * guid - 2},
        )
        toml += f'[actors.n{guid}]\ntemplate = "creature_{entry}"\nguid = {guid}\n'
        toml += f"at = [20, {40 + guid}]\n"
    run = smart(after(0, "start_path 5"), sql=sql, toml=toml).play("wait 7s")
    assert run.actor("n2").at[1] == pytest.approx(32, abs=1)


def test_a_trip_does_not_move_its_home_when_a_fight_begins_on_the_way(smart):
    run = smart(wave("move_to", "position", at=(70, 43))).play(
        SPAWN, WAVE, "wait 2s", PULL, "wait 1s"
    )
    assert run.play("gm despawn hero", "wait 4s").actor(OGRE).at == (40, 43)


def test_a_timed_flight_out_of_combat_ends_on_time(smart):
    run = smart(wave("flee 500", "closest_creature 2")).play(
        SPAWN, "gm spawn creature_2 44 43", WAVE, "wait 3s"
    )
    assert run.all("moved")[-1].ms <= 550


def test_the_side_that_a_player_faces_on_a_servers_map_is_north_until_they_walk(smart):
    toml = '[spells.x]\ntarget = "self"\ngcd = false\narea = { shape = "cone", radius_yards = 9 }\n'
    run = smart(wave("emote 1"), toml=toml).play("cast x", "move 41 40", "cast x")
    assert [each.toward for each in run.all("area_hit")] == [(0, -1000), (1000, 0)]


def test_an_escort_credits_only_those_within_74_yards(smart):
    sql = insert("quest_template", {"id": 1}) + insert(
        "quest_template_addon", {"id": 1, "specialflags": 2}
    )
    run = smart(
        wave("start_escort 2 5 0 1", "players_within 200"), sql=sql + path("waypoints", 5, (10, 50))
    )
    run.play(
        "gm spawn creature_1 10 55",
        "gm quest hero quest_1 taken",
        "gm quest ally quest_1 taken",
        WAVE,
        "wait 1s",
    )
    assert [run.actor(key).quests["quest_1"].state for key in ("hero", "ally")] == [
        "complete",
        "taken",
    ]
