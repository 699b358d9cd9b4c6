import json
from pathlib import Path

import pytest

from tests.command import drypull

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "flay.play"
    path.write_text("scenario casts\ncast mind_flay dummy_1\nwait 1s\n", encoding="utf-8")
    return path


def test_run_and_dump_print_the_same_addon_events(script, tmp_path):
    ran = drypull("run", "--script", script, "--addon-events", "--record", tmp_path / "a.replay")
    caster, dummy = "0x0000000000000001", "0xF130000000000002"
    assert json.loads(ran.out.splitlines()[0]) == {
        "ms": 0,
        "event": "SPELL_START_SELF",
        "args": [0, 15407, caster, dummy, 2, 0, 3000, 1],
    }
    assert drypull("dump", tmp_path / "a.replay", "--addon-events").out == ran.out


def test_the_example_passes_its_own_script():
    pytest.importorskip("lupa")
    assert drypull("verify", EXAMPLES / "castwatch.play").status == 0


def test_a_broken_addon_fails_run_and_verify_but_changes_no_event(script, tmp_path):
    pytest.importorskip("lupa")
    addon, replay = tmp_path / "bad.lua", tmp_path / "a.replay"
    addon.write_text("\nos.exit()", encoding="utf-8")
    ran = drypull("run", "--script", script, "--addon", addon, "--json", "--record", replay)
    assert (ran.status, ran.out) == (1, drypull("run", "--script", script, "--json").out)
    assert "bad.lua:2" in ran.err
    verified = drypull("verify", replay)
    assert verified.status == 1
    assert "bad.lua:2" in verified.out + verified.err
    addon.write_text("print('mended')", encoding="utf-8")
    assert drypull("verify", replay).status == 0
