"""On real files, when DRYPULL_SAMPLES names a folder with `azerothcore/` and `dbc/` in it."""

import os
import shutil
from pathlib import Path

import pytest

from drypull_core.importing.client_spells import import_dbc
from drypull_core.importing.sql_import import Wanted, import_sql
from tests.core.importing.game_files import CHAIN_LIGHTNING, started, write_client

SAMPLES = Path(os.environ.get("DRYPULL_SAMPLES", ""))
pytestmark = pytest.mark.skipif(
    not (SAMPLES / "azerothcore").is_dir(), reason="DRYPULL_SAMPLES is not set"
)


def test_the_stormwind_guard_gives_every_direction(tmp_path):
    pack = import_sql([SAMPLES / "azerothcore"], Wanted(menus=[435]))
    run = started(pack, tmp_path).play("use speaker")
    first = run.one("gossip_shown")
    assert (first.text, len(first.options)) == ("What do you need directions to?", 15)
    for option in first.options:
        run.play("use speaker", "mark", f'choose "{option}"', "expect 1 gossip_shown")
    run.play(
        "use speaker", "choose Class", "choose Mage", 'expect gossip_shown text~"Mage Quarter"'
    )
    assert not any("$" in each.text for each in run.all("gossip_shown"))


def test_each_row_of_the_updates_is_imported_or_listed(tmp_path):
    pack = import_sql([SAMPLES / "azerothcore" / "updates"], Wanted())
    rows = sum(len(each.get("ai_rows", ())) for each in pack.data["templates"].values())
    listed = sum(n.kind == "left out" and n.subject.startswith("smart_scripts") for n in pack.notes)
    assert (len(pack.data["templates"]), rows + listed) == (10, 7 + 9 + 11 + 6)
    started(pack, tmp_path).play("go to creature_28733", "wait for damage spell=spell_52534")


@pytest.mark.parametrize("version", ["3.3.5a", "1.12"])
def test_a_real_clients_tables_give_range_and_cast_time(tmp_path, version):
    write_client(tmp_path, {421: CHAIN_LIGHTNING}, version)
    for table in (SAMPLES / "dbc" / version).iterdir():
        shutil.copyfile(table, tmp_path / table.name)
    spell = import_dbc(tmp_path, [421]).data["spells"]["spell_421"]
    assert (spell["range_yards"], spell["cast_ms"]) == (30, 2000)
