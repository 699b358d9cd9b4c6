"""What each parameter of a target lets through. These pin our rules."""

import pytest

from tests.smart_arena import (
    GUIDE,
    IMP,
    MAGE,
    MARK,
    OGRE,
    after,
    insert,
    row,
)

SPAWN = "gm spawn creature_1 40 43"
WAVE = f"emote 1 {OGRE}"
DOOR = "object_1_1"


def found(smart, targets, *lines, rows=(), **more):
    """Return whom each target finds when the hero waves at the ogre."""
    run = smart(
        *(row("emote_received 1", "store_targets 1", each) for each in targets), *rows, **more
    )
    run.play(*lines, WAVE)
    return {each: list(run.targets(row=n)[0]) for n, each in enumerate(targets)}


def test_those_around_are_found_by_entry_gap_and_life(smart):
    """The gaps are 7 yd to the guide, 17 to the mage, 2 to the dead imp and 8.1 to the door."""
    expected = {
        "creatures_in_range 0 7 17": [GUIDE],
        "creatures_in_range 0 8 18": [MAGE],
        "creatures_within 0 8": [GUIDE, IMP],
        "creatures_within 0 8 1": [GUIDE],
        "creatures_within 0 8 2": [IMP],
        "creatures_within 3 50": [MAGE],
        "closest_creature 1": [OGRE],
        "closest_creature 0": [],
        "closest_creature 3 17": [],
        "closest_creature 4": [],
        "closest_creature 4 0 1": [IMP],
        "objects_within 0 9": [DOOR],
        "objects_within 2 9": [],
        "objects_in_range 1 9 20": [],
        "objects_in_range 1 8 9": [DOOR],
        "closest_object 1": [DOOR],
        "closest_object 0": [],
        "closest_object 1 8": [],
        "closest_friend 18": [MAGE],
        "closest_friend 18 1": [],
        "closest_enemy": ["hero"],
        "closest_enemy 3": [],
        "closest_enemy 4 1": ["hero"],
        "players_within 5": ["hero"],
        "players_in_range 1 99": ["ally"],
        "closest_player 99": ["hero"],
        "invoker_party": ["hero"],
        "victim": [],
        "owner": [],
        "formation 2": [],
    }
    others = ("creature_2 50 43", "creature_3 60 43", "creature_4 45 43", "object_1 30 43")
    lines = SPAWN, *(f"gm spawn {each}" for each in others), f"gm kill {IMP}"
    assert found(smart, expected, *lines) == expected


def test_an_absent_object_is_found_unless_it_must_be_spawned(smart):
    expected = {"closest_object 1": [DOOR], "closest_object 1 0 1": []}
    lines = SPAWN, "gm spawn object_1 30 43", "wait 200ms"
    assert found(smart, expected, *lines, rows=[after(0, "despawn", source=1)]) == expected


def test_the_threat_list_is_filtered_before_it_is_counted(smart):
    """By threat: the hero (a mage), the guide (no player), and the ally (a warrior, 17 yd off)."""
    expected = {
        "second_on_threat": [GUIDE],
        "second_on_threat 0 1": ["ally"],
        "last_on_threat": ["ally"],
        "last_on_threat 17": [GUIDE],
        "last_on_threat 17 1": ["hero"],
        "last_on_threat 0 0 1": ["hero"],
        "last_on_threat 0 1 2": ["ally"],
        "last_on_threat 0 0 4": [],
        f"last_on_threat 0 0 0 {MARK}": [GUIDE],
        "random_enemy_not_top 0 1": ["ally"],
        "random_enemy_not_top 1 1": [],
        "random_enemy 0 0 4": [],
        "threat_list": ["ally", GUIDE, "hero"],
        "threat_list 17": [GUIDE, "hero"],
        "farthest": ["hero"],
        "farthest 30 0 0 1": [GUIDE],
        "farthest 30 1 0 1": ["ally"],
        "farthest 30 0 1 1": ["ally"],
        "farthest 5 0 0 1": [],
        f"players_with_aura {MARK} 0 30": ["ally"],
        f"players_with_aura {MARK} 1 30": ["hero"],
        f"players_with_aura {MARK} 1 30 1": [],
        "players_by_role 30 4": ["hero", "ally"],
        "players_by_role 30 3": [],
    }
    lines = [SPAWN, "gm spawn creature_2 50 43", "gm place ally 40 63", "gm set ally class=1"]
    lines += [
        f"gm aura ally spell_{MARK}",
        *(f"gm threat {OGRE} {each}" for each in ("ally", GUIDE, "hero")),
    ]
    sql = "UPDATE creature_template SET faction = 11 WHERE entry = 2;"
    assert found(smart, expected, *lines, sql=sql, wall={(45, 43)}) == expected


