"""SQL through the commands: kept runs, what-ifs, coverage, and the walk in the docs."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from drypull_core.schema.source import BUILTIN_DIR
from tests.command import drypull
from tests.core.azerothcore.checks.worlds import SMART, creature, menu, option, row

DOCS = Path(__file__).parents[2] / "docs"
BOSS = SMART + row(0, (0, 2000, 2000), (5, 1)) + row(1, (6,), (5, 2))
OTHER = creature(8, faction=35, npcflag=1, gossip_menu_id=5) + menu(5) + option(5)
PULL = "gm threat creature_7 hero\nwait 5s\nexpect row_fired row=0\n"


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """A module with one recorded pull of its boss."""
    monkeypatch.chdir(tmp_path)
    write("sql/boss.sql", BOSS + OTHER)
    write("pull.txt", PULL)
    Path("tests").mkdir()
    recorded = ("--script", "pull.txt", "--record", "tests/pull.replay")
    assert drypull("run", "sql", "--creature", 7, *recorded).status == 0


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def test_a_later_edit_fails_a_kept_run_by_its_line_and_then_its_first_event(kept):
    assert drypull("verify", "tests").status == 0
    write("sql/boss.sql", "-- A comment moves no row.\n" + BOSS + OTHER)
    assert drypull("verify", "tests").status == 0

    write("sql/boss.sql", BOSS.replace("2000, 2000", "2000, 2500") + OTHER)
    status, out, _ = drypull("verify", "tests")
    changed, event = out.splitlines()[1:3]
    assert status == 1
    place = Path("sql/boss.sql")
    assert changed.endswith(f"{place}:2: smart_scripts creature_7 row 0: event_param2 2000 -> 2500")
    assert "creature_7 row 0" in event and "was at 00:02.05" in event

    assert drypull("accept", "tests", "--all").status == 0
    assert drypull("verify", "tests").status == 0


def test_a_row_that_fires_in_place_of_another_quotes_the_other_whole(kept):
    write("sql/boss.sql", SMART + row(8, (0, 2000, 2000), (5, 3)) + row(1, (6,), (5, 2)) + OTHER)
    out = drypull("verify", "tests").out
    assert re.search(r'creature_7 row 8: .*, was ".* creature_7 row 0: .*"', out)


def test_a_replay_holds_its_rows_and_moves_with_its_folder(kept, tmp_path_factory):
    moved = shutil.copytree(Path.cwd(), tmp_path_factory.mktemp("clone") / "module")
    shutil.rmtree("sql")
    assert drypull("verify", "tests", "--as-recorded").status == 0
    assert drypull("verify", moved / "tests").status == 0
    assert str(Path.cwd()).encode() not in Path("tests/pull.replay").read_bytes()


def test_a_what_if_names_the_updates_line_and_a_row_that_it_gets_dropped(kept):
    write("update.sql", "\nUPDATE smart_scripts SET event_param1 = 9000 WHERE id = 0;")
    status, out, _ = drypull("diff", "tests/pull.replay", "--with", "update.sql")
    assert status == 1
    assert "update.sql:2: smart_scripts creature_7 row 0: event_param1 2000 -> 9000, the ser" in out


def test_a_sweep_can_vary_a_cell(kept):
    write("pull.play", "scenario sql\nset azerothcore.creature=7\n" + PULL)
    vary = "azerothcore.rows.smart_scripts.7_0_0.event_chance=100,1"
    result = drypull("sweep", "--script", "pull.play", "--vary", vary, "--seeds", 3, "-j", 1)
    assert "event_chance" in result.out and "row_fired" in result.out, result


def test_coverage_counts_rows_and_options_that_no_test_picked(kept):
    out = drypull("verify", "tests", "--lcov", "lcov.info").out
    assert ":3: not reached: creature_7 row 1\n" in out
    assert ":7: not reached: menu_5 option 0: Hello\n" in out
    lines = "TN: SF:sql/boss.sql DA:2,1 DA:3,0 DA:7,0 LF:3 LH:1 end_of_record"
    assert Path("lcov.info").read_text(encoding="utf-8").split() == lines.split()

    head = "scenario ../sql\nset azerothcore.creature=8\n"
    write("tests/talk.play", f"{head}use creature_8\nchoose 0\nexpect option_chosen")
    assert "options: 2 of 3 (66%)" in drypull("verify", "tests", "--coverage").out
    assert "never overwritten" in drypull("verify", "tests", "--lcov", "sql/boss.sql").err


def test_pytest_counts_replays_and_runs_from_python(kept, pytester, tmp_path):
    death = f"drypull.start({str(tmp_path / 'sql')!r}).play('gm kill creature_7')"
    write(tmp_path / "tests/test_death.py", f"import drypull\ndef test_it():\n    {death}\n")
    lcov = tmp_path / "lcov.info"
    result = pytester.runpytest_subprocess(
        "-p", "no:asyncio", tmp_path / "tests", "--drypull-lcov", lcov
    )
    result.assert_outcomes(passed=2)
    result.stdout.fnmatch_lines(["Coverage of rows and options: 2 of 3 (66%)"])
    assert "DA:3,1" in lcov.read_text(encoding="utf-8")


def test_a_pick_needs_sql():
    assert "this is for SQL" in drypull("show", "stockade", "--creature", 7).err


def test_a_new_sql_folder_is_clean_and_wholly_covered(tmp_path):
    assert drypull("new", tmp_path, "--sql").status == 0
    assert drypull("check", tmp_path / "scenario.toml", "--strict").status == 0
    status, out, _ = drypull("verify", tmp_path, "--strict", "--coverage")
    assert (status, "(100%)" in out) == (0, True)


def test_the_walk_from_a_module_to_ci_works(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lantern = BUILTIN_DIR / "scenarios" / "lantern"
    write("data/sql/db-world/mine.sql", (lantern / "lantern.sql").read_text(encoding="utf-8"))
    walk = (DOCS / "sql.md").read_text(encoding="utf-8").partition("## From a module")[2]
    commands = re.findall(r"(?m)^ +(?:- run: )?drypull (.*?)(?: >> .*)?$", walk)
    assert len(commands) == 7
    for command in commands:
        words = re.sub(r"--server \S+", shlex.quote(str(lantern / "stock.sql")), command)
        result = drypull(*shlex.split(words))
        assert result.status == 0, (command, result)
    assert "LF:31" in Path("lcov.info").read_text(encoding="utf-8")


def test_playing_sql_does_not_wait_for_networkx():
    code = "import drypull, sys; drypull.start('lantern'); sys.exit('networkx' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
