"""The user's addons, run on the client's side from the events that the screen is fed."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from drypull_core.feed.events.base import Event
from drypull_core.support.errors import BadInput
from drypull_tui.panels import addon_rows
from drypull_tui.render.lines import Line
from drypull_tui.render.panel import Panel, panel

if TYPE_CHECKING:
    from drypull_core.addons.host import AddonHost
    from drypull_core.addons.lines import AddonLine

CATCH_UP_MS = 20_000
"""After a seek or a reload, addons are shown this much of the past, to fill their bars."""
_INK_OF_LINE = {"chat": "primary", "note": "warn", "error": "bold bad"}


@panel
class RunningAddons(Panel):
    """Runs the user's addons, logs what they say, and draws their bars and texts."""

    title = "Addons"
    order = 31
    toggle_key = "A"
    help = "What addons draw"

    _host: AddonHost | None = None
    _player: str | None = None
    _has_loaded = False

    def on_reset(self) -> None:
        """Load the files again, as the game does on entering the world."""
        model = self.model
        self._host, self._player = None, model.me
        self._rows: list[addon_rows.Row] | None = None
        if not (model.addons and model.view.actors):
            return
        try:
            self._load()
        except BadInput as error:
            model.log.note(f"addon error: {error}", model.view.ms, _INK_OF_LINE["error"])

    def on_events(self, events: Sequence[Event]) -> None:
        if self._host is not None:
            self._rows = None
            self._log(self._host.feed(events, self.model.view.ms))
        if self._player != self.model.me:
            self.on_reset()

    def wanted(self) -> bool:
        return self.open and self._host is not None

    def draw(self, width: int, height: int) -> list[Line]:
        if self._host is None:
            return []
        if self._rows is None:
            self._rows = addon_rows.arrange(self._host.visible(only_drawn=True), self.model.view.ms)
        lines, left_out = addon_rows.draw(self._rows, width, height)
        self.note = f"+{left_out} more" if left_out else ""
        return lines

    def _load(self) -> None:
        # Imported here, so that a game with no addon starts without them.
        from drypull_core.addons.host import AddonHost
        from drypull_core.addons.rewind import rewind

        model, now_ms = self.model, self.model.view.ms
        latest = [each for each in model.log.events() if each.ms > now_ms - CATCH_UP_MS]
        earlier, latest = rewind(model.view, latest)
        # As in the game, they load into a world that is already there.
        opening = 0 if earlier.actors else _opening_length(latest)
        self._host = host = AddonHost(model.content, model.addons, model.me, earlier)
        host.feed(latest[:opening], earlier.ms)
        lines = host.start()
        lines += [each for each in host.feed(latest[opening:], now_ms) if each.kind != "chat"]
        # What is not modelled is said once, and not again at each seek or save.
        self._log([each for each in lines if not (each.is_listing and self._has_loaded)], now_ms)
        self._has_loaded = True

    def _log(self, lines: Iterable[AddonLine], at_ms: int | None = None) -> None:
        for line in lines:
            ink = "muted" if line.is_listing else _INK_OF_LINE[line.kind]
            self.model.log.note(line.words, at_ms or line.ms, ink)


def _opening_length(events: Sequence[Event]) -> int:
    spawns = (n for n, each in enumerate(events, 1) if each.type == "spawned" and not each.ms)
    return max(spawns, default=0)
