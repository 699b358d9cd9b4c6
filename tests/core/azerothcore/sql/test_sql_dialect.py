"""What MySQL would make of a file, seen through the texts of one menu's options."""

import pytest

from drypull_core.azerothcore.sql import session
from drypull_core.importing.sql_import import Wanted, import_sql
from drypull_core.support.errors import BadInput
from tests.core.importing.game_files import MODULE, notes, sql_pack, written

TABLE = """CREATE TABLE `gossip_menu_option` (
  `MenuID` int unsigned NOT NULL DEFAULT '1', `OptionID` int NOT NULL AUTO_INCREMENT,
  `OptionText` text, PRIMARY KEY (`MenuID`, `OptionID`) USING BTREE) ENGINE=InnoDB;
"""
INSERT = "INSERT INTO gossip_menu_option"
TWO = f"{TABLE}{INSERT} VALUES (1,1,'a'),(1,2,'b');\n"


@pytest.fixture
def texts(tmp_path):
    def run(sql):
        options = written(sql_pack(tmp_path, sql))["menus"]["menu_1"]["options"]
        return {int(key): option["text"] for key, option in options.items()}

    return run


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (r"'it\'s'", "it's"),
        ("'it''s'", "it's"),
        (r'"a ""b"" \"c\" ' + "''d\"", 'a "b" "c" \'\'d'),
        (r"'a\\b\nc'", "a\\b\nc"),
        ("'a; -- b /* c */ # d),('", "a; -- b /* c */ # d),("),
        ("'a' /* , 'c' */ 'b'", "ab"),
        ("_utf8mb4'a'", "a"),
        ("N'a'", "a"),
        ("CONCAT('n', @x + 1, @s)", "n8it's"),
        ("@X*2 - -1", "15"),
        ("1--1", "2"),
        ("7 DIV 2", "3"),
        ("7/2", "3.500000000"),
        ("0x10|1", "17"),
        ("NOW()", "1970-01-01 00:00:00"),
        ("1<<2|1<<3", "12"),
        ("2|7&~2", "7"),
        ("2*6^3", "10"),
        ("IF(@x > 5 && 1, 'y', 'n')", "y"),
        (
            "(SELECT UPPER(t) FROM (SELECT OptionText t FROM gossip_menu_option) o WHERE t>'a')",
            "B",
        ),
    ],
)
def test_a_value(texts, value, text):
    assert texts(f"{TWO}SET @x := 7, @s = 'it''s'; {INSERT} VALUES (1, 3, {value})")[3] == text


