"""The base of every widget: lines in, and only the rows that changed out."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import is_not
from typing import TYPE_CHECKING, cast

from textual._compositor import ChopsUpdate
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from drypull_tui.render.lines import Line, spans
from drypull_tui.render.palette import Palette
from drypull_tui.state.model import Model

if TYPE_CHECKING:
    from drypull_tui.app import DrypullApp


class Surface(Widget):
    """Shows what `draw` returns. It takes no CSS but its size: frames are drawn as text."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._strips: list[Strip] = []
        self._fixed_size: tuple[int | None, int | None] = None, None

    @property
    def palette(self) -> Palette:
        """The inks of the current theme."""
        return cast("DrypullApp", self.app).palette

    def draw(self, width: int, height: int) -> Sequence[Line]:
        """Return the lines to show."""
        raise NotImplementedError

    def paint(self, width: int, height: int) -> list[Strip]:
        """Return a strip for each row. A row that has not changed should be the same object."""
        strip = self.palette.strip
        strips = [strip(tuple(spans(line)), width) for line in self.draw(width, height)[:height]]
        return strips + [strip((), width)] * (height - len(strips))

    def resize_to(self, width: int | None = None, height: int | None = None) -> None:
        """Fix the width or the height. Asking for the size that it has costs nothing."""
        if (width, height) != self._fixed_size:
            self._fixed_size = width, height
            if width is not None:
                self.styles.width = width
            if height is not None:
                self.styles.height = height

    def redraw(self) -> list[Region]:
        """Draw again, and return the parts that changed."""
        width, height = self.outer_size
        before, self._strips = self._strips, self.paint(width, height) if width and height else []
        if len(before) != len(self._strips):
            return [Region(0, 0, width, height)]
        regions, y = [], 0
        for changed, rows in groupby(map(is_not, before, self._strips)):
            count = len(list(rows))
            regions += [Region(0, y, width, count)] if changed else []
            y += count
        return regions

    def repaint(self) -> None:
        """Draw again, and have Textual paint what changed."""
        if regions := self.redraw():
            self.refresh(*regions)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Hand over finished strips, skipping the borders, padding and filters that are unused."""
        width, height = self.outer_size
        if len(self._strips) != height or (height and self._strips[0].cell_length != width):
            self._strips = self.paint(width, height)
        strips = self._strips[crop.y : crop.bottom]
        if crop.column_span == (0, width):
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]


class Pane(Surface):
    """A surface that shows a model. A game screen redraws all of its panes on every frame."""

    def __init__(self, model: Model, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.model = model


def paint_now(screen: Screen[None], surfaces: Iterable[Surface]) -> None:
    """Draw surfaces again, and send what changed to the terminal at once.

    `refresh` would pass several messages for each, and then wait for a timer. That is a fifth of
    a frame's cost and half of a key's delay, so this alone reaches into Textual's compositor.
    """
    compositor = screen._compositor
    changes = [(surface, parts) for surface in surfaces if (parts := surface.redraw())]
    if not (changes and screen.is_current):
        return
    if screen is screen.app.screen and all(_in_full_view(screen, each) for each, _ in changes):
        screen.app._display(screen, _whole_rows(changes))
        return
    # While a terminal shrinks, a widget may lie past its edge.
    compositor._dirty_regions.update(
        visible
        for surface, parts in changes
        for part in parts
        if (visible := part.translate(surface.region.offset).intersection(compositor.size.region))
    )
    screen._compositor_refresh()


def _in_full_view(screen: Screen[None], surface: Surface) -> bool:
    """Tell whether nothing covers or clips a surface, so that its rows need no compositing."""
    visible = screen._compositor.visible_widgets
    if surface not in visible:
        return False
    (region, clip), beneath = visible[surface], surface.ancestors_with_self
    whole = clip.contains_region(region) and region.size == surface.outer_size
    return whole and not any(
        other.overlaps(region) for widget, (other, _) in visible.items() if widget not in beneath
    )


def _whole_rows(changes: Iterable[tuple[Surface, list[Region]]]) -> ChopsUpdate:
    rows: dict[int, dict[int, Strip]] = defaultdict(dict)
    for surface, parts in sorted(changes, key=lambda change: change[0].region.x):
        x, top = surface.region.offset
        for part in parts:
            for y in part.line_range:
                rows[top + y][x] = surface._strips[y]
    chops = [rows.get(y, {}) for y in range(max(rows) + 1)]
    ends = [[x + strip.cell_length for x, strip in row.items()] for row in chops]
    return ChopsUpdate(chops, [(y, min(rows[y]), ends[y][-1]) for y in sorted(rows)], ends)
