"""What the server logs at start-up, and what it then does with the row. From its source."""
# ruff: noqa: E501 (one case a line)

import struct

import pytest

from tests.core.azerothcore.checks.worlds import (
    SMART,
    check,
    condition,
    creature,
    insert,
    menu,
    mistakes,
    option,
    quest,
    row,
)

DROPS, KEEPS = "drops", {}
SCRIPTED = SMART + row(0)
MENU = creature(npcflag=1, gossip_menu_id=5) + menu() + option()
SPELL = insert("spell_dbc", ID=9, Effect_1=2, ImplicitTargetA_1=6, Effect_2=2, ImplicitTargetA_2=15)
SPAWN = creature() + insert("creature", guid=1, id1=7)
OBJECT = insert("gameobject_template", entry=8, type=10, displayId=1)


def on_option(kind, *values, **cells):
    return condition(15, kind, *values, group=5, **cells)


# Sound SQL, one more row with one mistake, the finding's code, and what becomes of that row.
CASES = [
    (SCRIPTED, row(1, source=5), "bad_source", DROPS),
    (SCRIPTED, row(1, owner=-4), "missing_creature_guid", DROPS),
    (SCRIPTED, row(1, action=(119,)), "unknown_action", DROPS),
    (SCRIPTED, row(1, action=(22, 13)), "bad_value", DROPS),
    (SCRIPTED, row(1, action=(31, 3, 2)), "range_reversed", DROPS),
    (SCRIPTED, row(1, action=(20, 2)), "bad_value", DROPS),
    (SCRIPTED, row(1, action=(24, 1)), "unused_value", DROPS),
    (SCRIPTED, row(1, action=(3, 7, 5)), "bad_value", DROPS),
    (SCRIPTED, row(1, action=(142, 0)), "bad_value", DROPS),
    (SCRIPTED, row(1, action=(136, 1)), "bad_value", DROPS),
    (SCRIPTED, row(1, action=(56, 4, 1)), "missing_item", DROPS),
    (SCRIPTED, row(1, action=(71, 1)), "missing_equipment", DROPS),
    (SCRIPTED, row(1, action=(2, 99)), "missing_faction", DROPS),
    (SCRIPTED, row(1, event=(75, 0, 0, 10)), "bad_value", DROPS),
    (SCRIPTED, row(1, event=(110, 0, 0, 0, 0, 5, 0)), "range_reversed", DROPS),
    (SCRIPTED, row(1, event=(74, 0, 0, 0, 0, 50, 0), target=(7,)), "bad_value", DROPS),
    (SCRIPTED, row(1, target=(206, 3)), "bad_value", DROPS),
    (SCRIPTED, row(1, action=(80, 700), target=(0,)) + row(owner=700, source=9), "list_without_target", KEEPS),
    (SCRIPTED, row(1, action=(41, 500, 0, 1)), "unused_value", KEEPS),
    (SCRIPTED, row(1, action=(232, 70)), "missing_path", KEEPS),
    (SCRIPTED + creature(8), row(1, action=(1, 0), target=(19, 8)), "missing_text", KEEPS),
    (SCRIPTED + creature(8), row(1, action=(63, 1, 1), target=(19, 8)), "target_not_smart", KEEPS),
    (SMART, row(0, action=(80, 700)) + row(owner=700, source=9, action=(1, 3)), "missing_text", KEEPS),
    (SMART, row(0, action=(80, 700)) + row(owner=700, source=9, action=(80, 700)), "list_in_list", KEEPS),
    (SMART, row(0, action=(80, 700)) + row(owner=700, source=9, event=(0, 2, 1)), "range_reversed", DROPS),
    (SCRIPTED, row(1, action=(134, 404)), "missing_spell", KEEPS),
    (SCRIPTED, row(1, event=(5,), action=(11, 404)), "missing_spell", KEEPS),
    ("", creature(MovementType=2), "bad_movement", KEEPS),
    (MENU, option(number=1, OptionType=3), "empty_service", KEEPS),
    ("", creature(speed_run=0), "bad_value", {"speed_run": 1.14286}),
    ("", creature(KillCredit1=8), "missing_creature", {"killcredit1": 0}),
    ("", creature(exp=3), "bad_value", {"exp": 0}),
    ("", creature(faction=99), "missing_faction", KEEPS),
    ("", creature(flags_extra=0x10000002), "bad_flags", {"flags_extra": 2}),
    (creature(8, npcflag=2), creature(difficulty_entry_1=8), "difficulty_differs", KEEPS),
    (creature(8) + insert("creature_template_model", CreatureID=8, CreatureDisplayID=1), creature(), "missing_model", KEEPS),
    (creature(), insert("creature_template_resistance", CreatureID=8, School=1), "missing_creature", DROPS),
    (creature() + SPELL, insert("creature_template_addon", entry=7, auras="9 9"), "bad_value", {"auras": "9"}),
    (creature(), insert("creature_template_addon", entry=7, auras="9,10"), "bad_value", {"auras": ""}),
    ("", insert("creature", guid=1, id1=7), "missing_creature", DROPS),
    (creature(), insert("creature", guid=1, id1=7, MovementType=1), "bad_movement", {"movementtype": 0}),
    (creature(), insert("creature", guid=1, id1=7, phaseMask=0), "bad_value", {"phasemask": 1}),
    (SPAWN, insert("creature_addon", guid=2), "missing_creature_guid", DROPS),
    (SPAWN, insert("creature_formations", leaderGUID=1, memberGUID=1, dist=3, angle=0, groupAI=2), "unused_value", {"dist": 0, "angle": 0}),
    ("", insert("waypoint_data", id=1, point=1, move_type=4), "bad_value", DROPS),
    ("", insert("gameobject_template", entry=8, AIName="SmartAI"), "unknown_ai", KEEPS),
    (OBJECT, insert("gameobject", guid=1, id=8, rotation3=1, state=3), "bad_value", DROPS),
    (OBJECT, insert("gameobject", guid=1, id=8, rotation3=2), "bad_rotation", DROPS),
    (creature(), insert("creature_text", CreatureID=7, Type=12, TextRange=5), "bad_value", {"textrange": 0}),
    ("", quest(RewardNextQuest=4), "missing_quest", {"rewardnextquest": 0}),
    ("", quest(RequiredItemCount1=2), "unused_value", {"requireditemcount1": 0}),
    ("", quest(Flags=0x1000, addon={"SpecialFlags": 0}), "bad_flags", {"specialflags": 1}),
    ("", quest(addon={"PrevQuestID": -4}), "missing_quest", {"prevquestid": 0}),
    ("", quest(addon={"AllowableClasses": 512}), "bad_flags", {"allowableclasses": 0}),
    ("", quest(addon={"BreadcrumbForQuestId": 3}), "quest_loop", KEEPS),
    (MENU, on_option(15, 512), "bad_flags", DROPS),
    (MENU, on_option(6, 1), "bad_value", DROPS),
    (MENU, on_option(36, 1), "unused_value", KEEPS),
    (MENU, on_option(35, 0, 5, 1), "bad_value", DROPS),
    (MENU, on_option(36, ConditionTarget=2), "bad_value", DROPS),
    (MENU, on_option(36, SourceId=1), "unused_value", DROPS),
    (MENU, on_option(36, ErrorType=3), "unused_value", {"errortype": 0}),
    (MENU, on_option(31, 3, 7, 12), "missing_creature_guid", DROPS),
    (MENU, condition(14, 36, group=5, entry=6), "missing_menu_text", DROPS),
    (quest(), condition(19, 36, group=1, entry=3), "unused_value", DROPS),
    (SPELL, condition(13, 36, group=3, entry=9), "bad_effect_mask", {"sourcegroup": 2}),
    (SPELL, insert("spell_linked_spell", spell_trigger=-9, spell_effect=10, comment=""), "missing_spell", DROPS),
    (SPELL, insert("spell_target_position", ID=9, PositionX=1), "bad_value", DROPS),
]  # fmt: skip


