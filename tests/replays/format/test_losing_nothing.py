"""Slips and interruptions that must neither cost a recording nor leave one that passes."""

import subprocess
import sys
from pathlib import Path

import pytest

from drypull_replays.format.recorder import Recorder
from drypull_replays.reader import Replay
from tests.arena import builtin
from tests.command import drypull
from tests.replays.making import BOLT, FACTOR, append, record

QUITTER = """\
import sys
from drypull.plugin import Plugin, on


class Quitter(Plugin):
    name = "quitter"

    @on("damage")
    def quit(self, event):
        sys.exit(0)
"""


@pytest.fixture
def broken_off(project, monkeypatch):
    """Run a script that is stopped at 1s, before the check that it would fail."""

    def stop(self, world, events):
        if world.ms == 1000:
            raise KeyboardInterrupt

    def run(*flags):
        Path("a.play").write_text(BOLT + "expect no damage\n", encoding="utf-8")
        monkeypatch.setattr("drypull.cli.printing.Printer.on_events", stop)
        assert drypull("run", "cell.toml", "--script", "a.play", *flags).status != 0

    return run


def test_a_run_that_is_broken_off_leaves_a_cut_replay(broken_off):
    broken_off("--record", "a.replay")
    result = drypull("verify", "a.replay")
    assert result.status == 1 and "cut short at 00:01.00" in result.out


def test_force_keeps_the_old_replay_until_the_new_one_is_whole(broken_off):
    before = record("tests/a.replay").read_bytes()
    broken_off("--record", "tests/a.replay", "--force")
    assert [each.read_bytes() for each in Path("tests").iterdir()] == [before]


def test_a_missing_addon_records_nothing(project):
    Path("a.play").write_text("scenario cell.toml\naddon gone.lua\nwait 1s\n", encoding="utf-8")
    assert drypull("run", "--script", "a.play", "--record", "a.replay").status == 2
    assert not Path("a.replay").exists()


def test_a_report_with_no_name_does_not_overwrite_the_first_replay(project):
    before = record("a.replay").read_bytes()
    assert drypull("verify", "--junit", "a.replay", record("b.replay")).status == 2
    assert Path("a.replay").read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows refuses by itself, in other words")
def test_a_file_that_is_being_recorded_is_never_replaced(project):
    path, other, run = Path("live.replay"), record("other.replay"), builtin("stockade")
    with Recorder(path, run.scenario, 0, live=True) as recorder:
        recorder.add_events(0, run.events, run.world.view)
        recorder.flush()
        for command in (
            ("keep", "--seal", path, path),
            ("keep", other, path, "--force"),
            ("serve", "stockade", "--record", path, "--force"),
        ):
            result = drypull(*command)
            assert result.status == 2 and "still being recorded" in result.err
        assert drypull("keep", "--seal", path, "so_far.replay").status == 0
        recorder.add_events(5000, (), run.world.view)
    assert Replay(path).end_ms == 5000


def test_a_plugin_that_exits_fails_its_file_and_hides_no_other(project):
    record("tests/a.replay")
    record("tests/b.replay", "wait 1s\n")
    Path("quitter.py").write_text(QUITTER, encoding="utf-8")
    append(project / "cell.toml", "[plugins.quitter]\n")
    result = drypull("verify", "tests", "--plugin", "quitter.py")
    assert result.status == 1 and "1 passed, 1 failed" in result.out
    assert "quitter.py:10" in result.out


HOP = "wait for damage amount=810 within 3s\n"
CAST = "scenario cell.toml\nas hamhock cast chain_lightning tank\n"


def test_a_wait_that_runs_out_leaves_the_old_replay(project):
    before = record("tests/a.replay").read_bytes()
    append(project / "cell.toml", FACTOR)
    Path("a.play").write_text(CAST + HOP + "expect damage\n", encoding="utf-8")
    result = drypull("run", "--script", "a.play", "--record", "tests/a.replay", "--force")
    assert result.status == 1 and "a.replay is left as it was" in result.err
    assert [each.read_bytes() for each in Path("tests").iterdir()] == [before]


def test_a_new_replay_keeps_the_checks_that_its_run_never_reached(project):
    lines = CAST + HOP + "gm kill mage\nexpect no died\n"
    Path("a.play").write_text(lines, encoding="utf-8")
    factor = "spells.chain_lightning.chain.factor"
    good = (project / "cell.toml").read_text(encoding="utf-8")
    append(project / "cell.toml", FACTOR)
    assert drypull("run", "--script", "a.play", "--record", "a.replay").status == 1
    assert Replay(Path("a.replay")).lines_reached()[-1].text == HOP.strip()
    assert factor not in drypull("verify", "a.replay").out
    (project / "cell.toml").write_text(good, encoding="utf-8")
    result = drypull("accept", "--all", "a.replay")
    assert result.status == 1 and "`expect no died` failed" in result.out


def test_a_recording_gets_the_suffix_that_tests_are_collected_by(project):
    record("tests/boss")
    assert [each.name for each in Path("tests").iterdir()] == ["boss.replay"]
    assert drypull("verify", "tests/boss").status == 0


def test_a_reader_that_leaves_early_does_not_cut_the_replay(project):
    Path("a.play").write_text("scenario stockade\nrelease tank\nwait 60s\n", encoding="utf-8")
    args = ["run", "--script", "a.play", "--record", "a.replay", "--json"]
    command = [sys.executable, "-m", "drypull", *args]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 0)
    replay = Replay(Path("a.replay"))
    assert (replay.cut, replay.end_ms) == (False, 60_000)
