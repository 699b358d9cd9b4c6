"""What each parameter of an event lets through. These pin our rules."""

import pytest

from tests.smart_arena import (
    GUIDE,
    MAGE,
    MARK,
    MEND,
    OGRE,
    SLOW_BOLT,
    ZAP,
    after,
    path,
    row,
    spawn,
)

SPAWN = "gm spawn creature_1 40 43"
PULL = f"gm threat {OGRE} hero"
WAVE = f"emote 1 {OGRE}"
DOOR = "object_1_1"


def firing(smart, events, *lines, rows=(), target="self", columns=(), **more):
    """Give the ogre a row for each event, and return those that fired."""
    own = [row(each, "set_active 0", target, **dict(columns)) for each in events]
    run = smart(*own, *rows, **more).play(*lines)
    assert [each for each in run.whys() if each[1] == "dropped"] == []
    script = "object_1" if dict(columns).get("source") else "creature_1"
    return [each for n, each in enumerate(events) if run.targets(script, n)]


def check(smart, fire, stay, *lines, **more):
    assert firing(smart, [*fire, *stay], *lines, **more) == fire


def test_a_respawn_may_name_its_map_or_its_zone(smart):
    toml = f'[actors.{OGRE}]\ntemplate = "creature_1"\nguid = 7\nat = [5, 5]\n'
    sql = spawn("creature", 7, 1, (5, 5), zoneid=12)
    fire, stay = (
        ["respawn 0 1 1", "respawn 1 0", "respawn 2 0 12"],
        ["respawn 1 1", "respawn 2 0 14"],
    )
    check(smart, fire, stay, sql=sql, toml=toml)


def test_a_kill_may_name_players_or_an_entry(smart):
    rows = [row("emote_received 1", f"cast {ZAP}", "closest_creature 2")]
    sql = "UPDATE creature_template SET faction = 11 WHERE entry = 2;"
    lines = SPAWN, "gm spawn creature_2 5 5", f"gm set {GUIDE} health=1", WAVE
    check(
        smart, ["kill", "kill 0 0 0 2"], ["kill 0 0 1", "kill 0 0 0 3"], *lines, rows=rows, sql=sql
    )


def test_a_spell_hit_may_name_its_spell_or_its_schools(smart):
    lines = SPAWN, f"cast spell_{ZAP} {OGRE}"
    fire = ["spell_hit", f"spell_hit {ZAP}", "spell_hit 0 6"]
    check(smart, fire, [f"spell_hit {MEND}", "spell_hit 0 3", "spell_hit_target"], *lines)


def test_a_spell_from_toml_has_schools_and_no_id(smart):
    toml = '[spells.chill]\nschool = "frost"\nother_schools = ["shadow"]\n'
    fire, stay = ["spell_hit 0 16", "spell_hit 0 32"], [f"spell_hit {ZAP}", "spell_hit 0 79"]
    check(smart, fire, stay, SPAWN, f"cast chill {OGRE}", toml=toml)


def test_a_caster_hears_of_its_own_hit(smart):
    rows = [row("emote_received 1", f"cast {ZAP}", "invoker")]
    fire = [f"spell_hit_target {ZAP}", "damaged_target 10 10"]
    check(
        smart, fire, ["spell_hit", "damaged_target 11 20", "damaged 1 99"], SPAWN, WAVE, rows=rows
    )


def test_both_ends_of_an_amount_are_included(smart):
    fire, stay = ["damaged 10 20", "damaged 1 10"], ["damaged 11 20", "damaged 1 9"]
    check(smart, fire, stay, SPAWN, f"cast spell_{ZAP} {OGRE}")


def sight(*values):
    return [f"sight_out_of_combat {each}" for each in values]


def test_sight_goes_by_hostility_and_the_gap(smart):
    lines = "gm spawn creature_1 40 60", "wait 1s", "gm place hero 40 50", "wait 1s"
    check(
        smart,
        sight("0 8", "2 8", "0 8 0 0 1"),
        [*sight("1 8", "0 7"), "sight_in_combat 2 8"],
        *lines,
    )
    check(smart, [], sight("2 8"), *lines, wall={(x, 55) for x in range(80)})


def test_sight_takes_in_creatures_unless_it_is_for_players_only(smart):
    lines = "gm spawn creature_1 5 60", "wait 1s", "gm spawn creature_2 5 70", "wait 1s"
    check(smart, sight("1 8", "2 8"), sight("0 8", "2 8 0 0 1"), *lines)


def test_a_creature_that_walks_into_sight_is_seen(smart):
    rows = [after(0, "move_to 1", "position", of=2, at=(5, 65))]
    lines = "gm spawn creature_1 5 60", "gm spawn creature_2 25 65", "wait 4s"
    check(smart, sight("2 8"), sight("2 1"), *lines, rows=rows)


