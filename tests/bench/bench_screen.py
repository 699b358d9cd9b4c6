"""The screen: what a frame costs, how soon a key and the start show, and what a pause costs."""

import asyncio
import itertools
import statistics
import sys
import time

from rich.text import Text
from textual.app import App
from textual.drivers.headless_driver import HeadlessDriver
from textual.widgets import Static

from drypull_tui.app import DrypullApp
from drypull_tui.render.lines import spans
from drypull_tui.screens.game import GameScreen
from drypull_tui.widgets.map_view import MapView
from drypull_tui.widgets.pane import Pane
from tests.arena import builtin
from tests.bench import Row
from tests.tui.stage import model_of

SIZE = (200, 60)
FRAMES = 120
ROUNDS = 3
PRESSES = 30
STARTS = 5
PAUSE_S = 10
PLAY = (sys.executable, "-c", "from drypull.cli import main; main()", "play", "stockade")
BARE_APP = """
from textual.app import App
from textual.widgets import Static

class Bare(App):
    def compose(self):
        yield Static("^q quit")

    def on_key(self, event):
        self.query_one(Static).update({"w": "6,4", "s": "6,5"}.get(event.key, ""))

Bare().run()
"""
BARE = (sys.executable, "-c", BARE_APP)


def rows(folder):
    yield from frame_rows(folder)
    if sys.platform != "win32":
        yield from (start_row(), *key_rows(), paused_row())


class Unseen(HeadlessDriver):
    """Has each frame turned into escape codes as for a terminal, and then drops them."""

    is_headless = False

    def write(self, data):
        if len(data) > 1000:
            self._app.shown.set()


class StaticApp(App):
    """Shows the same panes' lines in the ordinary way: a `Static` each, updated on a change."""

    def __init__(self, regions, palette):
        super().__init__()
        self.regions, self.inks = regions, palette
        self.statics = {pane: Static() for pane in regions}
        self.lines = {}

    def compose(self):
        for pane, (x, y, width, height) in self.regions.items():
            css = f"position: absolute; offset: {x} {y}; width: {width}; height: {height};"
            self.statics[pane].set_styles(css + "text-wrap: nowrap;")
            yield self.statics[pane]

    def frame(self):
        for pane, region in self.regions.items():
            lines = [spans(line) for line in pane.draw(*region.size)]
            if lines != self.lines.get(pane):
                self.lines[pane] = lines
                parts = (
                    (t, self.inks.style(ink)) for line in lines for t, ink in (*line, ("\n", ""))
                )
                self.statics[pane].update(Text.assemble(*parts), layout=False)


def frame_seconds(app, steps):
    """Return the CPU time from each step to its frame being written."""
    timings = []

    async def drive(pilot):
        await pilot.pause()
        for step in steps:
            app.shown.clear()
            start = time.process_time()
            step()
            await app.shown.wait()
            await asyncio.sleep(0.02)  # Counts whatever the frame has left to be done.
            timings.append(time.process_time() - start)
        app.exit()

    app.driver_class, app.shown = Unseen, asyncio.Event()
    app.run(size=SIZE, auto_pilot=drive)
    return timings


def wide_raid(folder):
    """Return `raid` a minute in, with its map repeated out to 256 x 256 so that it scrolls."""
    content = builtin("raid").scenario.content
    key = content.actors[content.player].map
    lines = itertools.islice(itertools.cycle(content.maps[key].rows.split()), 256)
    terrain = "\n".join((line * 256)[:256] for line in lines)
    layer = folder / "wide.toml"
    layer.write_text(f'[maps.{key}]\nrows = """\n{terrain}\n"""\n', encoding="utf-8")
    return builtin("raid", layers=[str(layer)]).play("wait 60s")


