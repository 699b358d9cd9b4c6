import ast
from pathlib import Path

from drypull_replays.reader import Replay
from drypull_replays.tape import Tape
from tests.command import drypull

CASTLE = Path(__file__).parents[3] / "examples" / "blood_castle"
PLUGIN = CASTLE / "castle.py"


def test_the_script_and_the_kept_run_pass():
    done = drypull("verify", "--strict", "--plugin", PLUGIN, CASTLE)
    assert done.status == 0, done.out


def test_the_plugin_is_short_and_uses_only_the_public_names():
    source = PLUGIN.read_text(encoding="utf-8")
    imports = [n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Import | ast.ImportFrom)]
    assert [each.module for each in imports] == ["drypull.plugin"]
    assert len(source.splitlines()) <= 60


def test_the_replay_shows_the_terrain_changing_without_the_plugin():
    replay = Replay(CASTLE / "castle.replay")
    tape = Tape(replay)
    changes = [len(tape.seek(ms).terrain.get("castle", ())) for ms in (replay.end_ms, 4950, 5000)]
    assert changes == [3, 0, 1]
