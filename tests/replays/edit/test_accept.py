import io
import os
import sys
from pathlib import Path

import pytest

from drypull_replays.format import writer
from drypull_replays.reader import Replay
from tests.command import drypull
from tests.replays.making import BOLT, FACTOR, append, record

HOLDS = BOLT + "expect damage target=tank amount=1350\n"
BREAKS = BOLT + "expect damage target=mage amount=810\n"


def files_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def run_pytest(pytester, folder, *args):
    # `-p drypull` goes through the entry point. Leaving out the other plugins is for speed.
    return pytester.runpytest_subprocess(folder, "--disable-plugin-autoload", "-pdrypull", *args)


def test_a_change_fails_pytest_until_it_is_accepted(pytester, project):
    drift, strict = record("tests/drift.replay", HOLDS), record("tests/strict.replay", BREAKS)
    Path("tests/a.play").write_text("scenario ../cell.toml\n" + HOLDS, encoding="utf-8")
    lines, strict_bytes = Replay(drift).lines(), strict.read_bytes()
    run_pytest(pytester, project).assert_outcomes(passed=3)

    append(project / "cell.toml", FACTOR)
    failed = run_pytest(pytester, project, "-m", "drypull")
    failed.assert_outcomes(passed=1, failed=2)
    assert (
        "00:02.00 Hamhock's Chain Lightning hop 1 hits Mage for 945, was 810. "
        "Changed: spells.chain_lightning.chain.factor 0.6 -> 0.7"
    ) in failed.outlines

    accepted = drypull("accept", "--all", "tests")
    assert accepted.status == 1
    assert "1 accepted, 1 refused" in accepted.out
    assert "amount=810` failed" in accepted.out
    assert strict.read_bytes() == strict_bytes
    assert Replay(drift).lines() == lines
    run_pytest(pytester, project).assert_outcomes(passed=2, failed=1)
    assert drypull("accept", "--all", "--force", strict).status == 1
    assert files_in("tests") == ["a.play", "drift.replay", "strict.replay"]


def test_pytest_takes_plugins_from_its_setting(pytester, project):
    plugin = "from drypull.plugin import Plugin\nclass Mine(Plugin):\n    name = 'mine'\n"
    Path("mine.py").write_text(plugin, encoding="utf-8")
    append(project / "cell.toml", "[plugins.mine]\n")
    record("a.replay", BOLT, "cell.toml", "--plugin", "mine.py")
    run_pytest(pytester, project).assert_outcomes(failed=1)
    Path("pytest.ini").write_text("[pytest]\ndrypull_plugins = mine.py\n", encoding="utf-8")
    run_pytest(pytester, project).assert_outcomes(passed=1)


def test_newly_refused_commands_need_force(project):
    path = record("a.replay", "move 0 0\nas hamhock cast chain_lightning rogue\nwait 3s\n")
    before = path.read_bytes()
    append(project / "cell.toml", "[spells.chain_lightning]\nrange_yards = 5\n")
    refused = drypull("accept", "--all", path)
    assert refused.status == 1
    assert "`as hamhock cast chain_lightning rogue`: Hamhock's Chain Lightning fails" in refused.out
    assert "move 0 0" not in refused.out
    assert path.read_bytes() == before
    assert drypull("accept", "--all", "--force", path).status == 0
    assert drypull("verify", path).status == 0


def test_review_asks_about_each_change(project, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    paths = [record(f"tests/{name}.replay") for name in "abcd"]
    append(project / "cell.toml", FACTOR)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert "give --all" in drypull("accept", "tests").err
    monkeypatch.setattr(sys, "stdin", Terminal("n\nyes\nq\n"))
    assert drypull("accept", "tests").out.count("945, was 810\n") == 3
    assert [drypull("verify", path).status for path in paths] == [1, 0, 1, 1]


def test_a_replay_that_passes_is_not_rewritten(project):
    path = record("a.replay")
    os.utime(path, (1, 1))
    assert drypull("accept", "--all", path).out == "1 unchanged\n"
    assert path.stat().st_mtime == 1


def test_accept_points_a_replay_at_a_scenario_that_has_moved(project):
    path = record("tests/a.replay")
    Path("cell.toml").rename("moved.toml")
    assert drypull("accept", "--all", path).status == 2
    assert drypull("accept", "--all", path, "--scenario", "moved.toml").status == 0
    assert drypull("verify", path).status == 0


@pytest.mark.parametrize("writes", range(3))
def test_an_interrupt_at_any_write_leaves_the_old_replay(project, monkeypatch, writes):
    path = record("tests/a.replay")
    before, write, left = path.read_bytes(), writer.Writer._write, iter(range(writes))

    def interrupted(self, data):
        assert path.read_bytes() == before  # As a kill here would leave it.
        if next(left, None) is None:
            write(self, data[:9])
            raise KeyboardInterrupt
        write(self, data)

    append(project / "cell.toml", FACTOR)
    monkeypatch.setattr(writer.Writer, "_write", interrupted)
    assert drypull("accept", "--all", path).status != 0
    assert path.read_bytes() == before
    assert files_in("tests") == ["a.replay"]


def scenarios_in(folder):
    return {path.stem: Path(Replay(path).source.scenario).name for path in Path(folder).iterdir()}


def test_a_moved_scenario_takes_over_only_its_own_replays(project):
    Path("twin.toml").write_bytes(Path("cell.toml").read_bytes())
    for name, scenario in (("a", "cell.toml"), ("b", "twin.toml"), ("c", "stockade")):
        record(f"tests/{name}.replay", "wait 1s\n", scenario)
    Path("cell.toml").rename("moved.toml")
    for _ in range(2):
        result = drypull("accept", "--all", "--scenario", "moved.toml", "tests")
        assert result.status == 0 and "2 skipped, 1 accepted" in result.out
        assert scenarios_in("tests") == {"a": "moved.toml", "b": "twin.toml", "c": "stockade"}
    assert drypull("accept", "--all", "--scenario", "moved.toml", "tests/b.replay").status == 0
    assert scenarios_in("tests")["b"] == "moved.toml"


def test_a_folder_of_another_scenarios_replays_is_left_alone(project):
    before = record("tests/a.replay", "wait 1s\n", "stockade").read_bytes()
    assert drypull("accept", "--all", "--scenario", "cell.toml", "tests").status == 2
    assert Path("tests/a.replay").read_bytes() == before


def test_last_is_the_last_run_and_not_the_last_file_accepted(project):
    record("tests/old.replay")
    record("new.replay", "wait 7s\n")
    append(project / "cell.toml", FACTOR)
    assert "1 accepted" in drypull("accept", "--all", "tests").out
    assert drypull("keep", "last", "kept.replay").status == 0
    assert Replay(Path("kept.replay")).end_ms == 7000
