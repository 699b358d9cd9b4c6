"""A project verifies from any folder, and after it is moved, whatever links are in it."""

import shutil
import sys
from pathlib import Path

import pytest

from drypull_core.schema.source import BUILTIN_DIR
from drypull_replays.reader import Replay
from tests.command import drypull
from tests.replays.making import BOLT, FACTOR, append, cell, record

links = pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")


def move(project, monkeypatch):
    """Move the project deeper, and stand outside it."""
    moved = project.parent / "far away" / "a #1"
    monkeypatch.chdir(project.parent)
    moved.parent.mkdir()
    return project.rename(moved)


@links
def test_a_link_out_of_the_project_moves_with_it(project, tmp_path, monkeypatch):
    (tmp_path / "shared").mkdir()
    cell(tmp_path / "shared")
    Path("content").symlink_to(tmp_path / "shared")
    record("tests/a.replay", BOLT, "content/cell.toml")
    assert Replay(Path("tests/a.replay")).header.source.scenario == "../content/cell.toml"
    assert drypull("verify", move(project, monkeypatch)).status == 0


@links
def test_a_link_into_the_project_is_not_recorded(project, tmp_path):
    (tmp_path / "shortcut").symlink_to(project)
    record("tests/a.replay", BOLT, tmp_path / "shortcut" / "cell.toml")
    record(tmp_path / "shortcut" / "tests" / "b.replay")
    for path in Path("tests").iterdir():
        assert Replay(path).header.source.scenario == "../cell.toml"


@links
def test_writing_through_a_link_writes_the_file_that_it_points_to(project):
    real, link = record("tests/deep/a.replay"), Path("link.replay")
    link.symlink_to(real)
    record(link, "wait 1s\n", "cell.toml", "--force")
    assert drypull("keep", record("b.replay"), link, "--force").status == 0
    assert link.is_symlink() and Replay(real).end_ms == 2000
    assert drypull("verify", link).status == drypull("verify", real).status == 0


@links
def test_replays_in_a_linked_folder_are_verified_once(project):
    record("tests/quiet.replay", "wait 1s\n")
    record("more/bolt.replay")
    Path("tests/more").symlink_to(project / "more")
    Path("more/loop").symlink_to(project / "tests")
    append(project / "cell.toml", FACTOR)
    result = drypull("verify", "tests")
    assert result.status == 1 and "1 passed, 1 failed" in result.out


@pytest.mark.parametrize("absolute", [False, True])
def test_a_file_that_a_setting_names_is_found_from_the_replay(project, monkeypatch, absolute):
    table = Path(shutil.copy(BUILTIN_DIR / "packs" / "waygate_destinations.csv", "my table.csv"))
    setting = f"waygate.destinations={table.absolute() if absolute else table}"
    path = record("a.replay", "wait 1s\n", "waygate", "--set", setting)
    assert drypull("keep", path, "tests/").status == 0
    assert drypull("dump", path, "--script", "-o", "tests/a.play").status == 0
    stored = Replay(Path("tests/a.replay")).header.source.sets
    assert stored == ('waygate.destinations="../my table.csv"',)
    result = drypull("verify", move(project, monkeypatch))
    assert "3 passed" in result.out, result.err


def test_keep_warns_when_the_scenario_is_no_longer_there(project):
    record("a.replay", BOLT + "expect damage\n")
    assert drypull("keep", "a.replay", "b").err == ""
    Path("cell.toml").unlink()
    assert "it will not verify" in drypull("keep", "a.replay", "c").err


def test_an_empty_path_is_not_the_current_folder(project):
    record("a.replay")
    assert drypull("verify", "").status == 2


def test_a_dumped_script_may_go_in_a_new_folder(project):
    assert drypull("dump", record("a.replay"), "--script", "-o", "new/a.play").status == 0
    assert drypull("verify", "new").status == 0
