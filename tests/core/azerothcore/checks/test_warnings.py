"""Each warning, beside the mended SQL that must not get it."""
# ruff: noqa: E501 (one case a line)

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

LINK = (61,)
A_LIST = row(owner=700, source=9)
SPEAKER = creature(npcflag=1, gossip_menu_id=5) + menu()
SCRIPTED_SPEAKER = creature(npcflag=1, gossip_menu_id=5, AIName="SmartAI") + menu()
GIVER = creature(8, npcflag=2)
STARTS, ENDS = (insert(f"creature_quest{role}", id=8, quest=3) for role in ("starter", "ender"))
HEARER = creature(8, AIName="SmartAI") + row(owner=8, event=(38, 1, 2))
BROADCAST = insert("broadcast_text", ID=2, MaleText="You will not pass!")


def says(text):
    return insert("creature_text", CreatureID=7, Type=12, Text=text, BroadcastTextId=2)


# By code: the shared SQL, the mistake, and its mend.
CASES = {
    "rows_without_ai": (row(), creature(), SMART),
    "script_name_wins": (row(), creature(AIName="SmartAI", ScriptName="boss"), SMART),
    "phase_never_entered": (SMART + row(0, action=(22, 3)), row(1, event_phase_mask=3), row(1, event_phase_mask=4)),
    "phase_never_entered behind itself": (SMART, row(action=(22, 1), event_phase_mask=1), row(action=(23, 1)) + row(1, event_phase_mask=8)),
    "phase_never_entered but by a list": (SMART + row(0, action=(80, 700)) + row(1, event_phase_mask=2), A_LIST, row(owner=700, source=9, action=(22, 2))),
    "never_linked": (SMART + row(1, event=LINK), row(0), row(0, link=1)),
    "link_loop": (SMART + row(0, link=1) + row(1, event=LINK, link=2), row(2, event=LINK, link=1), row(2, event=LINK)),
    "list_never_run": (SMART + A_LIST, row(), row(action=(88, 700, 700))),
    "missing_list": (SMART + row(action=(80, 700)), "", A_LIST),
    "missing_summon_group": (SMART + row(action=(107, 1)), "", insert("creature_summon_groups", summonerId=7, groupId=1, entry=7, Comment="")),
    "missing_creature": (SMART, row(target=(19, 8)), row(target=(19, 7))),
    "data_unheard": (SMART + HEARER, row(action=(45, 2, 1), target=(19, 8)), row(action=(45, 1, 2), target=(19, 8))),
    "timed_event_unheard": (SMART + row(action=(73, 1)), "", row(1, event=(59, 1))),
    "timed_event_never_started": (SMART + row(event=(59, 2)), "", row(1, action=(125, 1, 3))),
    "chance_zero": (SMART, row(event_chance=0), row(event_chance=1)),
    "farthest_is_nearest": (SMART, row(target=(28,)), row(target=(4,))),
    "fires_twice": (SMART, row(event=(108, 1), action=(12, 7, 1)), row(event=(108, 1), action=(12, 7, 1), event_flags=1)),
    "runs_unpaid": (SCRIPTED_SPEAKER + row(event=(62, 5, 0)), option(BoxMoney=5), option()),
    "missing_menu_option": (SCRIPTED_SPEAKER + option(), row(event=(62, 5, 1)), row(event=(62, 5, 0))),
    "option_hidden": (SPEAKER, option(OptionNpcFlag=0), option()),
    "missing_menu": (SPEAKER + option(ActionMenuID=6), "", menu(6)),
    "menu_never_shown": (SPEAKER + menu(6) + option(6), option(), option(ActionMenuID=6)),
    "text_overridden": (creature() + BROADCAST, says("Good morning."), says("You will not pass.")),
    "condition_without_row": (SMART + row(), condition(22, 36, group=0, entry=7), condition(22, 36, group=1, entry=7)),
    "condition_on_link": (SMART + row(link=1) + row(1, event=LINK), condition(22, 36, group=2, entry=7), condition(22, 36, group=1, entry=7)),
    "missing_reference": (quest() + condition(19, -1, entry=3), "", condition(-1, 36)),
    "quest_loop": (quest(3, {"PrevQuestID": 4}) + quest(4, {"PrevQuestID": 3}), "", quest(5, {"NextQuestID": 3})),
    "quest_without_ender": (GIVER + quest() + STARTS, "", ENDS),
    "quest_without_starter": (GIVER + quest() + ENDS, "", STARTS),
    "quest_event_never_given": (SMART + quest(3, {"SpecialFlags": 2}), row(), row(action=(15, 3), target=(7,))),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_a_likely_mistake_is_warned_of_until_it_is_mended(tmp_path, name):
    shared, mistake, mend = CASES[name]

    found = mistakes(check(tmp_path, shared + mistake))
    assert [(each.level, each.code) for each in found] == [("warning", name.split()[0])]
    assert mistakes(check(tmp_path, shared + mend)) == []


def test_a_phase_number_used_as_a_mask_gets_its_mask(tmp_path):
    (found,) = mistakes(
        check(tmp_path, SMART + row(0, action=(22, 3)) + row(1, event_phase_mask=3))
    )

    assert "phase 3 is 4" in found.message


def test_rows_added_to_a_script_that_the_input_lacks_are_not_judged_by_it(tmp_path):
    added = row(5, link=2, event_phase_mask=2) + row(6, event=LINK) + row(7, event=(59, 1))

    assert mistakes(check(tmp_path, added, whole=False)) == []


@pytest.mark.parametrize(
    ("mask", "comment", "codes"),
    [(3, "Cast (Phase 3)", ["phase_as_mask"]), (4, "Cast (Phase 3)", []), (3, "Set Phase 3", [])],
)
def test_a_phase_number_that_is_also_a_sound_mask_is_told_by_the_comment(
    tmp_path, mask, comment, codes
):
    script = row(0, action=(22, 1)) + row(1, action=(22, 3)) + row(2, event_phase_mask=mask)
    described = f"UPDATE smart_scripts SET comment = '{comment}' WHERE id = 2;"

    assert [each.code for each in mistakes(check(tmp_path, SMART + script + described))] == codes


@pytest.mark.parametrize(
    ("template", "groups", "dropped"),
    [(SMART, [0], True), (SMART, [0, 1], False), (SMART, [5], False), ("", [0], False)],
)
def test_a_text_is_known_to_be_missing_beside_the_template_and_the_first_text(
    tmp_path, template, groups, dropped
):
    texts = "".join(insert("creature_text", CreatureID=7, GroupID=n, Type=12) for n in groups)

    found = mistakes(check(tmp_path, template + texts + row(action=(1, 1)), whole=False))

    assert ("missing_text" in [each.code for each in found]) == dropped


@pytest.mark.parametrize(
    ("defined", "codes"),
    [(quest(), ["quest_without_event"]), (quest(3, {"SpecialFlags": 2}), []), ("", [])],
)
def test_event_credit_for_a_new_quest_with_no_addon_row_is_warned_of(tmp_path, defined, codes):
    sql = SMART + defined + row(action=(15, 3), target=(7,))

    assert [each.code for each in mistakes(check(tmp_path, sql, whole=False))] == codes
