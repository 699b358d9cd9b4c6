"""The places that hold panels: the side, the top, the band under the map, and the overlay."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from textual import events
from textual.geometry import Region

from drypull_tui.render.lines import Line, boxed, rule, width_of
from drypull_tui.render.panel import Panel
from drypull_tui.state.model import Model
from drypull_tui.widgets.pane import Pane

_BOXED_FROM_COLUMNS = 32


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


class Sidebar(PanelHost):
    """Stacks the side panels, and shares the rows out when they are short."""

    DEFAULT_CSS = "Sidebar { width: 26; height: 100%; }"

    def __init__(self, model: Model, panels: Sequence[Panel]) -> None:
        super().__init__(model, panels, "side")
        self.boxed_from_rows = 22
        """The height from which there is room for whole frames."""
        self._granted: dict[Panel, int] = {}

    def draw(self, width: int, height: int) -> list[Line]:
        roomy = width >= _BOXED_FROM_COLUMNS and height >= self.boxed_from_rows
        margin, frame_rows = (2, 2) if roomy else (0, 1)
        inner = width - 2 * margin
        column: list[Line] = []
        self.showing = []
        for panel, lines in self._fitted(inner, height, frame_rows):
            self.showing.append(Placed(panel, Region(margin, len(column) + 1, inner, len(lines))))
            if roomy:
                column += boxed(lines, width, len(lines) + 2, panel.title, panel.note)
            else:
                column += [rule(width, panel.title, panel.note), *lines]
        return column

    def _fitted(
        self, width: int, height: int, frame_rows: int
    ) -> Iterator[tuple[Panel, Sequence[Line]]]:
        """Yield each panel that shows, with its lines.

        Room seldom changes, so one that was squeezed is first offered what it got the last time.
        """
        drawn, wanted = {}, {}
        for panel in self.panels:
            most = max(int((height - frame_rows) * panel.share), 1)
            rows = min(self._granted.get(panel) or most, most)
            if panel.wanted() and (lines := panel.draw(width, rows)[:rows]):
                drawn[panel] = rows, lines
                wanted[panel] = most if len(lines) == rows else len(lines)
        granted = _share_out(wanted, height, frame_rows)
        self._granted = {panel: rows for panel, rows in granted.items() if rows < wanted[panel]}
        for panel, (offered, lines) in drawn.items():
            rows = granted[panel]
            if rows not in (offered, len(lines)):
                lines = panel.draw(width, rows)[:rows] if rows else ()
            if lines:
                yield panel, lines


def _share_out(wanted: dict[Panel, int], rows: int, frame_rows: int) -> dict[Panel, int]:
    """Serve the panels that limit themselves, then the rest evenly, from the smallest up."""
    granted = dict.fromkeys(wanted, 0)
    served = list(wanted)[: rows // (frame_rows + 1)]
    rows -= frame_rows * len(served)
    served.sort(key=lambda panel: (panel.share >= 1, wanted[panel]))
    for done, panel in enumerate(served):
        waiting = len(served) - done
        most = rows - (waiting - 1) if panel.share < 1 else rows // waiting
        granted[panel] = min(wanted[panel], most)
        rows -= granted[panel]
    return granted


class Rows(PanelHost):
    """Lines across the screen, above the map or below it. It takes no room while there are none."""

    DEFAULT_CSS = "Rows { height: 0; }"

    def __init__(self, model: Model, panels: Sequence[Panel], place: str) -> None:
        super().__init__(model, panels, place)
        self.lines: list[Line] = []

    def arrange_in(self, width: int, height: int) -> None:
        """Draw the panels, and take as many rows as they need, up to `height`."""
        self.lines, self.showing = [], []
        for panel in self.panels:
            if panel.wanted() and (lines := panel.draw(width, height)):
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