@pytest.mark.parametrize(("sound", "faulty", "code", "fate"), CASES, ids=range(len(CASES)))
def test_a_mistake_is_one_error_with_the_servers_remedy(tmp_path, sound, faulty, code, fate):
    (error,) = mistakes(check(tmp_path, sound + faulty))

    assert (error.level, error.code) == ("error", code)
    assert error.origin.line > 1 + sound.count("\n")
    assert (DROPS if error.drops else error.instead) == fate


@pytest.mark.parametrize(
    "odd_row",
    [
        row(1, action=(20, 1, 5)),
        row(1, target=(19, 404, 10, 0, 3)),
        row(1, event=(61,), action=(49,), target=(7,)),
        row(1, event=(10, 0, 20), action=(85, 9)),
        row(1, event=(5,), action=(24, 1)),
    ],
    ids=["spare after a boolean", "closest creature", "link's invoker", "sight", "kill"],
)
def test_a_row_that_the_server_does_not_test_is_kept(tmp_path, odd_row):
    found = check(tmp_path, SCRIPTED + SPELL + odd_row)

    assert not [each for each in found if each.level == "error" or each.drops]


def test_a_row_for_a_missing_game_event_is_dropped_in_silence(tmp_path):
    (found,) = mistakes(check(tmp_path, SCRIPTED + row(1, event=(68, 4))))

    assert (found.level, found.drops) == ("warning", True)


def test_a_dropped_row_is_missing_for_those_that_load_later(tmp_path):
    spawn = insert("creature", guid=1, id1=7, id3=7)
    found = mistakes(check(tmp_path, SCRIPTED + spawn + row(owner=-1), whole=False))

    assert [(each.table, each.drops) for each in found] == [
        ("creature", True),
        ("smart_scripts", True),
    ]
    assert "which the server has dropped" in found[1].message


def test_what_a_partial_input_lacks_is_one_stand_in_and_drops_nothing(tmp_path):
    rows = row(0, action=(11, 404)) + row(1, action=(11, 404)) + row(2, action=(12, 405, 1))
    found = check(tmp_path, SMART + rows, whole=False)

    assert [(each.level, each.code, each.drops) for each in found] == [
        ("stand_in", "missing_spell", False),
        ("stand_in", "missing_creature", False),
    ]


def test_an_emote_is_known_to_be_missing_only_with_the_clients_file(tmp_path):
    sql = SMART + row(0, action=(5, 3)) + row(1, action=(5, 4))
    client = tmp_path / "dbc"
    client.mkdir()
    assert {each.level for each in check(tmp_path, sql, client=client)} == {"stand_in"}

    (client / "EMOTES.DBC").write_bytes(struct.pack("<4s6I", b"WDBC", 1, 2, 8, 1, 3, 0) + b"\0")
    (found,) = check(tmp_path, sql, client=client)
    assert (found.code, found.key, found.drops) == ("missing_emote", (7, 0, 1, 0), True)


def test_our_limits_are_kept_apart_from_the_servers_faults(tmp_path):
    found = check(tmp_path, SMART + row(event=(27,)) + creature(8, ScriptName="npc_ogre"))

    assert [(each.level, each.code) for each in found] == [
        ("unmodelled", "unmodelled_event"),
        ("unmodelled", "unmodelled_script"),
    ]
