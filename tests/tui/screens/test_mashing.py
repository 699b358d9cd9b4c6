"""Seeded keys, clicks and resizes on every screen. None may crash it or leave a ragged row."""

import random
from pathlib import Path

import pytest
from rich.cells import cell_len

from drypull.cli import picker
from drypull_replays.reader import Replay
from drypull_replays.verify import diff
from drypull_sessions.client import Client
from drypull_sessions.plan import Plan
from drypull_sessions.server.listener import serving
from drypull_tui.app import DrypullApp
from drypull_tui.render.textual_internals import screen_strips
from drypull_tui.screens.live import LiveScreen
from drypull_tui.screens.picker import PickerScreen
from drypull_tui.screens.viewer.playhead import Playhead
from drypull_tui.screens.viewer.side_by_side import SideBySideScreen
from drypull_tui.screens.viewer.viewer import ViewerScreen
from tests.arena import builtin
from tests.replays.making import record
from tests.tui.stage import model_of, shown

SIZES = [(120, 30), (120, 12), (80, 24), (160, 48), (57, 15), (56, 14), (20, 6), (9, 40), (3, 2)]
OTHER_KEYS = ["enter", "escape", "escape", "up", "down", "backspace", "m", "v", "{", "}", "界", "["]
OGRE = str(Path(__file__).parents[1] / "panels" / "script" / "ogre.sql")
OPENINGS = {
    OGRE: ["gm threat creature_900 hero", "gm set creature_900 health=900", "wait 2s"],
    "stockade": ["release tank", "wait 6s"],
    "waygate": ["say .waygate", "wait 1s", 'choose "Eastern"'],
}
ROUNDS, KEYS_A_ROUND = 8, 16


async def mash(screen, seed, settle=None):
    dice = random.Random(seed)
    app = DrypullApp(screen)
    app.exit = lambda *result: None
    async with app.run_test() as pilot:
        keys = [name for key in screen.KEYS for name in key.names] + OTHER_KEYS
        keys += [panel.toggle_key for panel in screen.panels if panel.toggle_key]
        for _ in range(ROUNDS):
            if settle:
                await settle()
            width, height = dice.choice(SIZES)
            for key in dice.choices(keys, k=KEYS_A_ROUND):
                screen.press(key)
                screen.frame()
            await pilot.resize_terminal(width, height)
            await pilot.click(offset=(dice.randrange(width), dice.randrange(height)))
            screen.frame()
            assert [cell_len(row.text) for row in screen_strips(app)] == [width] * height


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("scenario", OPENINGS, ids=lambda name: Path(name).stem)
async def test_live_play(scenario):
    async with serving(Plan(scenario, seed=1, paused=True)) as server:
        client = await Client.join(server.host_url)
        for line in OPENINGS[scenario]:
            client.run(line)
        await mash(LiveScreen(client), Path(scenario).stem, lambda: client.run(""))
        await client.close()


@pytest.mark.parametrize("scenario", OPENINGS, ids=lambda name: Path(name).stem)
async def test_the_viewer(scenario):
    path = record("a.replay", "\n".join([*OPENINGS[scenario], "wait 3s"]), scenario)
    await mash(ViewerScreen(Playhead(Replay(path)), 2000), Path(scenario).stem)


async def test_two_replays_side_by_side():
    old, new = (
        Replay(record(f"{n}.replay", f"release tank\nwait {n}s", "stockade")) for n in (4, 6)
    )
    screen = SideBySideScreen(Playhead(old), Playhead(new), ("A", "B"), diff.differences(old, new))
    await mash(screen, 1)


async def test_the_picker(tmp_path):
    dice = random.Random(1)
    app = DrypullApp(PickerScreen([choice for choice, _ in picker.entries(tmp_path)]))
    async with app.run_test() as pilot:
        for width, height in SIZES:
            await pilot.resize_terminal(width, height)
            await pilot.press(*dice.choices(["up", "j", "end", "home", "pageup", "pagedown"], k=2))
            assert [cell_len(row.text) for row in screen_strips(app)] == [width] * height


async def test_a_selected_log_row_survives_losing_the_log():
    model = model_of(builtin("stockade").play(*OPENINGS["stockade"]))
    async with shown(model, (120, 30)) as ui:
        await ui.press("[", "[")
        row = model.log.selected
        for height in (12, 30):
            await ui.pilot.resize_terminal(120, height)
            await ui.strips()
        assert model.log.selected is row and "▸" in await ui.text()
