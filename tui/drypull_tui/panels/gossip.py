"""The open gossip menu, with its chart when it has one."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import zip_longest

from drypull_core.feed.events.talk import GossipShown
from drypull_tui.render.chart import chart
from drypull_tui.render.lines import (
    Line,
    Span,
    cut,
    game_text,
    inked,
    spans,
    spread,
    width_of,
    wrap,
)
from drypull_tui.render.panel import Panel, panel
from drypull_tui.state.chart_position import chart_position

_TEXT_COLUMNS = (50, 68)
"""The first leaves the side panels in view on a small terminal."""
_LIST_COLUMNS = 40
_CHART_COLUMNS = (20, 56)
_CHART_ROWS = 24
_PRICE = re.compile(r"(.*) \(((?:\d+\|T[^|]*\|t ?)+)\)", re.DOTALL)
_QUEST_MARKS = {
    "AvailableQuestIcon": ("! ", "bold gold"),
    "ActiveQuestIcon": ("? ", "bold gold"),
    "IncompleteQuestIcon": ("? ", "muted"),
}


@panel
class Gossip(Panel):
    """Takes a number, the arrows and Enter, or a click. It sends the option's action code."""

    place = "overlay"
    _menu: GossipShown | None = None
    _shows_chart = True

    def wanted(self) -> bool:
        menu = self.model.actor.menu if self.model.actor else None
        if menu is not self._menu:
            self._menu, self.open = menu, True
            self._chosen = self._first_option_row = self._first_text_row = 0
            self._you = chart_position(self.model, menu) if menu and menu.chart else None
            self._typed = ""
            self._option_at: dict[int, int] = {}
            self._list_width = self._text_rows = 0
            self._follows_choice = True
        return menu is not None and self.open

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if not self.wanted() or (menu := self._menu) is None:
            return []
        source = self.model.view.actors.get(menu.source)
        self.title = source.name if source else menu.source
        self.note = "number, ↑↓ enter, or click · esc closes" if menu.options else "esc closes"
        chart_width = min(width - _LIST_COLUMNS - 2, _CHART_COLUMNS[1])
        if not (menu.chart and self._shows_chart and chart_width >= _CHART_COLUMNS[0]):
            return self._page(menu, min(width, _TEXT_COLUMNS[width > 110]), height)
        self.title += f": {menu.chart}"
        self.note += " · m map"
        page = self._page(menu, _LIST_COLUMNS, height)
        pinned = menu.pins[self._chosen] if self._chosen < len(menu.pins) else None
        size = chart_width, min(height, _CHART_ROWS)
        land = chart(menu.landmarks, menu.pins, pinned, *size, self._you)
        rows = zip_longest(page, land, fillvalue=())
        return [[*cut(left, _LIST_COLUMNS + 2), *right] for left, right in rows]

    def key(self, key: str) -> bool:
        if not self.wanted() or (menu := self._menu) is None:
            return False
        typed, self._typed = self._typed, ""
        if key == "escape" or (key == "enter" and not menu.codes):
            # Hidden here as well, since a spectator's or a replay's menu cannot be closed.
            self.open = False
            self.send("close")
        elif key == "enter":
            self._choose(self._chosen)
        elif key in ("up", "down") and menu.codes:
            self._highlight((self._chosen + (1 if key == "down" else -1)) % len(menu.codes))
        elif key in ("up", "down", "pageup", "pagedown"):
            rows = max(self._text_rows - 1, 1) if key.startswith("page") else 1
            self._first_text_row += rows if key.endswith("down") else -rows
        elif key == "m" and menu.chart:
            self._shows_chart = not self._shows_chart
        elif key.isdecimal():
            self._type(typed + key, len(menu.codes))
        else:
            return False
        return True

    def click(self, x: int, y: int) -> None:
        if x < self._list_width and y in self._option_at:
            self._choose(self._option_at[y])

    def hover(self, x: int, y: int) -> None:
        if x < self._list_width and y in self._option_at:
            self._chosen = self._option_at[y]

    def scroll(self, rows: int) -> None:
        self._first_text_row += rows
        self._first_option_row += rows
        self._follows_choice = False

    def _type(self, digits: str, count: int) -> None:
        """A number is taken at once, unless a longer one starts with it."""
        number = int(digits)
        if 1 <= number <= count:
            self._highlight(number - 1)
            if number * 10 > count:
                self._choose(number - 1)
            else:
                self._typed = digits

    def _highlight(self, index: int) -> None:
        self._chosen, self._follows_choice = index, True

    def _choose(self, index: int) -> None:
        if self._menu is not None:
            self.send(f"choose {self._menu.codes[index]}")

    def _page(self, menu: GossipShown, width: int, height: int) -> list[list[Span]]:
        """The text above the options. When both do not fit, each scrolls in its own rows."""
        inner = width - 2
        text = wrap(game_text(menu.text), inner) if menu.text else []
        options = [
            (index, row)
            for index in range(len(menu.labels))
            for row in self._option(menu, index, inner)
        ]
        gap = int(bool(text and options and height > 4))
        option_rows = min(len(options), max(height - gap - len(text), (height + 1) // 2))
        self._text_rows = min(len(text), height - gap - option_rows)
        if self._text_rows < len(text):
            self.note = "pgup pgdn scroll the text · esc closes"
        if self._follows_choice and options:
            own = [n for n, (index, _) in enumerate(options) if index == self._chosen]
            self._first_option_row = min(
                max(self._first_option_row, own[-1] - option_rows + 1), own[0]
            )
        self._first_text_row = _clamped(self._first_text_row, len(text) - self._text_rows)
        self._first_option_row = first = _clamped(
            self._first_option_row, len(options) - option_rows
        )
        visible = options[first : first + option_rows]
        self._option_at = {y: index for y, (index, _) in enumerate(visible, self._text_rows + gap)}
        self._list_width = width
        return [
            *_window(text, self._first_text_row, self._text_rows, inner),
            *[[]] * gap,
            *_window([row for _, row in options], first, option_rows, inner),
        ]

    def _option(self, menu: GossipShown, index: int, width: int) -> list[list[Span]]:
        label, chosen = menu.labels[index], index == self._chosen
        number = f"{'›' if chosen else ' '}{index + 1:>{len(str(len(menu.labels)))}} "
        marks = [mark for icon, mark in _QUEST_MARKS.items() if icon in label]
        priced = _PRICE.fullmatch(label)
        price = [(" ", ""), *spans(game_text(priced[2]))] if priced else []
        words = [(number, "bold accent"), *marks, *spans(game_text(priced[1] if priced else label))]
        first, *rest = wrap(words, width - width_of(price), len(number))
        rows = [spread(first, price, width), *(cut(row, width) for row in rest)]
        return [inked(row, "bold on primary/30") for row in rows] if chosen else rows


def _clamped(first: int, most: int) -> int:
    return max(min(first, most), 0)


def _window(rows: Sequence[Line], first: int, count: int, width: int) -> list[list[Span]]:
    """Return `count` rows, with arrows at the side where there are more."""
    shown = [cut(row, width + 1) for row in rows[first : first + count]]
    for n, row in enumerate(shown):
        more_below = n == count - 1 and first + count < len(rows)
        row.append(("▼" if more_below else "▲" if first and not n else " ", "accent"))
    return shown
