"""From the addons' visible widgets to rows of the panel: a bar with its texts, or texts alone."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from drypull_tui.render.lines import Line, Span, bar, cut, game_text, spans, spread, width_of

if TYPE_CHECKING:
    from drypull_core.addons.widgets import Widget

_LIVE_MS = 1100
"""A widget that has changed this lately is moving, as a count of seconds is."""
_LEAST_WIDTH, _LEAST_BAR = 10, 3
_DARKEST = 0.25
"""A bar that is darker than this would be lost on the panel, so it takes the plain colour."""


@dataclass
class Row:
    """Widgets that belong together."""

    bar: Widget | None
    texts: list[Widget] = field(default_factory=list)
    is_news: bool = False
    """It is moving, and is not a bar that is full, as one of health mostly is."""

    @property
    def widgets(self) -> list[Widget]:
        """The bar, if any, and then the texts."""
        return [self.bar, *self.texts] if self.bar else self.texts


def arrange(widgets: Sequence[Widget], now_ms: int) -> list[Row]:
    """Return the rows: moving bars first, and the latest to appear before the rest."""
    rows = [Row(each) for each in widgets if each.filled is not None]
    # A text belongs to the bar that it is on, or else to the first bar of its frame or its group.
    homes: dict[int | None, Row] = {}
    for owner in ("id", "parent_id", "group_id"):
        for row in rows:
            homes.setdefault(getattr(row.bar, owner), row)
    homes.pop(None, None)
    loose: defaultdict[int, Row] = defaultdict(lambda: Row(None))
    for each in widgets:
        # A button's text is its label's, which is a widget too.
        if each.text and each.text.strip() and not each.kind.endswith("Button"):
            row = homes.get(each.parent_id) or loose[each.parent_id or each.id]
            row.texts.append(each)
    rows += loose.values()
    for row in rows:
        changes_ms = (each.changed_ms for each in row.widgets if each.changed_ms is not None)
        is_moving = any(now_ms - each < _LIVE_MS for each in changes_ms)
        row.is_news = is_moving and not (row.bar and row.bar.filled == 1)
    return sorted(rows, key=_rank)


def _rank(row: Row) -> tuple[bool, bool, float, int]:
    first = row.widgets[0]
    return not row.is_news, row.bar is None, -first.shown_ms * row.is_news, first.id


def draw(rows: Sequence[Row], width: int, height: int) -> tuple[list[Line], int]:
    """Return the lines of as many rows as fit, and how many do not."""
    if width < _LEAST_WIDTH or height < 1:
        return [], len(rows)
    lines: list[Line] = []
    news = sum(row.is_news for row in rows)
    for index, row in enumerate(rows):
        if len(lines) == height:
            return lines, len(rows) - index
        # A bar takes two lines, unless that would push out something else that is moving.
        spare = height - len(lines) - max(news - index, 1)
        lines += _lines(row, width, tight=spare < 1)
    return lines or [[("Nothing is drawn", "faint")], []], 0


def _lines(row: Row, width: int, tight: bool) -> list[Line]:
    texts = [_words(each) for each in row.texts]
    if len(texts) < 2 and (name := _name(row)):
        texts.insert(0, [(name, "muted")])
    left, right = texts[0] if texts else [], _joined(texts[1:])
    if row.bar is not None and tight:
        bar_width = min(max(width - width_of([*left, *right]) - 2, _LEAST_BAR), width // 3)
        caption = _caption(left, right, width - bar_width - 1)
        return [[*caption, (" ", ""), *bar(row.bar.filled or 0, bar_width, _ink(row.bar))]]
    caption = _caption(left, right, width)
    if row.bar is None:
        return [caption]
    return [caption, bar(row.bar.filled or 0, width, _ink(row.bar))]


def _caption(left: list[Span], right: list[Span], width: int) -> list[Span]:
    # The numbers at the right matter most, but a few letters of the name must stay.
    right = cut(right, min(width_of(right), width - min(width_of(left) + 1, 6)))
    return spread(left, [(" ", ""), *right], width)


def _name(row: Row) -> str:
    first = row.widgets[0]
    own = first.name if first.kind == "StatusBar" else None
    return first.unit or own or first.group or first.addon


def _words(widget: Widget) -> list[Span]:
    return spans(game_text(" ".join((widget.text or "").split())))


def _joined(texts: Sequence[list[Span]]) -> list[Span]:
    return [span for each in texts for span in ((" ", ""), *each)][1:]


def _ink(widget: Widget) -> str:
    parts = [
        min(max(each, 0), 1) for each in (widget.red or 0, widget.green or 0, widget.blue or 0)
    ]
    if max(parts) < _DARKEST:
        return "primary"
    return "#" + "".join(f"{round(each * 255):02x}" for each in parts)
