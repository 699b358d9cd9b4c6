"""Each type of condition, asked directly. Worked out from the server's `Condition::Meets`."""

import pytest

from drypull_core.azerothcore.conditions import judging, wording
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.files import Origin
from tests.smart_arena import GUIDE, IMP, MAGE, MARK, OGRE, SLOW_BOLT, after, insert, row, spawn

DOOR = "object_1_1"
IDLE = after(0, "set_active 0")
QUESTS = """INSERT INTO quest_template (ID, LogTitle, Flags,
  RequiredNpcOrGo1, RequiredNpcOrGoCount1, RequiredNpcOrGo2, RequiredNpcOrGoCount2) VALUES
(1, 'Errand', 0, 3, 2, 1, 2), (2, 'Daily', 4096, 0, 0, 0, 0), (3, 'Rival', 0, 0, 0, 0, 0);
INSERT INTO quest_template_addon (ID, ExclusiveGroup) VALUES (1, 5), (3, 5);
INSERT INTO creature_queststarter (id, quest) VALUES (2, 1), (2, 2), (2, 3);
"""


def condition(kind, *values, negative=0, target=0):
    cells = {"conditiontypeorreference": kind, "conditiontarget": target}
    cells |= {f"conditionvalue{n}": value for n, value in enumerate(values, 1)}
    cells["negativecondition"] = negative
    return Row(tuple(cells.values()), {name: n for n, name in enumerate(cells)}, Origin())


def holds(run, about, kind, *values, other=None, **more):
    """Put a condition to one actor. `other` is target 1."""
    targets = run.world.actors[about], run.world.actors.get(other)
    return not judging.failing(run.world, [condition(kind, *values, **more)], targets)


def those(run, kind, *values, other=None):
    return [key for key in run.world.actors if holds(run, key, kind, *values, other=other)]


def flag(run, *names):
    return run.play(f"gm set hero flags={list(names)}".replace(", ", ","))


@pytest.fixture
def crowd(smart):
    """The players, then a hostile ogre, a friendly guide and a door, each with a 7 yd gap."""

    def start(*rows, **more):
        run = smart(IDLE, *rows, **more).play("gm spawn creature_1 40 50")
        return run.play("gm spawn creature_2 50 40", "gm spawn object_1 40 31", "wait 100ms")

    return start


def test_the_empty_type_always_holds_and_an_unknown_one_never(crowd):
    run = crowd()
    assert (holds(run, "hero", 0), holds(run, "hero", 41)) == (True, False)
    assert holds(run, "hero", 41, negative=1)


@pytest.mark.parametrize("target", [1, 2, -1])
def test_a_condition_on_a_missing_target_fails_even_when_negated(crowd, target):
    assert not holds(crowd(), "hero", 41, negative=1, target=target)


def test_a_type_about_units_or_players_never_holds_for_anything_else(crowd):
    run = crowd()
    assert those(run, 36) == ["hero", "ally", OGRE, GUIDE]
    assert those(run, 14, 1) == ["hero", "ally"]
    assert those(run, 22, 0) == ["hero", "ally", OGRE, GUIDE, DOOR]


def test_a_type_about_players_asks_a_summons_owner(crowd):
    spell = '[spells.call]\ntarget = "self"\nsummon = { template = "creature_4" }\n'
    run = crowd(toml=spell).play(
        'gm set hero spells=["call"]', "cast call", "gm set hero items=[5]"
    )
    assert those(run, 2, 5, 1) == ["hero", IMP]


def test_an_aura_is_found_by_its_spell(crowd):
    assert those(crowd().play(f"gm aura ally spell_{MARK}"), 1, MARK) == ["ally"]


def test_each_rank_of_reputation_begins_at_its_floor(crowd):
    run = crowd()
    for rank, floor in enumerate((-6000, -3000, 0, 3000, 9000, 21000, 42000), 1):
        for points, expected in ((floor - 1, rank - 1), (floor, rank)):
            flag(run, f"reputation_69={points}")
            assert [n for n in range(8) if holds(run, "hero", 5, 69, 1 << n)] == [expected]


def test_a_race_gives_the_side_of_one_who_has_no_faction(crowd):
    orc = '[actors.orc]\ntemplate = "dummy"\nrace = "orc"\nat = [1, 1]\n'
    gnome = '[actors.gnome]\ntemplate = "dummy"\nrace = "gnome"\nat = [2, 2]\n'
    run = crowd(toml=orc + gnome).play('gm set hero race="orc"')
    assert (those(run, 6, 67), those(run, 6, 469)) == (["orc"], ["hero", "ally", "gnome"])


