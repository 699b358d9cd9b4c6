"""The real model, map and screen on a manual clock, following a world that a test plays."""

import contextlib

from drypull_tui.app import DrypullApp
from drypull_tui.render.canvas import painted
from drypull_tui.render.lines import measured, spans
from drypull_tui.render.map_renderer import row_spans, window_around
from drypull_tui.render.textual_internals import screen_strips
from drypull_tui.screens.game import GameScreen
from drypull_tui.state.model import Model


class _Feeder:
    def __init__(self, model):
        self.model = model

    def on_line(self, ms, text):
        pass

    def on_events(self, world, events):
        self.model.feed(events, world.ms)


def model_of(run, **options):
    """Return a paused model of a `Run`, which keeps up as more is played."""
    model = Model(run.scenario.content, run.scenario.catalog, **options)
    model.reset(run.view.copy(), run.events)
    run.runner.sinks.append(_Feeder(model))
    return model


def plain(lines):
    return ["".join(measured(text)[0] for text, _ in spans(line)).rstrip() for line in lines]


def picture(model, width=None, height=None, zoom=1):
    """Return the map with its animations as text: that many fields, or all of it."""
    grid = model.grid()
    centre = model.focus.at if model.focus else (0, 0)
    window = window_around(grid, centre, width or grid.width, height or grid.height)
    canvas = painted(model, window, zoom)
    return plain(row_spans(canvas, row) for row in canvas.rows)


class Ui:
    """A running app, as a user meets it."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.sent = []

    @property
    def screen(self):
        return self.app.screen

    async def press(self, *keys):
        """Press keys by their characters or names. This skips the pilot's wait after each."""
        for key in keys:
            self.screen.press(key)

    async def type(self, text):
        await self.press(*("space" if each == " " else each for each in text))

    async def strips(self):
        # The first frame may resize a widget, which the second then fills.
        for _ in range(2):
            self.screen.frame()
            await self.pilot.pause(0)
        return screen_strips(self.app)

    async def rows(self):
        return [strip.text for strip in await self.strips()]

    async def text(self):
        return "\n".join(await self.rows())

    async def find(self, words):
        """Return the column and row at which words are first shown."""
        rows = await self.rows()
        y = next((y for y, row in enumerate(rows) if words in row), None)
        assert y is not None, f"{words!r} is not in\n" + "\n".join(rows)
        return measured(rows[y].partition(words)[0])[1], y

    async def click(self, words, dx=0, dy=0, **options):
        x, y = await self.find(words)
        await self.pilot.click(offset=(x + dx, y + dy), **options)


@contextlib.asynccontextmanager
async def shown(model, size=(80, 24)):
    """Show a model on the real game screen. Lines that it sends go to `ui.sent`."""
    sent = []

    class Screen(GameScreen):
        def send(self, line):
            sent.append(line)

    async with DrypullApp(Screen(model)).run_test(size=size) as pilot:
        ui = Ui(pilot)
        ui.sent = sent
        await ui.strips()
        yield ui
