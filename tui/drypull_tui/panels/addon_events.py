"""The addon events that the player's client fires."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import Any, Literal

from drypull_core.addons import table
from drypull_core.addons.feed import Fired, Watcher
from drypull_core.addons.guids import Guid
from drypull_core.addons.rewind import rewind
from drypull_core.feed.events.base import Event
from drypull_core.support import text
from drypull_tui.render.lines import Line, Span, cut, rule, wrap
from drypull_tui.render.panel import Panel, panel

_EVENTS_KEPT = 500
_HINTS = "v guids · { } scroll · "
_IN_HEX = {"castFlags": "0x{:X}", "result": "0x{:02X}"}
_INDENT = 11


@panel
class AddonEvents(Panel):
    """Lists each event with its arguments by name, as `expect addon` takes them."""

    place: Literal["side", "overlay", "top"] = "top"
    order = 90
    toggle_key = "u"
    help = "Addon events"
    open = False

    _watcher: Watcher | None = None
    _raw_guids = False
    _back = 0
    """How many of the newest events are scrolled out of sight."""

    def on_reset(self) -> None:
        self._watcher = None

    def on_events(self, events: Sequence[Event]) -> None:
        if not self.open:
            self._watcher = None
        elif self._watcher is not None:
            fired = list(self._watcher.feed(events))
            self._fired += fired
            self._back += len(fired) if self._back else 0

    def draw(self, width: int, height: int) -> list[Line]:
        title = [("Addon events", "bold"), (self._switched_off(), "warn")]
        return [rule(width, title, _HINTS + "U page · u close"), *self._lines(width, height - 1)]

    def key(self, key: str) -> bool:
        if key == "v":
            self._raw_guids = not self._raw_guids
        elif key in ("{", "}"):
            self.scroll(-1 if key == "{" else 1)
        return key in ("v", "{", "}")

    def scroll(self, rows: int) -> None:
        self._back = max(min(self._back - rows, len(self._fired) - 1), 0)

    def _switched_off(self) -> str:
        off = [name for name in table.SWITCHES if not self._current_watcher().is_on(name)]
        return f"  off: {', '.join(off)}" if off else ""

    def _lines(self, width: int, height: int) -> list[Line]:
        """Return exactly `height` lines, which end with the newest event in sight."""
        self._current_watcher()
        lines: list[Line] = []
        for fired in islice(reversed(self._fired), self._back, None):
            own = wrap(self._spans(fired), width, _INDENT)
            if lines and len(lines) + len(own) > height:
                break
            lines[:0] = own
        lines = lines or [[(" None yet. Cast something.", "muted")]]
        return [*lines, *[[]] * height][:height]

    def _current_watcher(self) -> Watcher:
        """Nothing is followed while the panel is closed, so on opening it looks back."""
        model = self.model
        if self._watcher is None or self._watcher.player != (model.me or model.content.player):
            earlier, latest = rewind(model.view, model.log.events())
            self._watcher = Watcher(model.content, model.me, earlier, detail=False)
            self._fired = deque(self._watcher.feed(latest), _EVENTS_KEPT)
            self._back = 0
        return self._watcher

    def _spans(self, fired: Fired) -> list[Span]:
        own = table.EVENTS[fired.event].needs_player
        ink = "bold bad" if "FAILED" in fired.event else "bold accent" if own else "bold"
        spans = [(f" {text.clock(fired.ms)}  ", "text/45"), (fired.event, ink)]
        # One span for each pair, since a line may break between spans.
        spans += [
            (f" {name}={self._value(name, value)}", "" if value else "muted")
            for name, value in fired.named().items()
        ]
        return spans

    def _value(self, name: str, value: Any) -> str:
        if isinstance(value, Guid) and not self._raw_guids:
            return value.actor or "null"
        if name in table.TEXT_ARGUMENTS:
            return f'"{value}"'
        return _IN_HEX.get(name, "{}").format(value) or '""'


@panel
class AddonEventsPage(AddonEvents):
    """The same list over the map, for a terminal with few rows."""

    place = "overlay"
    toggle_key = "U"
    help = "The same, as a full page"

    def draw(self, width: int, height: int) -> list[Line]:
        self.title, self.note = f"Addon events{self._switched_off()}", _HINTS + "U close"
        return [cut(line, width) for line in self._lines(width, height)]