@pytest.mark.parametrize(
    ("sql", "result"),
    [
        ("insert `world`.`Gossip_Menu_Option`(optiontext)value('c')", "a b c"),
        (f"{INSERT} VALUES (DEFAULT, NULL, 'c'), (1, 0, 'd')", "a b c d"),
        (f"{INSERT} SET OptionText = 'c'", "a b c"),
        (f"{INSERT} SELECT 1, OptionID + 2, OptionText FROM gossip_menu_option", "a b a b"),
        (f"{INSERT} SELECT 1, 3, 'c' FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM npc_text)", "a b c"),
        ("REPLACE INTO gossip_menu_option VALUES (1, 2, 'c')", "a c"),
        ("INSERT IGNORE INTO gossip_menu_option VALUES (1, 2, 'x'), (1, 3, 'c')", "a b c"),
        (
            f"{INSERT} VALUES (1, 2, 'x'), (1, 3, 'c')\n"
            "ON DUPLICATE KEY UPDATE OptionText = CONCAT(OptionText, VALUES(OptionText))",
            "a bx c",
        ),
        (
            f"{INSERT} VALUES (1,1,'x') AS n ON DUPLICATE KEY UPDATE OptionText = n.OptionText",
            "x b",
        ),
        ("DELETE FROM gossip_menu_option WHERE OptionText = 'A'", "b"),
        ("DELETE FROM gossip_menu_option ORDER BY OptionID DESC LIMIT 1", "a"),
        (
            "INSERT INTO npc_text (ID) VALUES (1);"
            "DELETE o FROM npc_text t JOIN gossip_menu_option o ON o.OptionID = t.ID",
            "b",
        ),
        ("UPDATE gossip_menu_option SET OptionText = 'x' WHERE OptionID IN (2, 5)", "a x"),
        ("UPDATE gossip_menu_option SET OptionID = OptionID + 5, OptionText = OptionID", "6 7"),
        ("UPDATE gossip_menu_option SET OptionText = OptionID = 2 OR 0", "0 1"),
        (
            "INSERT INTO npc_text (ID, text0_0) VALUES (2, 'x'); UPDATE gossip_menu_option o"
            " JOIN npc_text t ON o.OptionID = t.ID SET o.OptionText = t.text0_0",
            "a x",
        ),
        (f"TRUNCATE TABLE gossip_menu_option; {INSERT} VALUES (1, 1, 'x')", "x"),
        (f"DROP TABLE IF EXISTS other, gossip_menu_option; {TABLE}{INSERT} VALUES (1,1,'x')", "x"),
        (TABLE.replace("TABLE", "TABLE IF NOT EXISTS"), "a b"),
        (
            "ALTER TABLE gossip_menu_option ADD COLUMN w FLOAT UNSIGNED NOT NULL AFTER MenuID,"
            f" ADD INDEX i (w), ADD v INT FIRST; {INSERT} VALUES (9, 1, 0.5, 3, 'c')",
            "a b c",
        ),
        (
            "ALTER TABLE gossip_menu_option CHANGE OptionText old TEXT, ADD (OptionText"
            " ENUM('X', 'Y') DEFAULT 'Y');"
            "UPDATE gossip_menu_option SET OptionText = 1 WHERE old='a'",
            "X Y",
        ),
        (
            "CREATE TEMPORARY TABLE t SELECT * FROM gossip_menu_option WHERE OptionID = 1;"
            f"UPDATE t SET OptionID = 3; {INSERT} SELECT * FROM t; DROP TEMPORARY TABLE t",
            "a b a",
        ),
        (
            f"SELECT MAX(OptionID) INTO @m FROM gossip_menu_option; {INSERT} VALUES (1,9,@m)",
            "a b 2",
        ),
        (f"SELECT @m := COUNT(*) FROM gossip_menu_option; {INSERT} VALUES (1,9,@m)", "a b 2"),
        (f"DELIMITER $$\n{INSERT} VALUES (1,3,'$$')$$\nDELIMITER ;\n;;-- x\nCOMMIT;", "a b $$"),
    ],
)
def test_a_statement(texts, sql, result):
    assert " ".join(texts(TWO + sql).values()) == result


@pytest.mark.parametrize(
    ("sql", "line", "cause"),
    [
        (f"{INSERT} VALUES\n(1,3,'c'),\n(1,2,'d')", 3, "earlier row has the same menuid, optionid"),
        (f"{INSERT} VALUES\n(1,3,'c'),\n(1,4)", 3, "2 values for 3 columns"),
        (f"{INSERT} VALUES\n(1,3,'c')\n(1,4,'d')", 2, "expected a comma or a semicolon"),
        (f"{INSERT} VALUES\n(1,3,'c'),\nCOMMIT", 3, "comma where a semicolon belongs"),
        (f"/*\n\n*/ {INSERT} VALUES (1,3,'it's')", 3, "' quote is never closed"),
        (f"{INSERT} VALUES\n(1, 3 'c', 4)", 2, "comma"),
        (f"{INSERT} VALUES (1, 3, MENU)", 1, "is a quote or an @ missing"),
        (f"{INSERT} VALUES ('one', 3, 'c')", 1, "menuid must be a number"),
        (f"{INSERT} VALUES (@typo, 3, 'c')", 1, "menuid cannot be NULL; @typo is not set"),
        (f"{INSERT} (OptionTxt) VALUES ('c')", 1, "did you mean 'optiontext'"),
        ("DELETE FROM gossip_menu_option WHERE `MenuIDs` = 1", 1, "did you mean 'menuid'"),
        ("UPDATE gossip_menu_option\nSET OptionText = 'x'\nWHERE (1", 3, "not valid SQL"),
        (f"DELETE FROM creature\n{INSERT} VALUES (1,3,'c')", 2, "a semicolon is missing"),
        ("INSRT INTO gossip_menu VALUES (1, 1)", 1, "did you mean 'INSERT'"),
        ("INSERT INTO gossip_menu VALUES (1)", 1, "name the columns, or import its CREATE TABLE"),
        ("SET @x = " + "(" * 2000 + "1" + ")" * 2000, 1, "not valid SQL|nested too deeply"),
        (f"DELETE FROM creature {INSERT} VALUES (1,3,'c')", 1, "a semicolon is missing"),
        (f"{INSERT} SET MenuID=1 ON DUPLICATE KEY UPDATE MenuID=VALUES(,a)", 1, "not valid SQL"),
        (TABLE, 1, "already there"),
    ],
    ids=lambda each: str(each)[-20:],
)
def test_what_a_server_would_refuse_is_refused_at_its_line(tmp_path, sql, line, cause):
    with pytest.raises(BadInput, match=cause) as raised:
        sql_pack(tmp_path, TWO + sql)
    assert (raised.value.file, raised.value.line) == (str(tmp_path / "module.sql"), 4 + line)


