"""Every use of Textual's private names, each with a public way to fall back on.

`Widget.refresh` passes several messages for each widget and then waits for a timer, which is a
fifth of a frame's cost and half of a key's delay. So frames go straight to the compositor, for as
long as the installed Textual has the names that this needs.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from textual.app import App
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

_CHANGED_INTERNALS = (ImportError, AttributeError, TypeError)
"""What a private name raises once it is gone, or takes other arguments."""


class Change(NamedTuple):
    """The parts of a widget that a frame has changed, and all of its rows."""

    widget: Widget
    parts: Sequence[Region]
    strips: Sequence[Strip]


def send_changes(screen: Screen[None], changes: Sequence[Change]) -> None:
    """Show changed rows on the terminal."""
    if not screen.is_current:
        return
    try:
        _send_at_once(screen, changes)
    except _CHANGED_INTERNALS:
        for widget, parts, _ in changes:
            widget.refresh(*parts)


def screen_strips(app: App[Any]) -> list[Strip]:
    """Return each row of the screen."""
    try:
        return _composited(app.screen)
    except _CHANGED_INTERNALS:
        return _pasted(app.screen)


def _send_at_once(screen: Screen[None], changes: Sequence[Change]) -> None:
    if screen is screen.app.screen and all(_in_full_view(screen, each.widget) for each in changes):
        screen.app._display(screen, _whole_rows(changes))
        return
    compositor = screen._compositor
    for widget, parts, _ in changes:
        for part in parts:
            # While a terminal shrinks, a widget may lie past its edge.
            if visible := part.translate(widget.region.offset).intersection(compositor.size.region):
                compositor._dirty_regions.add(visible)
    screen._compositor_refresh()


def _in_full_view(screen: Screen[None], widget: Widget) -> bool:
    """Tell whether nothing covers or clips a widget, so that its rows need no compositing."""
    visible = screen._compositor.visible_widgets
    if widget not in visible:
        return False
    (region, clip), beneath = visible[widget], widget.ancestors_with_self
    whole = clip.contains_region(region) and region.size == widget.outer_size
    return whole and not any(
        place.intersection(region).area
        for other, (place, _) in visible.items()
        if other not in beneath
    )


def _whole_rows(changes: Iterable[Change]) -> Any:
    from textual._compositor import ChopsUpdate

    rows: dict[int, dict[int, Strip]] = defaultdict(dict)
    for widget, parts, strips in sorted(changes, key=lambda change: change.widget.region.x):
        x, top = widget.region.offset
        for part in parts:
            for y in part.line_range:
                rows[top + y][x] = strips[y]
    chops = [rows.get(y, {}) for y in range(max(rows) + 1)]
    ends = [[x + strip.cell_length for x, strip in row.items()] for row in chops]
    return ChopsUpdate(chops, [(y, min(rows[y]), ends[y][-1]) for y in sorted(rows)], ends)


def _composited(screen: Screen[Any]) -> list[Strip]:
    return screen._compositor.render_strips()


def _pasted(screen: Screen[Any]) -> list[Strip]:
    """Return the rows by pasting each widget over those that were composed before it."""
    width, height = screen.size
    rows = [Strip.blank(width, screen.rich_style)] * height
    for widget in screen.walk_children(Widget):
        visible = widget.region.intersection(screen.size.region)
        if visible and not widget.children:
            strips = widget.render_lines(visible.translate(-widget.region.offset))
            for y, strip in enumerate(strips, visible.y):
                left, right = rows[y].crop(0, visible.x), rows[y].crop(visible.right, width)
                rows[y] = Strip.join([left, strip, right])
    return rows
