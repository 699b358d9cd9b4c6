"""The log: rows in words, under a rule that names the filters."""

from __future__ import annotations

import re
from itertools import dropwhile, islice

from textual import events

from drypull_core.feed.events.talk import Said
from drypull_core.feed.events.world import Why
from drypull_core.support import text
from drypull_tui.render.lines import Line, Span, cut, rule, width_of, wrap
from drypull_tui.state.log import Row
from drypull_tui.state.log_words import row_words
from drypull_tui.state.model import Model
from drypull_tui.widgets.pane import Pane

_INK_OF_TOPIC = {"why": "warn", "casts": "muted", "talk": "gold", "detail": "muted"}
_INK_OF_TYPE = {
    "chain_hop": "bold nature",
    "died": "bold bad",
    "heal": "good",
    "cast_failed": "warn",
    "gate_denied": "warn",
    "ended": "bold",
    "row_fired": "good",
    "cosmetic": "italic muted",
}
_INK_OF_MANNER = {
    "yell": "bold fire",
    "emote": "italic copper",
    "boss_emote": "bold italic accent",
    "whisper": "arcane",
}
_INK_OF_REASON = {"dropped": "bold bad", "unmodelled": "shadow"}
_MITIGATED = re.compile(r", \d+ mitigated$")
_TABS_START = 3


def _ink_of(row: Row) -> str:
    ink = row.ink or _INK_OF_TOPIC.get(row.topic, "")
    match row.events:
        case [Said(manner=manner), *_]:
            return _INK_OF_MANNER.get(manner, ink)
        case [Why(reason=reason), *_]:
            return _INK_OF_REASON.get(reason, ink)
        case [event, *_]:
            return _INK_OF_TYPE.get(event.type, ink)
    return ink


class LogView(Pane):
    """Shows the newest rows, or holds still around the selected one."""

    DEFAULT_CSS = "LogView { height: 7; }"

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._row_at: list[Row] = []
        self._wrapped: dict[tuple[Row, int], list[list[Span]]] = {}
        self._held_at: int | None = None
        """The number of the lowest row shown, while one is selected."""

    def move(self, by: int) -> None:
        """Select an earlier or a later row."""
        self.model.log.move(by, self._words)
        self.model.changed()

    def draw(self, width: int, height: int) -> list[Line]:
        selected = self.model.log.selected
        shown = self._fill(width, height - 1)
        self._row_at = [row for row, _ in shown]
        lines: list[Line] = [
            [("▸" + "".join(part for part, _ in cut(line, width))[1:], "bold reverse")]
            if row is selected
            else line
            for row, line in shown
        ]
        note = "x expect · esc back to now" if selected else "y why · pgup scroll"
        return [rule(width, self._tabs(), note), *(lines or [[(" Nothing yet.", "muted")]])]

    def _tabs(self) -> list[Span]:
        log = self.model.log
        tabs = [
            (f" {n} ", "bold reverse primary" if n == log.filter else "muted") for n in log.filters
        ]
        return [*tabs, (f" /{log.search}" if log.search else "", "bold accent")]

    def _fill(self, width: int, height: int) -> list[tuple[Row, list[Span]]]:
        """Return the lines that fit, each with its row."""
        if height < 1:
            return []
        log = self.model.log
        rows = log.newest_first(self._words)
        if log.selected is None:
            self._held_at = None
            return self._lines(list(islice(rows, height)), width)[-height:]
        wanted = log.selected.number
        if self._held_at is None:
            self._held_at = self._row_at[-1].number if self._row_at else wanted
        lowest = max(self._held_at, wanted)
        below = list(dropwhile(lambda row: row.number > lowest, rows))
        index = min(sum(row.number > wanted for row in below), max(len(below) - 1, 0))
        start = max(index - height, 0)
        while start < index and len(self._lines(below[start : index + 1], width)) > height:
            start += 1
        self._held_at = below[start].number if below else None
        return self._lines(below[start : start + height], width)[-height:]

    def _lines(self, newest_first: list[Row], width: int) -> list[tuple[Row, list[Span]]]:
        known = self._wrapped
        self._wrapped = {
            (row, width): known.get((row, width)) or self._wrap(row, width) for row in newest_first
        }
        return [(row, line) for row in reversed(newest_first) for line in self._wrapped[row, width]]

    def _wrap(self, row: Row, width: int) -> list[list[Span]]:
        ink = _ink_of(row)
        stamp = f" {text.clock(row.ms)}  "
        words = self._words(row)
        if len(row.events) > 1 and len(stamp + words) > width:
            # A row for each hop keeps a whole chain and its reasons on a small screen.
            words = _MITIGATED.sub("", words)
        hint = [("  Y", "bold accent"), ("\xa0opens", "muted")] if row.is_fold else []
        return wrap([(stamp, "text/45"), (words, ink), *hint], width, len(stamp))

    def _words(self, row: Row) -> str:
        return row_words(self.model, row)

    def on_click(self, event: events.Click) -> None:
        """Choose a filter, select a row, or open a fold."""
        log = self.model.log
        if event.y == 0:
            tabs = self._tabs()
            for index, name in enumerate(log.filters):
                if 0 <= event.x - _TABS_START - width_of(tabs[:index]) < len(name) + 2:
                    log.show(name)
        elif event.y <= len(self._row_at):
            row = self._row_at[event.y - 1]
            log.selected = None if row is log.selected else row
            if row.is_fold:
                log.toggle_folding()
        self.model.changed()

    def on_mouse_scroll_up(self) -> None:
        self.move(-1)

    def on_mouse_scroll_down(self) -> None:
        self.move(1)
