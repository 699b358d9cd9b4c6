import pickle

import pytest

from drypull_core.azerothcore.conversion.references import Thing
from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.azerothcore.tables.embedded import tables_in
from drypull_core.loading.loader import from_data
from drypull_core.support.errors import BadInput
from tests.core.azerothcore.checks.worlds import (
    SMART,
    condition,
    creature,
    insert,
    menu,
    option,
    quest,
    row,
)

FAR_REACHING = (
    creature(AIName="SmartAI", npcflag=3, gossip_menu_id=5)
    + menu(5)
    + option(5, ActionMenuID=6)
    + menu(6)
    + condition(15, 8, 4, group=5)
    + quest(4)
    + quest(3, RequiredNpcOrGo1=10, RequiredNpcOrGoCount1=1)
    + insert("creature_queststarter", id=7, quest=3)
    + creature(10)
    + row(0, action=(80, 700))
    + row(0, (0,), (11, 50), owner=700, source=9)
    + insert("spell_dbc", ID=50, Effect_1=64, EffectTriggerSpell_1=51, ImplicitTargetA_1=1)
    + insert("spell_dbc", ID=51, Effect_1=28, EffectMiscValue_1=8, EffectMiscValueB_1=64)
    + creature(8)
    + insert("creature_text", CreatureID=8, BroadcastTextId=20)
    + insert("broadcast_text", ID=20)
)
UNRELATED = creature(9) + menu(15) + quest(13) + insert("spell_dbc", ID=59) + row(0, owner=9)


def test_a_pick_takes_all_that_it_leads_to_and_nothing_else(loaded):
    rows = loaded(FAR_REACHING + UNRELATED, creature=7).content.azerothcore.rows
    assert list(rows["creature_template"]) == ["7", "8", "10"]
    assert list(rows["smart_scripts"]) == ["7_0_0", "700_9_0"]
    assert list(rows["spell_dbc"]) == ["50", "51"]
    assert list(rows["gossip_menu"]) == ["5_5", "6_6"]
    assert list(rows["quest_template"]) == ["3", "4"]
    assert list(rows["broadcast_text"]) == ["20"]


def test_with_no_pick_it_is_all_that_the_files_hold(loaded):
    content = loaded(FAR_REACHING + UNRELATED).content
    assert {"creature_9", "creature_10"} <= content.templates.keys()
    assert "spell_59" in content.spells
    assert "quest_13" in content.quests


def test_what_another_layer_names_comes_with_the_pick(loaded):
    scenario = loaded(SMART + UNRELATED, '[actors.extra]\ntemplate = "creature_9"', creature=7)
    assert scenario.content.actors["extra"].entry == 9


def test_every_row_is_found_by_a_look_up(tmp_path):
    (tmp_path / "a.sql").write_text(FAR_REACHING, encoding="utf-8")
    database, scanned = read_sql([tmp_path / "a.sql"]).tables, []

    class Watched:
        is_whole = staticmethod(database.is_whole)

        def rows(self, table, **equal):
            scanned.extend([] if equal else [table])
            return database.rows(table, **equal)

    selection = Selection(Watched())
    selection.add_with_quests([Thing("creature", 7)])
    assert (selection.ids("creature"), scanned) == ([7, 10, 8], [])


def test_an_id_that_the_input_lacks_is_refused(loaded):
    with pytest.raises(BadInput, match="nothing of creature 8"):
        loaded(SMART, creature=8)


def test_a_row_that_the_server_drops_is_kept_apart(loaded):
    tables = tables_in(loaded(SMART + row(0) + row(1, event=(2, 50, 10))).content)
    assert [each.integer("id") for each in tables.rows("smart_scripts", entryorguid=7)] == [0]
    (dropped,) = tables.dropped("smart_scripts", entryorguid=7)
    assert (dropped.row.integer("id"), dropped.level) == (1, "error")


def test_zeros_fractions_and_nulls_come_back_as_they_were_written(loaded):
    scenario = loaded(SMART + row(0, event_chance=0, target_x=1.5))
    again = from_data(scenario.data, scenario.source)
    for tables in (tables_in(again.content), pickle.loads(pickle.dumps(tables_in(again.content)))):
        (script_row,) = tables.rows("smart_scripts")
        assert (script_row.integer("event_chance", 100), script_row.get("target_x")) == (0, 1.5)
        assert tables.first("creature_template", entry=7).get("subname") is None


def test_a_set_cell_is_checked_and_derived_as_an_edit_would_be(loaded):
    sql = SMART + row(0, event=(2, 10, 50))
    keys = {"rows.smart_scripts.7_0_0.event_param1": 60, "rows.creature_template.7.name": "Mage"}
    content = loaded(sql, **keys).content
    assert list(content.azerothcore.dropped["smart_scripts"]) == ["7_0_0"]
    assert content.templates["creature_7"].name == "Mage"


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("rows.smart_scripts.7_0_0.event_parm1", 1, "did you mean 'event_param1'"),
        ("rows.smart_scripts.7_0_0.event_chance", 256, "out of this column's range"),
        ("rows.smart_scripts.7_0_0.event_chance", "often", "expected a whole number"),
        ("rows.smart_scripts.7_0_1.event_chance", 5, "did you mean '7_0_0'"),
        ("dropped.smart_scripts.7_0_0.code", "x", "cannot be set"),
        ("difficulty", 4, "azerothcore.difficulty"),
    ],
)
def test_a_wrong_key_is_refused(loaded, key, value, words):
    with pytest.raises(BadInput, match=words):
        loaded(SMART + row(0), **{key: value})


def test_a_negative_id_names_nothing_but_a_set_of_immunities(loaded):
    sql = insert("gameobject_template", entry=3, type=10, Data1=-1)
    sql += creature(CreatureImmunitiesId=-5)
    sql += insert("creature_immunities", ID=-5, Effects="", Auras="", Comment="")
    content = loaded(sql).content
    assert (content.quests, list(content.azerothcore.rows["creature_immunities"])) == ({}, ["-5"])
