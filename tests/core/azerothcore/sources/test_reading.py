from pathlib import Path

import pytest

from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support.errors import BadInput

INPUTS = Path(__file__).with_name("inputs")
BOSS = "REPLACE INTO creature_template (entry, name) VALUES\n(1, 'One'),\n(2, 'Two');\n"


@pytest.fixture
def read(tmp_path):
    def run(*texts, **options):
        paths = [tmp_path / f"{number}.sql" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_sql(paths, **options)

    return run


def codes(applied):
    return [(each.code, each.origin.line) for each in applied.findings]


def test_a_row_is_placed_at_its_line_or_at_the_update_that_changed_it(read):
    tables = read(BOSS, "\n\n\nUPDATE creature_template SET name = 'Two'").tables
    origins = [row.origin for row in tables.rows("creature_template")]
    assert [(Path(file).name, line) for file, line in origins] == [("1.sql", 4), ("0.sql", 3)]


def test_a_look_up_sees_later_changes_and_gives_key_order(read):
    sql = """INSERT INTO gossip_menu VALUES (2, 9), (1, 9), (3, 8), (4, 9);
    DELETE FROM gossip_menu WHERE TextID = 7; UPDATE gossip_menu SET TextID = 9 WHERE MenuID = 3;
    DELETE FROM gossip_menu WHERE MenuID = 4"""
    tables = read(sql).tables
    assert [row.get("menuid") for row in tables.rows("gossip_menu", textid=9)] == [1, 2, 3]
    assert tables.rows("gossip_menu", textid=8) == tables.rows("no_such_table") == []


def test_a_table_is_whole_only_when_the_input_makes_it(read):
    tables = read(BOSS + "DROP TABLE npc_text; CREATE TABLE npc_text (ID INT PRIMARY KEY)").tables
    assert (tables.is_whole("npc_text"), tables.is_whole("creature_template")) == (True, False)
    assert read(BOSS, whole=True).tables.is_whole("creature_template")


def test_the_current_creature_template_has_55_columns():
    (row,) = read_sql([INPUTS / "new_columns.sql"]).tables.rows("creature_template")
    assert (row.get("name"), row.get("detection_range"), row.get("type")) == ("Boss", 18, 7)


def test_an_older_layout_loads_with_a_warning(read):
    # Before event_param6 and target_param4, a row had 29 values.
    cells = [5, 0, 0, 0, 4, 0, 100, 0, *[0] * 5, 11, 133, *[0] * 5, 2, 0, 0, 0, 1.5, 0, 0, 0, "c"]
    applied = read(f"REPLACE INTO smart_scripts VALUES {tuple(cells)}")
    (row,) = applied.tables.rows("smart_scripts")
    wanted = ("action_type", "action_param1", "target_type", "target_x", "comment")
    assert list(map(row.get, wanted)) == [11, 133, 2, 1.5, "c"]
    assert codes(applied) == [("other_release", 1)]


def test_another_releases_column_is_a_warning_and_keeps_its_value(read):
    applied = read(BOSS + "UPDATE creature_template SET scale = 2, Health_mod = 3 WHERE entry = 1")
    (row,) = applied.tables.rows("creature_template", entry=1)
    assert (row.get("scale"), row.get("healthmodifier")) == (2, 3)
    assert codes(applied) == [("other_release", 4)] * 2


def test_a_table_defined_with_older_names_is_read_under_todays(read):
    sql = "CREATE TABLE creature (guid INT PRIMARY KEY, id INT); INSERT creature SET guid=1, id=7"
    assert len(read(sql).tables.rows("creature", id1=7)) == 1


@pytest.mark.parametrize(
    ("sql", "cause"),
    [
        ("UPDATE creature_template SET HealthModifer = 2", "did you mean 'healthmodifier'"),
        ("DELETE FROM smart_scripts WHERE entryorgiud = 2", "did you mean 'entryorguid'"),
        ("DELETE FROM smart_script", "did you mean 'smart_scripts'"),
        ("INSERT INTO page_text (ID, Text) VALUES (1)", "1 values for 2 columns"),
        ("DELETE FROM\xa0npc_text", "non-breaking space"),
        ("SET NPC = 5", "is written @NPC"),
        (
            "CREATE TABLE creature_template (entry INT); UPDATE creature_template SET scale = 1",
            "unknown column of creature_template 'scale'",
        ),
    ],
)
def test_a_slip_is_an_error(read, sql, cause):
    with pytest.raises(BadInput, match=cause):
        read(sql)


def test_a_file_that_fails_when_applied_twice_is_warned_of_at_that_row():
    applied = read_sql([INPUTS / "fails_when_applied_twice.sql"])
    (finding,) = applied.findings
    lines = (INPUTS / "fails_when_applied_twice.sql").read_text(encoding="utf-8").split("\n")
    assert (finding.level, finding.code) == ("warning", "fails_when_applied_twice")
    assert "INSERT INTO conditions" in "".join(lines[finding.origin.line - 2 : finding.origin.line])


def test_trying_a_file_twice_leaves_the_rows_as_after_once(read):
    applied = read(BOSS, "UPDATE creature_template SET HealthModifier = HealthModifier * 2")
    assert [row.get("healthmodifier") for row in applied.tables.rows("creature_template")] == [2, 2]
    assert applied.findings == []


def test_an_update_of_a_row_that_the_input_lacks_makes_only_a_guess(read):
    sql = "UPDATE creature_template SET AIName = 'SmartAI', npcflag = npcflag|1 WHERE entry = 7"
    applied = read(sql)
    (guess,) = applied.tables.guessed_rows("creature_template", entry=7)
    assert (guess.get("ainame"), guess.get("npcflag")) == ("SmartAI", 1)
    assert applied.tables.rows("creature_template") == []
    assert codes(applied) == [("update_of_missing_row", 1)]
    assert codes(read(sql, whole=True)) == [("update_matches_nothing", 1)]


def test_the_next_free_id_of_a_missing_table_is_a_stand_in(read):
    sql = "SET @g = (SELECT MAX(guid) + 1 FROM creature); REPLACE creature_addon SET guid = @g"
    applied = read(sql)
    assert applied.tables.rows("creature_addon")[0].get("guid") == STOCK["creature"].next_id
    assert codes(applied) == [("variable_guessed", 1)]


def test_a_value_from_a_missing_row_leaves_its_row_out_and_is_no_refusal(read):
    sql = "SET @m = (SELECT gossip_menu_id FROM creature_template WHERE entry = 5);\n"
    applied = read(sql + "REPLACE INTO gossip_menu VALUES\n(@m, 1),\n(2, 2)")
    assert [row.get("menuid") for row in applied.tables.rows("gossip_menu")] == [2]
    assert codes(applied) == [("variable_not_set", 1), ("row_not_inserted", 3)]
    assert {each.level for each in applied.findings} == {"stand_in"}


def test_files_over_a_base_change_it_only_for_themselves(read):
    base = read(BOSS).tables
    sql = """DELETE FROM creature_template WHERE entry = 1;
    UPDATE creature_template SET entry = 3 WHERE name = 'two'"""
    tables = read(sql, base=base).tables
    assert [row.get("entry") for row in tables.rows("creature_template")] == [3]
    assert [row.get("entry") for row in base.rows("creature_template")] == [1, 2]
    with pytest.raises(BadInput, match="an earlier row has the same entry"):
        read("INSERT INTO creature_template (entry) VALUES (2)", base=base)


@pytest.mark.parametrize(
    ("name", "text", "line"), [("one_stray_byte", "Grüße", 3), ("windows_1251", "Привет", 2)]
)
def test_a_file_that_is_not_utf8_reads_right_with_a_warning(name, text, line):
    applied = read_sql([INPUTS / f"{name}.sql"])
    assert applied.tables.rows("npc_text")[0].get("text0_0") == text
    assert ("encoding", line) in codes(applied)


def test_set_names_states_a_files_encoding(read):
    applied = read("SET NAMES cp1250; REPLACE npc_text SET text0_0 = 'Żółć'".encode("cp1250"))
    assert (applied.tables.rows("npc_text")[0].get("text0_0"), applied.findings) == ("Żółć", [])


def test_every_stock_shape_is_consistent():
    for shape in STOCK.values():
        assert len(shape.positions) == len(shape.columns)
        assert {*shape.primary_key, *shape.checks, *shape.renamed.values()} <= set(shape.names)
        assert len(shape.columns) not in shape.layouts