def test_a_column_is_added_only_when_it_is_missing(texts):
    add = """SET @has := (SELECT COUNT(*) FROM INFORMATION_SCHEMA.COLUMNS WHERE COLUMN_NAME = 'w'
        AND TABLE_SCHEMA = DATABASE() AND TABLE_NAME = 'gossip_menu_option');
    SET @sql := IF(@has = 0, 'ALTER TABLE gossip_menu_option ADD w INT DEFAULT 4', 'SELECT 1');
    PREPARE step FROM @sql; EXECUTE step; DEALLOCATE PREPARE step;
    """
    assert texts(f"{TWO}{add}{add}UPDATE gossip_menu_option SET OptionText = w") == {1: "4", 2: "4"}


def test_what_depends_on_an_unused_table_is_reported_and_the_rest_goes_on(tmp_path):
    sql = f"SET @g = (SELECT MAX(ID) FROM page_text);\n{INSERT} VALUES\n(1,@g,'x'),\n(1,4,'d');"
    pack = sql_pack(tmp_path, f"{TWO}{sql}DELETE FROM page_text; UPDATE page_text SET a = 1;")
    assert list(pack.data["menus"]["menu_1"]["options"]) == ["1", "2", "4"]
    assert [(each.origin.line, each.reason) for each in pack.notes if each.kind == "left out"] == [
        (5, "@g is not known: it reads page_text, a table that drypull does not keep"),
        (7, "a row of gossip_menu_option is left out: it needs @g, whose value is not known"),
    ]
    assert pack.skipped == {"page_text": 2}


@pytest.mark.parametrize(
    "sql",
    [
        "ATTACH DATABASE '{new}' AS other",
        "VACUUM INTO '{new}'",
        "PRAGMA temp_store_directory = '{folder}'",
        "SELECT * FROM gossip_menu_option INTO OUTFILE '{new}'",
        "LOAD DATA LOCAL INFILE '{old}' INTO TABLE gossip_menu_option",
        "SOURCE {old}",
        "UPDATE gossip_menu_option SET OptionText = LOAD_FILE('{old}')",
        "UPDATE gossip_menu_option SET OptionText = load_extension('{old}')",
        "UPDATE gossip_menu_option SET OptionText = (SELECT file FROM pragma_database_list)",
        "UPDATE gossip_menu_option SET OptionText = RAND()",
        "PREPARE s FROM 'SOURCE {old}'; EXECUTE s",
        "SET @x = (WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n)",
    ],
)
def test_no_statement_reaches_outside_the_import(tmp_path, sql):
    old, new = tmp_path / "old.txt", tmp_path / "new.db"
    old.write_text(f"{INSERT} VALUES (1, 3, 'c');", encoding="utf-8")
    names = {"old": old.as_posix(), "new": new.as_posix(), "folder": tmp_path.as_posix()}
    pack = sql_pack(tmp_path, TWO + sql.format(**names))
    assert [each["text"] for each in pack.data["menus"]["menu_1"]["options"].values()] == ["a", "b"]
    assert len(notes(pack, "left out")) == 1
    assert not new.exists()


