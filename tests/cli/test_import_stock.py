"""`import sql -o stock.sql`: what it holds must play as its sources do."""

from pathlib import Path

import pytest

from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from tests.command import drypull
from tests.core.importing.game_files import CHAIN_LIGHTNING, smart, write_client

WORLD = (
    r"""
INSERT INTO creature_template (entry, name, faction, unit_class, AIName, HealthModifier) VALUES
(900, 'Ol'' \\ Grumble', 14, 1, 'SmartAI', 2), (901, 'Helper', 14, 1, '', 1),
(902, 'Model', 14, 1, '', 5), (903, 'Stranger', 14, 1, '', 1);
INSERT INTO creature_summon_groups (summonerId, entry, summonType) VALUES
(900, 901, 8), (900, 901, 8);
"""
    + smart(0, 4, [], 11, [421])
    + smart(1, 4, [], 107, [0], 1)
)
MINE = """UPDATE creature_template SET HealthModifier = HealthModifier * 2 WHERE entry = 900;
REPLACE INTO creature_template (entry, name, faction, unit_class, HealthModifier)
SELECT 950, 'Copy', faction, unit_class, HealthModifier FROM creature_template WHERE entry = 902;
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("world.sql").write_text(WORLD, encoding="utf-8")
    Path("mine.sql").write_text(MINE, encoding="utf-8")
    write_client(tmp_path / "dbc", {421: CHAIN_LIGHTNING})


def export(*flags):
    return drypull("import", "sql", "world.sql", "--dbc", "dbc", "-o", "stock.sql", *flags)


def column(name, table, *files):
    return [row.get(name) for row in read_sql([*map(Path, files)]).tables.rows(table)]


def test_a_creature_comes_with_its_summons_and_the_clients_spells():
    assert export("--creature", 900).status == 0
    assert column("name", "creature_template", "stock.sql") == ["Ol' \\ Grumble", "Helper"]
    assert column("entry", "creature_summon_groups", "stock.sql") == [901, 901]
    assert read_sql([Path("stock.sql")]).findings == []
    pick = "azerothcore.creature=900"
    whole = load(Source("world.sql", sets=(pick, 'azerothcore.dbc="dbc"'))).content
    small = load(Source("stock.sql", sets=(pick,))).content
    assert small.spells["spell_421"].name == "Chain Lightning"
    assert (small.spells, small.templates) == (whole.spells, whole.templates)


def test_for_takes_what_a_file_changes_or_copies_as_it_was_before():
    assert export("--for", "mine.sql").status == 0
    assert column("entry", "creature_template", "stock.sql") == [900, 901, 902]
    for files in (("stock.sql", "mine.sql"), ("mine.sql", "stock.sql")):
        assert column("healthmodifier", "creature_template", *files) == [4, 1, 5, 5]


def test_an_export_is_the_same_each_time_and_replaces_only_an_untouched_export():
    export("--creature", 900)
    first = Path("stock.sql").read_bytes()
    assert (export("--creature", 900).status, Path("stock.sql").read_bytes()) == (0, first)
    Path("stock.sql").write_bytes(first + b"-- mine\n")
    assert "add --force" in export("--creature", 900).err
    assert export("--creature", 900, "--force").status == 0
    refused = export("--creature", 900, "--force", "-o", "mine.sql")
    assert "never overwritten" in refused.err
    assert Path("mine.sql").read_text(encoding="utf-8") == MINE


def test_an_export_needs_a_pick_that_is_there():
    assert "say which rows" in export().err
    assert "creature 7" in export("--creature", 7).err
    assert not Path("stock.sql").exists()
