"""The timeline: what happens when, and where the playhead is."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message

from drypull_core.support import text
from drypull_tui.render.lines import Line, Span
from drypull_tui.state.model import Model
from drypull_tui.widgets.pane import Pane

Marks = Mapping[str, Sequence[int]]

MARKS = {
    "cast": ("·", "party", "cast"),
    "enemy_cast": ("◆", "enemy", "foe's cast"),
    "death": ("†", "bold warn", "death"),
    "check": ("?", "bold accent", "expectation"),
    "difference": ("≠", "bold reverse warn", "first difference"),
}
"""The glyph, ink and name of each kind. In one column, a later kind hides an earlier."""


class Timeline(Pane):
    """A row of marks over a bar. Click or drag on it to seek."""

    DEFAULT_CSS = "Timeline { height: 2; }"

    @dataclass
    class Sought(Message):
        """A moment was clicked."""

        ms: int

    def __init__(
        self, model: Model, end_ms: int, marks: Callable[[], Marks], now_ms: Callable[[], int]
    ) -> None:
        super().__init__(model)
        self._end_ms, self._marks, self._now_ms = end_ms, marks, now_ms
        self._end_label = f" {text.clock(end_ms)} "
        self._dragging = False
        self._laid_out: tuple[int, Marks, dict[int, tuple[str, int]]] = (0, {}, {})

    def draw(self, width: int, height: int) -> list[Line]:
        columns = self._columns(width)
        marks = self._marked(columns)
        above: list[Span] = [
            MARKS[marks[x][0]][:2] if x in marks else (" ", "") for x in range(columns)
        ]
        head = self._column(self._now_ms(), columns)
        bar = [("━" * head, "primary"), ("●", "bold"), ("─" * (columns - head - 1), "faint")]
        return [[(" ", ""), *above], [(" ", ""), *bar, (self._end_label, "muted")]]

    def _columns(self, width: int) -> int:
        return max(width - 1 - len(self._end_label), 2)

    def _column(self, ms: int, columns: int) -> int:
        return min(round(ms * (columns - 1) / max(self._end_ms, 1)), columns - 1)

    def _marked(self, columns: int) -> dict[int, tuple[str, int]]:
        """Return the kind and time of the mark that each column shows."""
        marks = self._marks()
        if self._laid_out[:2] != (columns, marks):
            shown = {
                self._column(ms, columns): (kind, ms)
                for kind in MARKS
                for ms in reversed(marks.get(kind, ()))
            }
            self._laid_out = columns, marks, shown
        return self._laid_out[2]

    def _seek(self, x: int, on_marks: bool) -> None:
        columns = self._columns(self.outer_size.width)
        column = min(max(x - 1, 0), columns - 1)
        mark = self._marked(columns).get(column) if on_marks else None
        self.post_message(self.Sought(mark[1] if mark else self._end_ms * column // (columns - 1)))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragging = True
        self.capture_mouse()
        self._seek(event.x, on_marks=event.y == 0)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._dragging:
            self._seek(event.x, on_marks=False)

    def on_mouse_up(self) -> None:
        self._dragging = False
        self.release_mouse()
