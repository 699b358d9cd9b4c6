"""The screen that shows a run. Live play and the replay viewer are its subclasses."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping, Sequence
from typing import ClassVar, cast

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region
from textual.screen import Screen

from drypull_core.feed.view import ActorView
from drypull_core.support import text as core_text
from drypull_sessions.wire import SPEEDS
from drypull_tui.app import DrypullApp
from drypull_tui.input import targeting
from drypull_tui.input.keys import Key, name_of
from drypull_tui.input.question import Question
from drypull_tui.panels.help_page import MAP_SYMBOLS, SCRIPT_SYMBOLS, HelpPage, Symbol
from drypull_tui.panels.script.entry import Entry
from drypull_tui.panels.script.panel import ScriptPanel
from drypull_tui.render.lines import Span
from drypull_tui.render.map_renderer import MAX_ZOOM
from drypull_tui.render.pacer import Pacer
from drypull_tui.render.panel import Panel, all_panels
from drypull_tui.screens import layout
from drypull_tui.state.model import Model
from drypull_tui.widgets.bars import Footer, Header
from drypull_tui.widgets.log_view import LogView
from drypull_tui.widgets.map_view import MapView
from drypull_tui.widgets.pane import Pane, paint_now
from drypull_tui.widgets.panel_hosts import Overlay, Rows, Sidebar
from drypull_tui.widgets.prompt import Prompt

_QUIT_KEYS = ("ctrl+q", "ctrl+c")


class GameScreen(Screen[None]):
    """Draws a frame when the model changes, and 30 a second while game time runs."""

    BLANK = True
    DEFAULT_CSS = """
    GameScreen { layers: base overlay; overflow: hidden; }
    GameScreen > #body { height: 1fr; }
    """
    KEYS: ClassVar[tuple[Key, ...]] = (
        Key("space", "pause", "Pause, or go on", "Time"),
        Key(".", "step", "One tick (50 ms)", "Time"),
        Key("-", "speed(-1)", "Slower, faster", "Time", "- +"),
        Key("+ =", "speed(1)"),
        Key("y", "why", "Only the why rows", "Log"),
        Key("Y", "fold", "Open or fold like whys", "Log"),
        Key("l", "next_filter", "Next filter", "Log"),
        Key("[ pageup", "select_row(-1)", "Select a row, scroll", "Log", "[ ] pgup"),
        Key("] pagedown", "select_row(1)"),
        Key("x", "expect", "Row → an expect line", "Log"),
        Key("k", "keep", "Keep the run as a test", "Log"),
        Key("r", "select_script_row", "Select a script row", "Panels"),
        Key("tab", "target(False)", "Target the next foe", "Look"),
        Key("shift+tab", "target(True)", "Target the next friend", "Look"),
        Key("o", "overlay", "Ranges and sight", "Look"),
        Key("Z", "zoom", "Zoom the map", "Look"),
        Key("shift+up", "pan(0, -4)", "Look around (or wheel)", "Look", "shift+↑↓←→"),
        Key("shift+down", "pan(0, 4)"),
        Key("shift+left", "pan(-4, 0)"),
        Key("shift+right", "pan(4, 0)"),
        Key("escape", "back", "Close, or clear", "Look"),
        Key("t", "theme", "Next theme", "Look"),
        Key("?", "help"),
        Key("ctrl+q Q", "quit", "Quit", "Look"),
    )

    def __init__(self, model: Model) -> None:
        super().__init__()
        self.model = model
        self.prompt = Prompt()
        self.footer = Footer(model, self.prompt, self.hints, self.press)
        self.log_view = LogView(model)
        self.script = ScriptPanel(model, self._run_to_row)
        self.panels: list[Panel] = []
        self._keys: dict[str, Key] = {}
        self._panes: list[Pane] = []
        self._maps: list[MapView] = []
        self._pacer = Pacer(self._draw, self.call_later)
        self._notice_ends: asyncio.Handle | None = None

    # What a subclass may override.

    def set_paused(self, paused: bool) -> None:
        """Stop game time, or let it run."""
        self.model.set_pace(paused=paused)

    def set_speed(self, speed: float) -> None:
        """Set how many game seconds pass in a second."""
        self.model.set_pace(speed=speed)

    def step(self) -> None:
        """Pause, and let one tick pass."""

    def send(self, line: str) -> None:
        """Give a line of script, as the controlled actor."""
        self.tell("This is a recording, so it takes no commands.", "warn")

    def keep(self, name: str) -> None:
        """Save the run so far as a test."""

    def run_until_fired(self, actor: ActorView, row: Entry) -> None:
        """Run on until a row of an actor's script next fires, and pause there."""

    def before_frame(self) -> None:
        """Bring the model up to date."""

    def status(self) -> Sequence[Span]:
        """Return what ends the header."""
        return ()

    def hints(self) -> Sequence[tuple[str, str]]:
        """Return the keys for the bottom row. The last two always show."""
        return (("space", "pause"), ("tab", "target"), ("?", "help"), ("^q", "quit"))

    def symbols(self) -> Mapping[str, Sequence[Symbol]]:
        """Return the marks that the help page explains, under their headings."""
        if self.model.content.azerothcore is None:
            return {"On the map": MAP_SYMBOLS}
        return {"In the script": SCRIPT_SYMBOLS, "On the map": MAP_SYMBOLS}

    def commands(self) -> Sequence[tuple[str, str]]:
        """Return the form and summary of each command, for the help page."""
        return ()

    def compose_maps(self) -> ComposeResult:
        """Yield the widgets to the left of the side panels."""
        yield MapView(self.model)

    def compose_bottom(self) -> ComposeResult:
        """Yield the widgets between the log and the bottom row."""
        yield from ()

    def make_panels(self) -> list[Panel]:
        """Return this screen's panels."""
        return [*(kind(self.model, self.send) for kind in all_panels()), self.script]

    # What a subclass may call.

    def ask(self, label: str, on_answer: Callable[[str], None], text: str = "") -> None:
        """Open the prompt in the bottom row."""
        self.prompt.open(Question(label, on_answer, text))
        self.request_frame()

    def tell(self, text: str, ink: str = "", seconds: float = 5) -> None:
        """Show a notice in the bottom row, until the next key or for a few seconds."""
        self._clear_notice()
        self.footer.notice = (core_text.one_line(text), ink or "bold")
        self._notice_ends = asyncio.get_running_loop().call_later(seconds, self._clear_notice)

    def _clear_notice(self) -> None:
        if self._notice_ends is not None:
            self._notice_ends.cancel()
        self.footer.notice = self._notice_ends = None
        self.request_frame()

    def request_frame(self) -> None:
        """Draw once whatever is under way has finished."""
        if self._panes:
            self._pacer.request()

    def frame(self) -> None:
        """Draw now."""
        self._pacer.frame()

    def _draw(self) -> bool:
        if not self._panes:
            return False
        self.before_frame()
        for model in {pane.model for pane in self._panes}:
            model.begin_frame()
        self._arrange()
        paint_now(self, self._panes)
        return not self.model.paused

    def press(self, key: str) -> None:
        """Offer a key to the prompt, then to the panels that show, then to `KEYS`."""
        self._pacer.touched()
        self._clear_notice()
        asking = self.prompt.question is not None
        if asking and key in ("enter", "escape", "ctrl+c"):
            self.prompt.close(answered=key == "enter")
        elif key in _QUIT_KEYS:
            self.action_quit()
        elif asking:
            self.prompt.press(key)
        elif not self._panel_takes(key) and key in self._keys:
            self._keys[key].run(self)

    def _panel_takes(self, key: str) -> bool:
        self._arrange()
        hosts = (self._overlay, self._top, self._band, self._sidebar)
        return any(placed.panel.key(key) for host in hosts for placed in host.showing)

    def compose(self) -> ComposeResult:
        self.panels = self.make_panels()
        toggles = [
            Key(each.toggle_key, f"toggle_panel({index})", each.help or each.title, "Panels")
            for index, each in enumerate(self.panels)
            if each.toggle_key
        ]
        self._keys = {name: key for key in (*toggles, *self.KEYS) for name in key.names}
        self._help = HelpPage(
            self.model, self._keys_in_use(toggles), self.symbols(), self.commands()
        )
        self._top = Rows(self.model, self.panels, "top")
        self._band = Rows(self.model, self.panels, "band")
        self._sidebar = Sidebar(self.model, self.panels)
        self._overlay = Overlay(self.model, [self._help, *self.panels])
        self._body = Horizontal(*self.compose_maps(), self._sidebar, id="body")
        self._body.BLANK = True  # type: ignore[misc]
        yield from (Header(self.model, self.status), self._top, self._body)
        yield from (self._band, self.log_view)
        self._bottom = [*self.compose_bottom(), self.footer]
        yield from (*self._bottom, self._overlay)

    def _keys_in_use(self, toggles: Sequence[Key]) -> list[Key]:
        return [key for key in (*self.KEYS, *toggles) if key in self._keys.values()]

    def on_mount(self) -> None:
        self._panes, self._maps = list(self.query(Pane)), list(self.query(MapView))
        for model in {pane.model for pane in self._panes}:
            model.listeners.append(self.request_frame)
        self.model.followers += self.panels
        for panel in self.panels:
            panel.on_reset()
        self._arrange()
        self.request_frame()

    def on_unmount(self) -> None:
        self._panes = []

    def on_resize(self) -> None:
        self.request_frame()

    def _arrange(self) -> None:
        """Size what depends on the terminal."""
        width, height = self.app.size
        side = layout.side_width(width)
        self._sidebar.resize_to(side)
        self._top.arrange_in(width, max(height // 5, 1))
        top = 1 + len(self._top.lines)
        rows = height - top - sum(max(each.outer_size.height, 1) for each in self._bottom)
        self._band.arrange_in(width, layout.band_rows(rows, self.script.selecting))
        band = len(self._band.lines)
        self._sidebar.boxed_from_rows = layout.side_boxed_from_rows(band)
        zoom = self._maps[0].chosen_zoom if self._maps else None
        map_width = (width - side) // max(len(self._maps), 1)
        log = layout.log_rows(rows, band, self.model.grid(), map_width, zoom)
        self.log_view.resize_to(height=log)
        maps = Region(0, top, width - side, rows - band - log)
        self._overlay.arrange_in(Region(0, 1, max(width, 8), max(height - 4, 3)), maps)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        self.press(name_of(event))

    def on_paste(self, event: events.Paste) -> None:
        if self.prompt.question is not None:
            self.prompt.enter_text(event.text.strip())
            self.request_frame()

    def on_map_view_clicked(self, event: MapView.Clicked) -> None:
        self.click_field(event.at, event.secondary)
        self._pacer.touched()

    def click_field(self, at: tuple[int, int], secondary: bool) -> None:
        """Target whoever is on a field."""
        actor = targeting.actor_at(self.model, at)
        self.model.target = actor.key if actor else None

    def action_pause(self) -> None:
        self.set_paused(not self.model.paused)

    def action_step(self) -> None:
        self.step()

    def action_speed(self, by: int) -> None:
        now = self.model.speed
        further = [speed for speed in SPEEDS[::by] if (speed - now) * by > 0]
        self.set_speed(further[0] if further else now)

    def action_why(self) -> None:
        self.model.log.show("all" if self.model.log.filter == "why" else "why")

    def action_fold(self) -> None:
        self.model.log.toggle_folding()

    def action_next_filter(self) -> None:
        log = self.model.log
        log.show(log.filters[(log.filters.index(log.filter) + 1) % len(log.filters)])

    def action_select_row(self, by: int) -> None:
        self.log_view.move(by)

    def action_select_script_row(self) -> None:
        if not self.script.begin_selecting():
            self.tell("Nobody here has a SmartAI script.", "warn")

    def _run_to_row(self, actor: ActorView, row: Entry) -> None:
        if row.dropped:
            self.tell("The server drops this row, so it never fires.", "warn")
        elif row.other_difficulty:
            self.tell("This row is for another difficulty, so it never fires here.", "warn")
        elif row.unmodelled:
            self.tell("drypull cannot run this row, so it never fires here.", "warn")
        else:
            self.run_until_fired(actor, row)

    def action_expect(self) -> None:
        from drypull_tui.state.expectation import expect_line

        row = self.model.log.selected
        if row is None or not row.events:
            self.tell("First select an event in the log: press [ or click its row.", "warn")
        else:
            self.ask_line(expect_line(row.events[-1], self.model.catalog))

    def ask_line(self, text: str = "") -> None:
        """Open the prompt for a line of script."""
        self.ask(":", self.send, text)

    def action_keep(self) -> None:
        self.ask("Keep as a test named:", lambda name: self.keep(name) if name else None)

    def action_target(self, friends: bool) -> None:
        self.model.target = targeting.next_target(self.model, friends)

    def action_overlay(self) -> None:
        shown = not self.model.overlay
        for pane in self._panes:
            pane.model.overlay = shown

    def action_pan(self, dx: int, dy: int) -> None:
        for each in self._maps:
            each.pan(dx, dy)

    def action_zoom(self) -> None:
        zoom = self._maps[0].zoom % MAX_ZOOM + 1
        for each in self._maps:
            each.zoom = each.chosen_zoom = zoom

    def action_back(self) -> None:
        model = self.model
        if model.log.selected is not None:
            model.log.selected = None
        elif model.log.search:
            model.log.search = ""
        else:
            model.target = None

    def action_toggle_panel(self, index: int) -> None:
        self.panels[index].open = not self.panels[index].open

    def action_theme(self) -> None:
        self.tell(f"Theme: {cast(DrypullApp, self.app).next_theme()}")

    def action_help(self) -> None:
        self._help.open = True

    def action_quit(self) -> None:
        self.app.exit()