def frame_rows(folder):
    run = wide_raid(folder)
    model, start, fight = model_of(run), run.view.copy(), []
    history = list(run.events)
    for _ in range(FRAMES):
        known = len(run.events)
        run.runner.tick()
        fight.append((run.events[known:], run.world.ms))
    regions = {}

    def scrolling(frame):
        """Pan back and forth over the fight, a field on every frame."""
        regions.update(regions or {pane: pane.region for pane in screen.query(Pane) if pane.region})
        model.reset(start.copy(), history)
        for number, (events, ms) in enumerate(fight):
            model.feed(events, ms)
            way = 1 if number % 24 < 12 else -1
            map_view = next(pane for pane in regions if isinstance(pane, MapView))
            map_view.pan(way, way if number % 3 == 0 else 0)
            yield frame

    # The two take turns, so that a slow spell of the machine falls on both.
    ours, statics = [], []
    for _ in range(ROUNDS):
        regions.clear()
        screen = GameScreen(model)
        app = DrypullApp(screen)
        ours += frame_seconds(app, scrolling(screen.frame))
        static = StaticApp(regions, app.palette)
        statics += frame_seconds(static, scrolling(static.frame))
    theirs = statistics.median(statics)
    usual, worst = statistics.median(ours), statistics.quantiles(ours, n=20)[-1]
    yield Row(
        "A scrolling frame at 200 x 60 during `raid`",
        f"{usual * 1000:.1f} ms, {theirs / usual:.1f} times cheaper",
        f"{theirs * 1000:.1f} ms through `Static.update`",
        "5 times cheaper",
        theirs / usual >= 5,
    )
    measured = f"{1 / worst:.0f} frames a second"
    yield Row("The same, at the 95th percentile", measured, "", "30 a second", 1 / worst >= 30)


def start_row():
    from tests.bench.terminal import terminal

    def seconds(command):
        with terminal(command) as shown:
            return shown.wait_for("quit") - shown.started_s

    ours, bare = map(
        min, zip(*((seconds(PLAY), seconds(BARE)) for _ in range(STARTS)), strict=True)
    )
    measured = f"{ours * 1000:.0f} ms, {ours / bare:.1f} times"
    beside = f"{bare * 1000:.0f} ms for a bare Textual app"
    return Row("Start to first frame", measured, beside, "within 2.5 times", ours / bare <= 2.5)


def key_seconds(command):
    """Step up and down while the game runs, and time each new position's showing."""
    from tests.bench.terminal import terminal

    timings = []
    with terminal(command) as shown:
        shown.wait_for("quit")
        for number in range(PRESSES):
            key, position = (("w", "6,4"), ("s", "6,5"))[number % 2]
            # Longer than a step takes, and uneven so as not to keep time with any timer.
            shown.idle(0.4 + number % 7 / 100)
            start = time.perf_counter()
            shown.press(key)
            timings.append(shown.wait_for(position) - start)
    return timings


def key_rows():
    ours, bare = key_seconds((*PLAY, "--set", "actors.tank.at=[6,5]")), key_seconds(BARE)
    usual, bare_usual = statistics.median(ours), statistics.median(bare)
    yield Row(
        "Key to screen, through the socket",
        f"{usual * 1000:.1f} ms, {usual / bare_usual:.1f} times",
        f"{bare_usual * 1000:.1f} ms for a bare Textual app",
        "within 2 times",
        usual / bare_usual <= 2,
    )
    worst, bare_worst = (statistics.quantiles(each, n=20)[-1] for each in (ours, bare))
    measured, beside = f"{worst * 1000:.1f} ms", f"{bare_worst * 1000:.1f} ms"
    yield Row("The same, at the 95th percentile", measured, beside, "50 ms", worst <= 0.05)


def paused_row():
    import psutil

    from tests.bench.terminal import terminal

    def share(command):
        with terminal(command) as shown:
            shown.wait_for("quit")
            shown.idle(2)
            screen = psutil.Process(shown.process.pid)
            both = [screen, *screen.children(recursive=True)]
            before = sum(sum(each.cpu_times()[:2]) for each in both)
            shown.idle(PAUSE_S)
            return (sum(sum(each.cpu_times()[:2]) for each in both) - before) / PAUSE_S

    ours, bare = share((*PLAY, "--paused")), share(BARE)
    measured, beside = f"{ours:.1%} of a core", f"{bare:.1%} for a bare Textual app"
    return Row("Paused, the screen and the core together", measured, beside, "2%", ours < 0.02)