def test_a_creature_has_no_race(crowd):
    assert those(crowd().play('gm set hero race="human"'), 16, 1) == ["hero", "ally"]


def test_a_skill_must_be_known_even_when_no_value_is_asked_for(crowd):
    assert those(flag(crowd(), "skill_171"), 7, 171, 0) == ["hero"]


def test_a_spell_is_known_by_the_spell_list_or_by_a_flag(crowd):
    run = flag(crowd(), "spell_9").play(f'gm set ally spells=["spell_{MARK}"]')
    assert (those(run, 25, 9), those(run, 25, MARK)) == (["hero"], ["ally"])


def test_an_instances_data_and_its_boss_states_are_apart(crowd):
    run = flag(crowd(), "instance_data_1=3", "boss_state_1=4")
    found = [(n, kind) for n in range(6) for kind in range(4) if holds(run, OGRE, 13, 1, n, kind)]
    assert found == [(3, 0), (3, 1), (3, 3), (4, 2)]


def test_a_game_event_that_a_script_started_is_on(crowd):
    run = crowd(after(0, "start_game_event 7"))
    assert (holds(run, "hero", 12, 7), holds(run, "hero", 12, 8)) == (True, False)


def test_a_comparison_is_equal_over_under_at_least_or_at_most(crowd):
    run = crowd()
    found = [[n for n in (19, 20, 21) if holds(run, "hero", 27, n, how)] for how in range(-1, 6)]
    assert found == [[], [20], [19], [21], [19, 20], [20, 21], []]


def test_a_share_of_health_keeps_its_fraction(crowd):
    run = crowd().play(f"gm set {OGRE} health=505")
    assert holds(run, OGRE, 38, 50, 1)
    assert holds(run, OGRE, 38, 51, 2)


def test_a_quests_state_is_one_bit_of_the_mask(crowd):
    run = crowd(sql=QUESTS)
    for state, bit in (("none", 0), ("taken", 3), ("failed", 5), ("complete", 1), ("rewarded", 6)):
        run.play(f"gm quest hero quest_1 {state}")
        assert [n for n in range(8) if holds(run, "hero", 47, 1, 1 << n)] == [bit]


def test_progress_is_the_count_of_one_objective_of_a_quest_in_the_log(crowd):
    run = crowd(sql=QUESTS)
    assert not holds(run, "hero", 48, 1, 0, 0)
    assert not holds(run, "hero", 48, 99, 0, 0)
    run.play("gm quest hero quest_1 taken", f"gm kill {OGRE}")
    found = [(slot, n) for slot in range(3) for n in range(3) if holds(run, "hero", 48, 1, slot, n)]
    assert found == [(0, 0), (1, 1), (2, 0)]


def test_only_a_daily_that_was_handed_in_is_done_today(crowd):
    run = crowd(sql=QUESTS).play("gm reward hero quest_1", "gm reward hero quest_2")
    assert [those(run, 43, quest) for quest in (1, 2, 99)] == [[], ["hero"], []]


def test_an_exclusive_group_is_open_to_one_who_has_begun_no_rival(crowd):
    run = crowd(sql=QUESTS).play("gm quest hero quest_3 taken")
    assert (those(run, 101, 1), those(run, 101, 99)) == (["ally"], [])


def states(run, key):
    return [1 << bit for bit in range(24) if holds(run, key, 21, 1 << bit)]


@pytest.mark.parametrize(
    ("key", "state"), [("stuns", 0x8), ("fears", 0x80), ("freezes", 0x400), ("confuses", 0x800)]
)
def test_crowd_control_is_a_unit_state(crowd, key, state):
    run = crowd(toml=f"[auras.hex]\n{key} = true\n")
    assert states(run, "hero") == []
    assert states(run.play("gm aura hero hex"), "hero") == [state]


def test_attacking_chasing_evading_and_dying_are_unit_states(crowd):
    run = crowd().play(f"gm threat {OGRE} hero", f"attack {OGRE}", "wait 500ms")
    assert (states(run, "hero"), states(run, OGRE)) == ([0x2], [0x2, 0x20])
    run.play("gm kill hero", "wait 100ms")
    assert (states(run, "hero"), states(run, OGRE)) == ([0x1], [0x400000])