def test_the_dead_are_no_closest_player_and_have_no_role_or_aura(smart):
    targets = (
        "closest_player 99",
        "players_by_role 99 4",
        f"players_with_aura {MARK} 1 99",
        "players_within 99",
    )
    seen = found(smart, targets, "gm spawn creature_1 70 5", "gm kill ally")
    assert list(seen.values()) == [["hero"]] * 3 + [["hero", "ally"]]


@pytest.mark.parametrize(
    ("target", "most"),
    [
        ("players_in_range 0 99 1", 0),
        ("players_by_role 99 4 1", 0),
        (f"players_with_aura {MARK} 1 99", 1),
    ],
)
def test_a_limit_draws_among_the_players(smart, target, most):
    run = smart(row("update 0 0 50 50", "emote 1", target, target_o=most)).play(SPAWN, "wait 2s")
    assert set(run.targets()) == {("hero",), ("ally",)}


def test_the_invokers_party_is_those_with_a_role(smart):
    seen = found(smart, ["invoker_party"], SPAWN, 'gm set ally ai="healer"', "control ally")
    assert seen == {"invoker_party": ["hero", "ally"]}


def test_an_object_finds_nobody_by_what_only_a_creature_has(smart):
    targets = (
        "summons",
        "formation 2",
        "threat_list",
        "closest_enemy",
        "random_enemy",
        "second_on_threat",
        "invoker_party",
    )
    run = smart(
        *(row("data_set 1 1", "store_targets 1", each, source=1) for each in targets),
        after(0, "set_data 1 1", "closest_object 1"),
    )
    run.play(SPAWN, "gm spawn object_1 41 40", "wait 100ms")
    assert [run.targets("object_1", n) for n in range(len(targets))] == [[()]] * len(targets)


@pytest.mark.parametrize(("source", "owners"), [(0, (OGRE,)), (1, ())])
def test_a_summons_owner_is_its_summoner_unless_that_is_an_object(smart, source, owners):
    rows = [row("just_summoned", "store_targets 1", f"owner {n}", of=4) for n in (0, 1)]
    run = smart(after(0, "summon 4 8", source=source), *rows).play(
        SPAWN, "gm spawn object_1 5 5", "wait 100ms"
    )
    assert [run.targets("creature_4", n) for n in (0, 1)] == [[owners], [()]]


def test_a_stored_list_can_be_handed_on_and_loses_those_who_leave(smart):
    rows = (
        after(0, "store_targets 4", "players_within 99"),
        after(0, "send_targets 4", "closest_creature 2"),
    )
    rows += (after(0, "send_targets 5", "closest_creature 2"),)
    run = smart(*rows, row("update 500 500 500 500", "emote 1", "stored 4", of=2))
    run.play(SPAWN, "gm spawn creature_2 5 5", "wait 600ms", "gm despawn ally", "wait 600ms")
    assert run.targets("creature_2") == [("hero", "ally"), ("hero",)]


def test_a_rows_conditions_are_about_its_invoker_itself_or_its_victim(smart):
    cells = {
        "sourcetypeorreferenceid": 22,
        "sourceentry": 1,
        "conditiontypeorreference": 1,
        "conditionvalue1": MARK,
    }
    sql = "".join(
        insert("conditions", cells | {"sourcegroup": n + 1, "conditiontarget": n}) for n in range(3)
    )
    for n, marked in enumerate(("hero", OGRE, "ally")):
        run = smart(*[row("emote_received 1", f"talk {each}") for each in range(3)], sql=sql)
        run.play(SPAWN, f"gm threat {OGRE} ally", f"gm aura {marked} spell_{MARK}", WAVE)
        assert (run.said(), [reason for _, reason in run.whys()]) == (
            [(0, str(n))],
            ["condition"] * 2,
        )
