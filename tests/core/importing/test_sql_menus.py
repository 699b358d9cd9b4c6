import pytest

from tests.core.importing.game_files import MODULE, notes, sql_pack, started, written

PAGE = """
INSERT INTO npc_text (ID, text0_0) VALUES (1, 'one'), (2, 'two'), (3, 'three');
INSERT INTO gossip_menu VALUES (5, 1);
INSERT INTO gossip_menu_option (MenuID, OptionID, OptionText, OptionType)
VALUES (5, 0, 'Secret', 1);
"""


def condition(kind, value, second=0, *, group=0, negated=0, source=15, entry=0, target=0):
    cells = (source, 5, entry, 0, group, kind, target, value, second, 0, negated, 0, 0, "", "")
    return f"INSERT INTO conditions VALUES {cells};"


def shown(run, *staging):
    return run.play(*staging, "use speaker").all("gossip_shown")[-1]


def test_a_menu_is_walked_with_its_placeholders_and_cost(tmp_path):
    run = started(sql_pack(tmp_path, MODULE, menus=[700]), tmp_path)
    first = shown(run)
    assert first.text == "Well met, Hero.\nSit down; it’s warm."
    assert len(first.options) == 1
    run.play('choose "Show me"', "expect money change=-25")
    assert run.all("gossip_shown")[-1].text == "Mind the step, sir."


@pytest.mark.parametrize(
    ("sql", "hides", "shows"),
    [
        (condition(1, 77), "wait 0s", "gm aura hero spell_77 5s"),
        (condition(2, 40, 1), "gm set hero items=[41]", "gm set hero items=[40]"),
        (condition(6, 67), "gm set hero faction=alliance", "gm set hero faction=horde"),
        (condition(6, 469), "gm set hero faction=horde", "gm set hero faction=alliance"),
        (condition(8, 3), "gm quest hero quest_3 complete", "gm quest hero quest_3 rewarded"),
        (condition(9, 3), "gm quest hero quest_3 complete", "gm quest hero quest_3 taken"),
        (condition(14, 3), "gm quest hero quest_3 taken", "gm quest hero quest_3 none"),
        (condition(28, 3), "gm quest hero quest_3 taken", "gm quest hero quest_3 complete"),
        (condition(15, 1024 | 128), "gm set hero class=7", "gm set hero class=11"),
        (condition(27, 10, 0), "gm set hero level=11", "gm set hero level=10"),
        (condition(27, 10, 1), "gm set hero level=10", "gm set hero level=11"),
        (condition(27, 10, 2), "gm set hero level=10", "gm set hero level=9"),
        (condition(27, 10, 3), "gm set hero level=9", "gm set hero level=10"),
        (condition(27, 10, 4), "gm set hero level=11", "gm set hero level=10"),
        (condition(15, 1, negated=1), "gm set hero class=1", "gm set hero class=2"),
        (condition(12, 7), "wait 0s", 'gm set hero flags=["active_event_7"]'),
        (condition(1, 7, target=1), "wait 0s", 'gm set hero flags=["speaker_aura_7"]'),
        (condition(15, 3) + condition(15, 6), "gm set hero class=3", "gm set hero class=2"),
        (condition(15, 2) + condition(15, 4, group=1), "wait 0s", "gm set hero class=3"),
    ],
    ids=range(19),
)
def test_a_condition_hides_an_option_until_it_holds(tmp_path, sql, hides, shows):
    run = started(sql_pack(tmp_path, PAGE + sql), tmp_path)
    assert list(shown(run, hides).options) == []
    assert list(shown(run, shows).options) == ["Secret"]


def test_the_last_text_whose_conditions_hold_is_shown(tmp_path):
    sql = "INSERT INTO gossip_menu VALUES (5, 3), (5, 2);"
    sql += condition(27, 10, 3, source=14, entry=2) + condition(27, 20, 3, source=14, entry=3)
    run = started(sql_pack(tmp_path, PAGE + sql), tmp_path)
    texts = [shown(run, f"gm set hero level={level}").text for level in (9, 10, 20)]
    assert texts == ["one", "two", "three"]


def test_only_the_menus_that_the_wanted_one_leads_to_are_taken(tmp_path):
    sql = """INSERT INTO gossip_menu VALUES (4, 1), (6, 2);
    UPDATE gossip_menu_option SET ActionMenuID = 6;
    INSERT INTO gossip_menu_option (MenuID, OptionText, OptionType, ActionMenuID)
    VALUES (6, 'Back', 1, 5)
    """
    data = written(sql_pack(tmp_path, PAGE + sql, menus=[6]))
    assert list(data["menus"]) == ["menu_6", "menu_5"]
    assert data["templates"]["speaker"]["menu"] == "menu_6"


def test_every_loss_is_reported(tmp_path):
    sql = """INSERT INTO gossip_menu VALUES (5, 9);
    UPDATE gossip_menu_option SET ActionMenuID = 8, ActionPoiID = 4;
    INSERT INTO gossip_menu_option (MenuID, OptionID, OptionText, OptionType) VALUES (5,1,'Buy',3);
    """
    pack = sql_pack(tmp_path, PAGE + sql + condition(2, 40, 5) + condition(6, 67, entry=2))
    assert sorted(notes(pack)) == [
        "a condition of menu 5: one of item 40 is enough here, not 5",
        "a condition: menu 5 option 2 is not imported",
        "menu 5 option 0: map marker 4 is not shown",
        "menu 5 option 1: type 3 (vendor) is not modelled, so it closes the menu",
        "menu 5 text 1: it is never shown, since a text with a higher id has no condition",
        "menus.menu_8: the input lacks this menu",
        "npc_text 2: no menu shows it",
        "npc_text 3: no menu shows it",
        "npc_text 9: the input lacks this text",
    ]