def test_casting_and_a_scripts_root_are_unit_states(crowd):
    run = crowd(after(0, f"cast {SLOW_BOLT}", "closest_player 20"), after(0, "set_root 1", of=2))
    assert (states(run, OGRE), states(run, GUIDE)) == ([0x8000], [0x400])


def test_a_creature_type_is_the_templates(crowd):
    assert those(crowd(sql="UPDATE creature_template SET type = 7 WHERE entry = 2;"), 24, 7) == [
        GUIDE
    ]


def test_a_creature_is_near_only_by_its_entry_its_distance_and_its_life(crowd):
    run = crowd()
    asked = [(1, 8, 0), (1, 6, 0), (3, 8, 0), (1, 8, 1)]
    assert [holds(run, "hero", 29, *each) for each in asked] == [True, False, False, False]
    run.play(f"gm kill {OGRE}")
    assert [holds(run, "hero", 29, *each) for each in asked] == [False, False, False, True]


def test_the_nearest_object_decides_whether_one_is_ready(crowd):
    run = crowd().play("gm spawn object_1 41 40")
    assert [holds(run, "hero", 30, 1, 20, state) for state in range(3)] == [True, True, False]
    run.play("use object_1_2")
    assert [holds(run, "hero", 30, 1, 20, state) for state in range(3)] == [True, False, True]
    assert not any(holds(run, OGRE, 30, 1, 3, state) for state in range(3))


def test_a_type_id_and_an_entry_pick_out_a_thing(crowd):
    run = crowd()
    asked = [(3, 0), (3, 2), (4, 0), (5, 1), (5, 2)]
    found = [those(run, 31, *each) for each in asked]
    assert found == [[OGRE, GUIDE], [GUIDE], ["hero", "ally"], [DOOR], []]


@pytest.mark.parametrize(
    ("flags", "found"), [(0x2, [GUIDE]), (0x2000000, [GUIDE]), (0x1, [OGRE, GUIDE])]
)
def test_a_third_value_of_1_leaves_out_what_cannot_be_attacked(crowd, flags, found):
    assert those(crowd(after(0, f"set_unit_flags {flags}")), 31, 3, 0, 1) == found


def test_a_higher_third_value_is_a_spawns_guid_and_says_nothing_of_players(crowd):
    placed = '[actors.n7]\ntemplate = "creature_1"\nguid = 7\nat = [5, 5]\n'
    run = crowd(sql=spawn("creature", 7, 1, (5, 5)), toml=placed)
    assert (those(run, 31, 3, 1, 7), those(run, 31, 4, 0, 7)) == (["n7"], ["hero", "ally"])


def test_a_player_is_also_a_unit_and_everything_is_an_object(crowd):
    run = crowd()
    masks = [
        [n for n in (1, 2, 8, 16, 32) if holds(run, key, 32, n)] for key in ("hero", OGRE, DOOR)
    ]
    assert masks == [[1, 8, 16], [1, 8], [1, 32]]


def relations(run, key, other):
    return [n for n in range(7) if holds(run, key, 33, 1, n, other=other)]


def test_players_are_related_by_their_group_and_creatures_by_their_faction(crowd):
    run = crowd().play("gm spawn creature_3 5 5")
    assert relations(run, "hero", "hero") == [0, 1, 2]
    assert relations(run, OGRE, MAGE) == [1, 2]
    for key, other in (
        ("hero", "ally"),
        (OGRE, GUIDE),
        (OGRE, "hero"),
        (GUIDE, DOOR),
        (OGRE, None),
    ):
        assert relations(run, key, other) == []
    assert relations(run.play('gm set ally ai="healer"'), "hero", "ally") == [1, 2]


def test_a_guardian_is_owned_and_made_by_its_summoner(crowd):
    spell = (
        '[spells.call]\ntarget = "self"\nsummon = { template = "creature_4", role = "guardian" }'
    )
    run = crowd(toml=spell).play('gm set hero spells=["call"]', "cast call")
    assert {3, 5} <= set(relations(run, IMP, "hero"))
    assert relations(run, IMP, "ally") == []


