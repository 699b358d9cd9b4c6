import hashlib
import shutil
import tomllib

import pytest

from tests.command import drypull
from tests.core.importing.game_files import CHAIN_LIGHTNING, MODULE, smart, write_client


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mod").mkdir()
    (tmp_path / "mod" / "a.sql").write_bytes(MODULE.encode("utf-8"))
    write_client(tmp_path / "dbc", dict.fromkeys((1, 2, 3, 421), CHAIN_LIGHTNING))
    return tmp_path


def test_a_dbc_scenario_runs_at_once(here):
    result = drypull("import", "dbc", "dbc", "--spell", 421, "--scenario", "-o", "out/a.toml")
    assert result.out.splitlines()[-2] == (
        "Imported 1 spell: 0 left out, 0 in part, 1 stand-in, 0 warnings."
    )
    script = "cast spell_421 target_1\nwait 2s\nexpect damage target=target_3 amount=490"
    (here / "a.play").write_text(script, encoding="utf-8")
    assert drypull("run", "out/a.toml", "--script", "a.play").status == 0


@pytest.mark.parametrize("ids", ["1 2 3", "1,2,3", "1 --spell 2, 3"])
def test_without_a_file_the_pack_is_printed_and_the_report_goes_to_stderr(here, ids):
    result = drypull("import", "dbc", "--spell", *ids.split(), "dbc")
    assert list(tomllib.loads(result.out)["spells"]) == ["spell_1", "spell_2", "spell_3"]
    assert "Imported 3 spells" in result.err


def test_the_same_sources_give_the_same_bytes_wherever_they_lie(here):
    shutil.copytree(here / "mod", here / "other" / "place")
    first = drypull("import", "sql", "mod", "--scenario", "-o", "a.toml")
    drypull("import", "sql", here / "other" / "place", "--scenario", "-o", "b.toml")
    assert (here / "a.toml").read_bytes() == (here / "b.toml").read_bytes()
    assert "Skipped 1 statement on 1 unused table: creature (1)." in first.out


def test_an_import_replaces_an_earlier_one_but_not_an_edited_one(here):
    command = ("import", "sql", "mod", "-o", "a.toml", "--menu")
    assert drypull(*command, 700).status == drypull(*command, 701).status == 0
    edited = (here / "a.toml").read_text(encoding="utf-8").replace("Mind", "Watch")
    (here / "a.toml").write_text(edited, encoding="utf-8")
    refused = drypull(*command, 700)
    assert (refused.status, "was edited" in refused.err) == (2, True)
    assert (here / "a.toml").read_text(encoding="utf-8") == edited
    assert drypull(*command, 700, "--force").status == 0
    assert "Watch" not in (here / "a.toml").read_text(encoding="utf-8")


def test_sha256_must_be_given_for_every_sql_file(here):
    command = ("import", "sql", "mod", "--menu", 700, "--sha256")
    checksum = hashlib.sha256(MODULE.encode("utf-8")).hexdigest().upper()
    assert drypull(*command, checksum).status == 0
    (here / "mod" / "b.sql").write_text("COMMIT", encoding="utf-8")
    assert "b.sql: its SHA-256 is" in drypull(*command, checksum).err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("sql nowhere", "nowhere: no such file or folder"),
        ("sql dbc", "dbc: there is no .sql file in this folder"),
        ("sql dbc/Spell.dbc", "Spell.dbc: this is"),
        ("sql mod --menu 710", "no menu 710; the nearest is 701"),
        ("sql mod --creature 1", "no creature 1; the nearest is 900"),
        ("sql mod --spell 1", "no spell 1; the nearest is 5000"),
        ("sql mod --dbc mod", "there is no Spell.dbc"),
        ("sql mod --sha256 abc", "expected 64 hex digits"),
        ("dbc mod --spell 1", "mod: there is no Spell.dbc in this folder"),
    ],
)
def test_bad_input_writes_nothing(here, words, message):
    result = drypull("import", *words.split(), "-o", "a.toml")
    assert (result.status, result.out, (here / "a.toml").exists()) == (2, "", False)
    assert message in result.err


def test_a_file_with_nothing_to_import_is_bad_input(here):
    (here / "b.sql").write_text("DELETE FROM creature", encoding="utf-8")
    result = drypull("import", "sql", "b.sql", "-o", "a.toml")
    assert (result.status, (here / "a.toml").exists()) == (2, False)
    assert "creature (1)" in result.err


def test_text_from_the_input_stays_text(here):
    comment = 'A\x1b[2J"""\n[x] - On'
    sql = smart(0, 0, [], 22, [1], comment="@") + smart(1, 54, [], 22, [1], comment="@")
    (here / "b.sql").write_text(sql.replace("@", comment), encoding="utf-8")
    result = drypull("import", "sql", "b.sql")
    assert "\x1b" not in result.out + result.err
    assert tomllib.loads(result.out)["templates"]["creature_900"]["name"] == 'A\x1b[2J"""\n[x]'


def test_strict_fails_on_a_row_that_the_server_drops_and_the_pack_lacks_it(here):
    good, reversed_timer = smart(0, 0, [1, 2], 11, [7]), smart(1, 0, [2, 1], 11, [7])
    (here / "b.sql").write_text("DELETE FROM smart_scripts;" + good, encoding="utf-8")
    assert drypull("import", "sql", "b.sql", "--strict").status == 0

    (here / "b.sql").write_text(good + reversed_timer, encoding="utf-8")
    result = drypull("import", "sql", "b.sql", "--strict")
    assert (result.status, drypull("import", "sql", "b.sql").status) == (1, 0)
    assert list(tomllib.loads(result.out)["templates"]["creature_900"]["ai_rows"]) == ["0"]
