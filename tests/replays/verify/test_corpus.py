"""The pytest plugin verifies the corpus. These tests hold each replay to its script."""

import pytest

from drypull_core.script.file import read_script
from drypull_replays.reader import Replay
from tests.command import drypull
from tests.replays.making import CORPUS

every_replay = pytest.mark.parametrize(
    "path", sorted(CORPUS.rglob("*.replay")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)


@every_replay
def test_a_dumped_script_reproduces_the_events(path, tmp_path):
    if Replay(path).source.addons:
        pytest.importorskip("lupa")
    script = tmp_path / "dumped.play"
    script.write_text(drypull("dump", path, "--script").out, encoding="utf-8")
    ran = drypull("run", "--script", script, "--record", tmp_path / "again.replay")
    assert ran.status == 0, ran.err
    compared = drypull("diff", path, tmp_path / "again.replay")
    assert compared.status == 0, compared.out


@every_replay
def test_a_replay_was_made_by_the_script_beside_it(path):
    script, replay = read_script(path.with_suffix(".play")), Replay(path)
    written = [line for _, line in script.lines if not line.startswith("#")]
    assert len(replay.lines()) == len(written)
    assert all(
        line.text.startswith(each) for line, each in zip(replay.lines(), written, strict=True)
    )
    assert (replay.header.seed, replay.source.sets) == (script.seed or 0, script.source.sets)
    assert replay.index.checks
