"""The three places that hold panels: the side, the top, and the overlay."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from drypull_tui.lines import Line, boxed, rule, width_of
from drypull_tui.model import Model
from drypull_tui.panel import Panel
from drypull_tui.widgets.pane import Pane

_BOXED_FROM = (32, 22)
"""The side's least width and height at which there is room for whole frames."""


class Placed(NamedTuple):
    """A panel that shows, and where its lines are in the host."""

    panel: Panel
    region: Region


class PanelHost(Pane):
    """Passes the mouse on to the panel under it."""

    def __init__(self, model: Model, panels: Sequence[Panel], place: str) -> None:
        super().__init__(model)
        self.panels = sorted((p for p in panels if p.place == place), key=lambda p: p.order)
        self.showing: list[Placed] = []

    def on_click(self, event: events.Click) -> None:
        if found := self._under(event):
            found[0].click(*found[1:])

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if found := self._under(event):
            found[0].hover(*found[1:])

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        if found := self._under(event):
            found[0].scroll(1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        if found := self._under(event):
            found[0].scroll(-1)

    def _under(self, event: events.MouseEvent) -> tuple[Panel, int, int] | None:
        for panel, region in self.showing:
            if region.contains(event.x, event.y):
                self.model.changed()
                return panel, event.x - region.x, event.y - region.y
        return None

    def _drawn(self, width: int, height: int) -> dict[Panel, Sequence[Line]]:
        """Return the lines of each panel that has any."""
        drawn = {}
        for panel in self.panels:
            rows = max(int(height * panel.share), 1)
            if panel.wanted() and (lines := panel.draw(width, rows)[:rows]):
                drawn[panel] = lines
        return drawn


class Sidebar(PanelHost):
    """Stacks the side panels, and shares the rows out when they are short."""

    DEFAULT_CSS = "Sidebar { width: 26; height: 100%; }"

    def __init__(self, model: Model, panels: Sequence[Panel]) -> None:
        super().__init__(model, panels, "side")

    def draw(self, width: int, height: int) -> list[Line]:
        roomy = width >= _BOXED_FROM[0] and height >= _BOXED_FROM[1]
        margin, frame_rows = (2, 2) if roomy else (0, 1)
        inner = width - 2 * margin
        drawn = self._drawn(inner, height - frame_rows)
        granted = _share_out(drawn, height, frame_rows)
        column: list[Line] = []
        self.showing = []
        for panel, lines in drawn.items():
            rows = granted[panel]
            if 0 < rows < len(lines):
                lines = panel.draw(inner, rows)[:rows]
            if not (rows and lines):
                continue
            self.showing.append(Placed(panel, Region(margin, len(column) + 1, inner, len(lines))))
            if roomy:
                column += boxed(lines, width, len(lines) + 2, panel.title, panel.note)
            else:
                column += [rule(width, panel.title, panel.note), *lines]
        return column


def _share_out(drawn: dict[Panel, Sequence[Line]], rows: int, frame_rows: int) -> dict[Panel, int]:
    """Serve the panels that limit themselves, then the rest evenly, from the smallest up."""
    granted = dict.fromkeys(drawn, 0)
    served = list(drawn)[: rows // (frame_rows + 1)]
    rows -= frame_rows * len(served)
    served.sort(key=lambda panel: (panel.share >= 1, len(drawn[panel])))
    for done, panel in enumerate(served):
        waiting = len(served) - done
        most = rows - (waiting - 1) if panel.share < 1 else rows // waiting
        granted[panel] = min(len(drawn[panel]), most)
        rows -= granted[panel]
    return granted


class TopRows(PanelHost):
    """Unframed lines above the map. It takes no room while there are none."""

    DEFAULT_CSS = "TopRows { height: 0; }"

    def __init__(self, model: Model, panels: Sequence[Panel]) -> None:
        super().__init__(model, panels, "top")
        self.lines: list[Line] = []

    def arrange_in(self, width: int, height: int) -> None:
        """Draw the panels, and take as many rows as they need, up to `height`."""
        self.lines, self.showing = [], []
        for panel, lines in self._drawn(width, height).items():
            self.showing.append(Placed(panel, Region(0, len(self.lines), width, len(lines))))
            self.lines += lines
        del self.lines[height:]
        self.resize_to(height=len(self.lines))

    def draw(self, width: int, height: int) -> list[Line]:
        return self.lines


class Overlay(PanelHost):
    """A box over the map, as large as the lines of the first panel that has any."""

    DEFAULT_CSS = "Overlay { layer: overlay; position: absolute; width: 0; height: 0; }"

    def __init__(self, model: Model, panels: Sequence[Panel]) -> None:
        super().__init__(model, panels, "overlay")
        self._lines: Sequence[Line] = ()

    def arrange_in(self, room: Region, over: Region) -> None:
        """Draw the panel within `room`, centred on `over` as far as it fits."""
        self._lines, self.showing = (), []
        for panel in self.panels:
            if panel.wanted() and (lines := panel.draw(room.width - 4, room.height - 2)):
                labels = ([(f"{panel.title}  ", "")], [(f"{panel.note}  ", "")])
                width = min(max(map(width_of, (*lines, *labels))) + 4, room.width)
                height = min(len(lines) + 2, room.height)
                self._lines = boxed(lines, width, height, panel.title, panel.note, "primary")
                self.showing = [Placed(panel, Region(2, 1, width - 4, height - 2))]
                x, y = over.x + (over.width - width) // 2, over.y + (over.height - height) // 3
                self.styles.offset = Region(x, y, width, height).translate_inside(room).offset
                self.resize_to(width, height)
                return
        self.resize_to(0, 0)

    def draw(self, width: int, height: int) -> Sequence[Line]:
        return self._lines
