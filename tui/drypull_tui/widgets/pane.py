"""The base of every widget: lines in, and only the rows that changed out."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import is_not

from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from drypull_tui.render.lines import Line, spans
from drypull_tui.render.palette import Palette, palette_of
from drypull_tui.render.textual_internals import Change, send_changes
from drypull_tui.state.model import Model


class Surface(Widget):
    """Shows what `draw` returns. It takes no CSS but its size: frames are drawn as text."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.strips: list[Strip] = []
        self._fixed_size: tuple[int | None, int | None] = None, None

    @property
    def palette(self) -> Palette:
        """The inks of the current theme."""
        return palette_of(self.app)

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
        before, self.strips = self.strips, self.paint(width, height) if width and height else []
        if len(before) != len(self.strips):
            return [Region(0, 0, width, height)]
        regions, y = [], 0
        for changed, rows in groupby(map(is_not, before, self.strips)):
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
        if len(self.strips) != height or (height and self.strips[0].cell_length != width):
            self.strips = self.paint(width, height)
        strips = self.strips[crop.y : crop.bottom]
        if crop.column_span == (0, width):
            return strips
        return [strip.crop(crop.x, crop.right) for strip in strips]


class Pane(Surface):
    """A surface that shows a model. A game screen redraws all of its panes on every frame."""

    def __init__(self, model: Model, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.model = model


def paint_now(screen: Screen[None], surfaces: Iterable[Surface]) -> None:
    """Draw surfaces again, and send what changed to the terminal."""
    changes = [Change(each, parts, each.strips) for each in surfaces if (parts := each.redraw())]
    if changes:
        send_changes(screen, changes)