def test_a_reaction_is_hostile_neutral_or_friendly(crowd):
    sql = insert("factiontemplate_dbc", {"id": 7, "faction": 7})
    run = crowd(sql=sql + "UPDATE creature_template SET faction = 7 WHERE entry = 3;")
    run.play("gm spawn creature_3 5 5")
    pairs = (OGRE, "hero"), (MAGE, "hero"), (GUIDE, "hero"), (OGRE, DOOR), (OGRE, None)
    ranks = [[n for n in range(8) if holds(run, a, 34, 1, 1 << n, other=b)] for a, b in pairs]
    assert ranks == [[1], [3], [4], [], []]


def test_a_distance_is_between_the_bodies_and_never_negative(crowd):
    run = crowd()
    assert holds(run, "hero", 35, 1, 7, 0, other=OGRE)
    assert holds(run, "hero", 35, 0, 0, 0)
    assert not any(holds(run, "hero", 35, target, 0, 3, other=None) for target in (1, 2, -1))


@pytest.mark.parametrize(
    ("state", "kinds"), [(0, [0]), (1, [1]), (3, []), (6, [1]), (7, [0]), (8, [])]
)
def test_a_stand_state_is_exact_or_else_standing_or_sitting(crowd, state, kinds):
    run = crowd(after(0, f"set_bytes {state}"))
    assert [n for n in range(10) if holds(run, OGRE, 42, 0, n)] == [state]
    assert [n for n in range(3) if holds(run, OGRE, 42, 1, n)] == kinds


def test_data_is_what_a_script_has_set_and_a_player_has_none(crowd):
    run = crowd(after(0, "set_data 1 5"))
    assert (those(run, 104, 1, 5), those(run, 104, 1, 0)) == ([OGRE], [GUIDE, DOOR])


def test_a_difficulty_is_the_scenarios(crowd):
    run = crowd(toml="[azerothcore]\ndifficulty = 1\n")
    assert [n for n in range(4) if holds(run, "hero", 49, n)] == [1]
    assert [n for n in range(4) if holds(run, "hero", 19, 1 << n)] == [1]


def test_a_why_puts_each_value_in_its_place(crowd):
    run = crowd(sql=QUESTS)
    expected = {
        (1, MARK): "has the aura Mark",
        (1, 99): "has the aura spell 99",
        (6, 67): "is of the Horde",
        (6, 469): "is of the Alliance",
        (13, 1, 3, 2): "finds boss_state_1 at 3 (staged by the flag boss_state_1=3)",
        (13, 1, 3, 0): "finds instance_data_1 at 3 (staged by the flag instance_data_1=3)",
        (15, 1 | 128): "is a warrior or mage",
        (16, 256): "is a mask 256",
        (20, 0): "is male",
        (20, 1): "is female",
        (27, 9, 0): "is exactly level 9",
        (27, 9, 4): "is at most level 9",
        (27, 9, 5): "is comparison 5 with level 9",
        (29, 1, 8, 0): "is within 8 yd of Ogre",
        (29, 1, 8, 1): "is within 8 yd of a dead Ogre",
        (31, 3, 2): "is Guide",
        (31, 4, 0): "is any player",
        (33, 1, 0): "is the same as target 1",
        (33, 1, 6): "is related to target 1",
        (47, 1, 8 | 32): 'has "Errand" under way or failed',
        (8, 99): "has finished quest 99",
    }
    hero = run.world.actors["hero"]
    said = {each: wording.explain(run.world, condition(*each), hero) for each in expected}
    assert said == {each: f"only if Hero {words}" for each, words in expected.items()}


def test_a_why_tells_of_negation_a_missing_target_and_an_unknown_type(crowd):
    world = crowd().world
    hero = world.actors["hero"]
    assert wording.explain(world, condition(36, negative=1), hero) == "not if Hero is alive"
    assert "target 1, and there is none" in wording.explain(world, condition(36, target=1), None)
    assert "no condition of type 41" in wording.explain(world, condition(41), hero)


@pytest.mark.parametrize(("length", "fires"), [(8, True), (9, False)])
def test_references_are_followed_eight_deep(smart, length, fires):
    def guard(source, kind, **more):
        cells = {"sourcetypeorreferenceid": source, "conditiontypeorreference": kind}
        return insert("conditions", cells | more)

    sql = guard(22, -1, sourcegroup=1, sourceentry=1) + guard(-length, 36)
    sql += "".join(guard(-n, -n - 1) for n in range(1, length))
    run = smart(row("emote_received 1", "talk 0"), sql=sql)
    assert bool(run.play("gm spawn creature_1 5 5", f"emote 1 {OGRE}").said()) == fires