@pytest.mark.parametrize(
    ("event", "ending"),
    [("summoned", ""), ("summon_died", f"gm kill {MAGE}"), ("summon_evaded", f"emote 2 {MAGE}")],
)
def test_a_summons_event_may_name_its_entry(smart, event, ending):
    rows = [row("emote_received 1", "summon 3 8"), row("emote_received 2", "evade", of=3)]
    check(smart, [event, f"{event} 3"], [f"{event} 4"], SPAWN, WAVE, ending, rows=rows)


def test_only_an_object_is_told_the_entry_of_a_summon_that_despawns(smart):
    events, lines = (
        ["summon_despawned", "summon_despawned 3"],
        (SPAWN, "gm spawn object_1 5 5", "wait 1s"),
    )
    assert firing(smart, events, *lines, rows=[after(0, "summon 3 3 100")]) == events[:1]
    rows = [after(0, "summon 3 3 100", source=1)]
    assert firing(smart, events, *lines, rows=rows, columns={"source": 1}) == events


def test_an_arrival_may_name_its_kind_its_point_and_its_path(smart):
    fire = [
        "movement_ended",
        "movement_ended 2 1 5",
        "waypoint_reached 1 5",
        "path_ended 0 5",
        "path_ended 1",
    ]
    stay = [
        "movement_ended 8",
        "movement_ended 0 2",
        "movement_ended 2 1 6",
        "waypoint_reached 2",
        "path_ended 1 5",
    ]
    sql = path("waypoint_data", 5, (40, 44))
    check(smart, fire, stay, SPAWN, "wait 1s", rows=[after(0, "start_path 5")], sql=sql)


def test_an_escorts_event_may_name_its_point_and_its_path(smart):
    fire = [
        "escort_started",
        "escort_started 0 1",
        "escort_reached 2",
        "escort_reached 0 5",
        "escort_ended 2 5",
    ]
    stay = [
        "escort_started 0 5",
        "escort_reached 3",
        "escort_reached 1 6",
        "escort_ended 1",
        "escort_stopped",
    ]
    sql = path("waypoints", 5, (40, 44), (40, 45))
    check(smart, fire, stay, SPAWN, "wait 2s", rows=[after(0, "start_escort 1 5")], sql=sql)


def test_a_texts_end_may_name_its_speaker(smart):
    fire, stay = ["text_over 2", "text_over 2 1"], ["text_over 1", "text_over 2 2"]
    check(smart, fire, stay, SPAWN, "wait 1s", rows=[after(0, "talk 2 100")])


def test_only_an_object_is_reported_as_used(smart):
    events = ["gossip_hello 0", "gossip_hello 1", "gossip_hello 2"]
    sql = "UPDATE creature_template SET faction = 35, npcflag = 1 WHERE entry = 1;"
    assert firing(smart, events, SPAWN, f"use {OGRE}", sql=sql) == events[:2]
    assert (
        firing(smart, events, "gm spawn object_1 41 40", f"use {DOOR}", columns={"source": 1})
        == events
    )


@pytest.mark.parametrize(
    ("event", "who", "key"),
    [
        ("health", OGRE, "health=505"),
        ("victim_health", "hero", "health=50500"),
        ("victim_mana", "hero", "mana=505"),
    ],
)
def test_a_band_takes_whole_percents_with_both_ends(smart, event, who, key):
    fire, stay = [f"{event} 50 60", f"{event} 40 50"], [f"{event} 51 60", f"{event} 40 49"]
    check(smart, fire, stay, SPAWN, f"gm set {who} {key}", PULL, "wait 200ms")


def test_a_band_of_mana_needs_mana(smart):
    lines = PULL, "wait 200ms"
    check(smart, [], ["mana 0 100"], SPAWN, *lines)
    sql = "UPDATE creature_template SET unit_class = 8 WHERE entry = 1;"
    fire, stay = ["mana 50 60", "mana 40 50"], ["mana 51 60", "mana 40 49"]
    check(smart, fire, stay, SPAWN, f"gm set {OGRE} mana=505", *lines, sql=sql)


def test_an_aura_is_asked_for_by_its_least_stacks(smart):
    lines = SPAWN, f"gm aura {OGRE} spell_{MARK}", f"gm aura hero spell_{MARK}", PULL, "wait 200ms"
    fire = [f"has_aura {MARK} 1", f"has_aura {ZAP} 0", f"victim_has_aura {MARK} 1"]
    check(
        smart,
        fire,
        [f"has_aura {MARK} 2", f"has_aura {MARK} 0", f"victim_has_aura {MARK} 2"],
        *lines,
    )


def test_a_victims_cast_may_be_named_or_placed(smart):
    fire = ["victim_casting", f"victim_casting 0 0 {SLOW_BOLT}", "enemy_casting 0 0 0 0 0 5"]
    stay = [f"victim_casting 0 0 {ZAP}", "enemy_casting 0 0 0 0 5 9"]
    check(smart, fire, stay, SPAWN, PULL, f"cast spell_{SLOW_BOLT} {OGRE}", "wait 200ms")
    check(smart, [], fire, SPAWN, PULL, "wait 200ms")


