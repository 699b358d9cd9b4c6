"""The list that `drypull` opens with: scenarios to play, and replays to watch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from drypull_tui.input.keys import name_of
from drypull_tui.render.lines import Line, cut, fit, key_hints, rule, spans, spread, wrap
from drypull_tui.widgets.pane import Surface

_LOGO = (
    "█▀▄ █▀█ █ █ █▀█ █ █ █   █  ",
    "█▄▀ █▀▄ ▀█▀ █▀▀ █▄█ █▄▄ █▄▄",
)
_TAGLINE = "Try a mechanic, see why it did that, and keep the run as a test."
_MOST_WIDTH = 96
_NAME_WIDTH = 18
_DETAIL_ROWS = 3


class Choice(NamedTuple):
    """One row of the picker."""

    group: str
    name: str
    title: str
    note: str
    description: str
    command: str
    """What to type to get there without the picker."""


class PickerScreen(Screen[None]):
    """Exits the app with the index of the choice, or with None."""

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._list = ChoiceList(choices)

    def compose(self) -> ComposeResult:
        yield self._list

    def on_key(self, event: events.Key) -> None:
        key = name_of(event)
        steps = {"up": -1, "k": -1, "w": -1, "down": 1, "j": 1, "s": 1, "tab": 1}
        if key in steps:
            self._list.select(self._list.selected + steps[key])
        elif key in ("enter", "space"):
            self.app.exit(self._list.selected)
        elif key in ("q", "escape", "ctrl+q", "ctrl+c"):
            self.app.exit()


class ChoiceList(Surface):
    """The choices under their headings, and the selected one's description."""

    DEFAULT_CSS = "ChoiceList { width: 100%; height: 100%; }"

    def __init__(self, choices: Sequence[Choice]) -> None:
        super().__init__()
        self._choices = choices
        self.selected = 0
        self._index_at: dict[int, int] = {}
        self._top = 0

    def select(self, index: int) -> None:
        """Move the selection, round the ends."""
        self.selected = index % len(self._choices)
        self.repaint()

    def draw(self, width: int, height: int) -> list[Line]:
        inner = max(min(width - 4, _MOST_WIDTH), 8)
        head: list[Line] = [[], *([(row, "primary")] for row in _LOGO), [(_TAGLINE, "muted")]]
        head = head if height >= 20 else []
        chosen = self._choices[self.selected]
        details = [*wrap([(chosen.description, "")], inner), [], [], []][:_DETAIL_ROWS]
        foot: list[Line] = [rule(inner, note=chosen.command), *details]
        rows = self._rows(inner)
        room = max(height - len(head) - len(foot) - 1, 1)
        at = next(y for y, (index, _) in enumerate(rows) if index == self.selected)
        self._top = max(min(self._top, at - 2), at - room + 1, 0)
        rows = rows[self._top : self._top + room]
        self._index_at = {y: i for y, (i, _) in enumerate(rows, len(head)) if i is not None}
        lines = [*head, *(line for _, line in rows), *[[]] * (len(rows) < room), *foot]
        lines += [[]] * (height - 1 - len(lines))
        lines.append(key_hints((("↑↓", "choose"), ("enter", "open"), ("q", "quit")), inner))
        return [[(" " * ((width - inner) // 2), ""), *spans(line)] for line in lines]

    def _rows(self, width: int) -> list[tuple[int | None, Line]]:
        rows: list[tuple[int | None, Line]] = []
        for index, choice in enumerate(self._choices):
            if not index or choice.group != self._choices[index - 1].group:
                rows += [(None, []), (None, rule(width, choice.group))]
            chosen = index == self.selected
            name = f"{'▸' if chosen else ' '} {fit(choice.name, _NAME_WIDTH)} "
            line = spread(
                [(name, "bold accent"), (choice.title, "")], [(f" {choice.note} ", "muted")], width
            )
            rows.append(
                (
                    index,
                    [(t, "bold reverse primary") for t, _ in line] if chosen else cut(line, width),
                )
            )
        return rows

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.select(self._index_at.get(event.y, self.selected))

    def on_click(self, event: events.Click) -> None:
        if event.y in self._index_at:
            self.app.exit(self._index_at[event.y])

    def on_mouse_scroll_down(self) -> None:
        self.select(min(self.selected + 1, len(self._choices) - 1))

    def on_mouse_scroll_up(self) -> None:
        self.select(max(self.selected - 1, 0))
