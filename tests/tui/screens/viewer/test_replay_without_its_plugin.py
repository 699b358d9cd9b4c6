import sys
from pathlib import Path

import pytest

from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_replays.reader import Replay
from drypull_tui.app import DrypullApp
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.viewer import ViewerScreen
from tests.tui.stage import Ui

BATTLE = Path(__file__).parents[4] / "replays" / "corpus" / "raklion" / "whole_battle.replay"
PLUGIN = "drypull_core.plugins.raklion"


@pytest.fixture
def replay(monkeypatch):
    """Return the battle's replay, in a process that cannot import the plugin."""
    for name in (PLUGIN, *(each for each in sys.modules if each.startswith(PLUGIN))):
        monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(ImportError):
        load(Source("raklion"))
    return Replay(BATTLE)


def first(replay, kind, **fields):
    events = (each for each in replay.events() if each.type == kind)
    return next(e for e in events if all(getattr(e, k) == v for k, v in fields.items()))


async def screen_at(replay, ms):
    async with DrypullApp(ViewerScreen(Playhead(replay), ms)).run_test(size=(100, 50)) as pilot:
        return " ".join((await Ui(pilot).text()).split())


async def test_the_viewer_shows_the_state_the_countdown_and_the_gate(replay):
    fell_ms = first(replay, "state", value="battle").ms
    battle = await screen_at(replay, fell_ms + 15_000)
    assert "Raklion battle 0:25 until the gate closes ◇◇ gates open" in battle
    assert "Hatchery Gate closed" in await screen_at(replay, fell_ms + 40_000)


def test_the_plugins_own_event_is_still_put_into_words(replay):
    event = first(replay, "pattern_changed")
    assert "enters pattern 2 (+300 damage)" in replay.narrator().words(event)