ROOTED = [row("respawn", "set_root 1")]


def test_a_range_includes_its_least_gap_and_not_its_greatest(smart):
    fire = [
        f"{event} 0 0 0 0 7 8" for event in ("victim_in_range", "enemy_in_range", "behind_victim")
    ]
    stay = [each.replace("7 8", span) for each in fire for span in ("0 7", "8 9")]
    fire += ["victim_in_melee 0 0 0 0 1 1"]
    stay += ["victim_in_melee", "behind_victim 0 0 0 0 0 0"]
    check(smart, fire, stay, "gm spawn creature_1 40 50", PULL, "wait 200ms", rows=ROOTED)


def test_one_in_front_is_not_behind(smart):
    lines = "gm spawn creature_1 40 30", PULL, "wait 200ms"
    check(smart, [], ["behind_victim 0 0 0 0 0 20"], *lines, rows=ROOTED)


def test_a_missed_range_is_tested_again_after_1200_ms(smart):
    run = smart(row("victim_in_range 0 0 0 0 0 5", "talk 0"), *ROOTED)
    run.play("gm spawn creature_1 40 60", PULL, "wait 100ms", "gm place hero 40 57", "wait 2s")
    assert (run.said(), run.whys()) == ([(1300, "0")], [("creature_1:0", "out_of_range")])


FRIEND = SPAWN, "gm spawn creature_3 43 40", PULL, f"gm threat {MAGE} hero"


def test_a_friend_is_hurt_by_more_than_the_deficit_or_at_most_the_share(smart):
    fire = ["friend_hurt 99 10", "friend_health 0 0 0 0 80 10"]
    stay = [
        "friend_hurt 100 10",
        "friend_hurt 99 1",
        "friend_health 0 0 0 0 79 10",
        "friend_controlled 10",
    ]
    check(
        smart,
        fire,
        stay,
        *FRIEND,
        f"gm set {MAGE} health=400",
        "gm set hero health=500",
        "wait 100ms",
    )


@pytest.mark.parametrize(
    ("event", "chosen"), [("friend_hurt 1 10", OGRE), ("friend_health 0 0 0 0 99 10", MAGE)]
)
def test_the_worst_off_friend_is_the_invoker(smart, event, chosen):
    run = smart(row(event, "emote 1", "invoker"))
    run.play(*FRIEND, f"gm set {MAGE} health=300", f"gm set {OGRE} health=700", "wait 100ms")
    assert run.targets() == [(chosen,)]


@pytest.mark.parametrize(
    ("target", "fires"),
    [("creatures_within 3 10", True), ("closest_player 10", False), ("victim", False)],
)
def test_friend_health_looks_among_the_rows_targets(smart, target, fires):
    events = ["friend_health 0 0 0 0 80", "friend_health 0 0 0 0 79"]
    lines = *FRIEND, f"gm set {MAGE} health=400", "gm set hero health=500", "wait 100ms"
    assert firing(smart, events, *lines, target=target) == events[:fires]


@pytest.mark.parametrize("key", ["stuns", "fears", "confuses"])
def test_a_friend_under_crowd_control_is_noticed(smart, key):
    lines = *FRIEND, f"gm aura {MAGE} hex", "wait 100ms"
    check(smart, ["friend_controlled 10"], [], *lines, toml=f"[auras.hex]\n{key} = true\n")


def test_a_lacking_friend_may_count_only_while_it_fights_itself(smart):
    fire, stay = [f"friend_lacks_aura {MARK} 10 0 0 0"], [f"friend_lacks_aura {MARK} 10 0 0 1"]
    check(smart, fire, stay, *FRIEND[:2], FRIEND[3], "wait 100ms")
    check(smart, fire + stay, [], *FRIEND, "wait 100ms")


def test_those_near_are_counted_by_kind_entry_and_gap(smart):
    toml = '[actors.n7]\ntemplate = "creature_2"\nguid = 7\nat = [50, 43]\n'
    fire = ["creature_near 0 2 8", "creature_near 7 0 8", "object_near 0 1 8", "players_near 1 5"]
    fire += [
        "few_players_near 2 5",
        "units_near 0 2 1 8",
        "units_near 1 1 1 8",
        "few_units_near 0 2 2 8",
    ]
    fire += ["few_units_near 1 2 1 8"]
    stay = [
        "creature_near 0 2 7",
        "creature_near 7 0 7",
        "creature_near 0 3 8",
        "object_near 0 2 8",
    ]
    stay += ["players_near 2 5", "few_players_near 1 5", "units_near 0 2 2 8", "units_near 1 2 1 8"]
    stay += ["few_units_near 0 2 1 8"]
    lines = SPAWN, "gm spawn object_1 40 48", "wait 100ms"
    check(smart, fire, stay, *lines, sql=spawn("creature", 7, 2, (50, 43)), toml=toml)