def test_a_runaway_query_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(session, "MAX_STEPS_PER_STATEMENT", 5000)
    joined = ", ".join(f"gossip_menu_option t{number}" for number in range(40))
    with pytest.raises(BadInput, match="over the limit of 5,000 rows looked at"):
        sql_pack(tmp_path, f"{TWO}SET @x = (SELECT COUNT(*) FROM {joined})")


def test_a_value_that_keeps_doubling_is_stopped(tmp_path):
    with pytest.raises(BadInput, match="over the limit of 256 KiB"):
        sql_pack(tmp_path, "SET @x = 'a';" + "SET @x = CONCAT(@x, @x);" * 60)


def test_a_result_too_large_for_memory_is_stopped(tmp_path):
    joined = ", ".join(f"gossip_menu_option t{number}" for number in range(40))
    wide = "SET @x = 'a';" + "SET @x = CONCAT(@x, @x);" * 17
    with pytest.raises(BadInput, match="over the limit of 256 MiB"):
        sql_pack(tmp_path, f"{TWO}{wide}{INSERT} (OptionText) SELECT @x FROM {joined}")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_from_a_windows_editor_reads_like_a_clean_one(tmp_path, encoding):
    clean = sql_pack(tmp_path, MODULE)
    saved = sql_pack(tmp_path, (MODULE.replace("\n", " \r\n") + "\x1a").encode(encoding))
    assert saved.data.pop("sources") != clean.data.pop("sources")
    assert (saved.data, saved.notes) == (clean.data, clean.notes)


def in_folder(folder, files):
    for name, sql in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(sql, encoding="utf-8")
    return import_sql([folder], Wanted())


def test_base_goes_before_updates_and_the_servers_own_order_is_warned_of(tmp_path):
    update = "\nUPDATE gossip_menu_option SET OptionText = CONCAT(OptionText, '{}')"
    files = {
        "updates/2.sql": update.format(2),
        "updates/1.SQL": update.format(1),
        "base/z.sql": TWO,
    }
    pack = in_folder(tmp_path, files)
    assert pack.data["menus"]["menu_1"]["options"]["1"]["text"] == "a12"
    warned = [each for each in pack.notes if "updater sorts" in each.reason]
    assert [str(each.origin) for each in warned] == ["updates/1.SQL:2", "updates/2.sql:2"]
    assert "before base/z.sql creates the table" in warned[0].reason


def test_two_files_of_one_name_are_warned_of_only_within_one_database(tmp_path):
    files = {
        "db-world/base/a.sql": "",
        "db-characters/base/a.sql": "",
        "db-world/updates/a.sql": "",
    }
    (warning,) = notes(in_folder(tmp_path, files), "warning")
    assert warning.startswith(": db-world/base/a.sql has the same name")


DUMPED = """-- MySQL dump 10.13
DROP TABLE IF EXISTS `sayings`;
CREATE TABLE `sayings` (`id` tinyint NOT NULL, `words` text, PRIMARY KEY (`id`));
LOCK TABLES `sayings` WRITE;
INSERT INTO `sayings` VALUES (1,'one'),
({},'two');
UNLOCK TABLES;
"""


@pytest.mark.parametrize(
    ("more", "table", "words"),
    [
        ("", "sayings", "one two"),
        ("RENAME TABLE sayings TO moved;", "moved", "one two"),
        ("INSERT IGNORE sayings VALUES (2,'again'),(3,'three');", "sayings", "one two three"),
        ("DELETE FROM sayings WHERE id = 1;", "sayings", "two"),
        ("TRUNCATE sayings; INSERT INTO sayings VALUES (1,'new');", "sayings", "new"),
    ],
)
def test_a_dumps_rows_of_another_table_are_there_once_something_reads_them(
    texts, more, table, words
):
    copy = f"{TABLE}{INSERT} SELECT 1, id, words FROM {table};"
    assert " ".join(texts(DUMPED.format(2) + more + copy).values()) == words


def test_a_dumps_rows_of_another_table_are_checked_only_when_they_are_read(texts):
    dumped = DUMPED.format(300)
    assert texts(dumped + TWO) == {1: "a", 2: "b"}
    for sql in (f"{dumped}{TABLE}{INSERT} SELECT 1, id, words FROM sayings;", f"#{dumped}{TWO}"):
        with pytest.raises(BadInput, match="300") as caught:
            texts(sql)
        assert caught.value.line == 6
