"""What a terminal makes of the bytes that frames send, against the composited screen."""

import pyte
import pytest
from textual.drivers.headless_driver import HeadlessDriver

from drypull_tui.app import DrypullApp
from drypull_tui.render import textual_internals
from drypull_tui.render.textual_internals import screen_strips
from drypull_tui.screens.game import GameScreen
from tests.arena import builtin
from tests.tui.stage import model_of

FIGHT = ["release tank", *["wait 700ms"] * 8]
TALK = [
    "wait 1s",
    "say .waygate",
    "wait 1s",
    'choose "Eastern"',
    "close",
    "go to stone_16",
    "wait 1s",
]


def gone(*arguments):
    raise AttributeError("a later Textual has renamed this")


@pytest.mark.parametrize(
    ("size", "private"), [((80, 24), True), ((160, 48), True), ((80, 24), False)]
)
@pytest.mark.parametrize(("scenario", "lines"), [("stockade", FIGHT), ("waygate", TALK)])
async def test_the_terminal_shows_the_screen_after_every_frame(
    monkeypatch, scenario, lines, size, private
):
    if not private:
        monkeypatch.setattr(textual_internals, "_send_at_once", gone)
        monkeypatch.setattr(textual_internals, "_composited", gone)
    terminal, run = pyte.Screen(*size), builtin(scenario)
    stream, shown, wanted, direct = pyte.Stream(terminal), [], [], []

    class Emulated(HeadlessDriver):
        is_headless = False

        def write(self, data):
            stream.feed(data)

    whole_rows = textual_internals._whole_rows
    monkeypatch.setattr(
        textual_internals, "_whole_rows", lambda c: direct.append(c) or whole_rows(c)
    )
    app = DrypullApp(GameScreen(model_of(run)))
    app.driver_class = Emulated

    async def drive(pilot):
        for line in lines:
            run.play(line)
            # The first frame may resize a widget, which the second then fills.
            for _ in range(2):
                await pilot.pause()
                app.screen.frame()
            await pilot.pause()
            shown.append(terminal.display)
            wanted.append([strip.text for strip in screen_strips(app)])
        app.exit()

    await app.run_async(size=size, auto_pilot=drive)
    assert bool(direct) == private
    assert len(shown) == len(lines)
    assert shown == wanted
