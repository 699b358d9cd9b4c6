"""The map, which follows an actor and reports where the mouse is."""

from __future__ import annotations

from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.strip import Strip

from drypull_core.azerothcore.tables.positions import position_of
from drypull_core.space.geometry import Point
from drypull_tui.animations import pushes
from drypull_tui.render.canvas import painted
from drypull_tui.render.lines import Span, rule
from drypull_tui.render.map_renderer import (
    Window,
    centre_showing_both,
    fitting_zoom,
    row_spans,
    window_around,
)
from drypull_tui.render.palette import Palette
from drypull_tui.state.model import Model
from drypull_tui.widgets.pane import Pane

_TERRAIN_WORDS = {"#": "wall", "~": "no footing", "s": "safezone"}
_RIGHT_BUTTON = 3


class MapView(Pane):
    """A framed window on the map."""

    DEFAULT_CSS = "MapView { width: 1fr; height: 100%; }"

    @dataclass
    class Clicked(Message):
        """A field was clicked."""

        at: Point
        secondary: bool

    def __init__(self, model: Model, label: str = "") -> None:
        super().__init__(model)
        self.label = label
        self.window: Window = (0, 0, 0, 0)
        self.zoom = 1
        self.chosen_zoom: int | None = None
        """What the user asked for. Without it, the map is as large as fits."""
        self._looking: tuple[object, Point] | None = None
        """Where the user has panned to, which holds until the followed actor moves."""
        self._strip_of: dict[tuple[Span, ...], Strip] = {}
        self._palette: Palette | None = None

    def pan(self, dx: int, dy: int) -> None:
        """Look somewhere else."""
        x1, y1, x2, y2 = self.window
        self._looking = self._followed(), ((x1 + x2 + 1) // 2 + dx, (y1 + y2 + 1) // 2 + dy)
        self.model.changed()

    def draw(self, width: int, height: int) -> list[tuple[Span, ...]]:
        model = self.model
        if width < 6 or height < 3:
            return [((" " * width, ""),)] * height
        grid, columns, rows = model.grid(), width - 2, height - 2
        zoom = self.zoom = min(
            self.chosen_zoom or fitting_zoom(grid, columns, rows), columns // 2, rows
        )
        size = columns // (2 * zoom), rows // zoom
        self.window = window_around(grid, self._centre(size), *size)
        canvas = painted(model, self.window, zoom)
        edge = " " * (columns % (2 * zoom)) + "│"
        title = " · ".join(filter(None, (self.label, model.map_name(model.map))))
        return [
            tuple(rule(width, title, self._readout(), "╭╮")),
            *(_framed(row_spans(canvas, row), edge) for row in canvas.rows),
            *[((f"│{' ' * columns}│", "faint"),)] * (rows % zoom),
            tuple(rule(width, canvas.legend, ends="╰╯")),
        ]

    def paint(self, width: int, height: int) -> list[Strip]:
        """Skip measuring the rows, which are exact, and keep the strip of any that only moved."""
        palette = self.palette
        known = self._strip_of if self._palette is palette else {}
        top, *rows, bottom = self.draw(width, max(height, 2))
        strips = [known.get(row) or palette.exact_strip(row, width) for row in rows]
        self._strip_of, self._palette = dict(zip(rows, strips, strict=True)), palette
        return [palette.strip(top, width), *strips, palette.strip(bottom, width)][:height]

    def _followed(self) -> tuple[str, Point] | None:
        focus = self.model.focus
        return (focus.key, focus.at) if focus else None

    def _centre(self, size: Point) -> Point:
        followed = self._followed()
        if self._looking is not None and self._looking[0] == followed:
            return self._looking[1]
        self._looking = None
        if followed is None:
            return 0, 0
        at, target = pushes.slides(self.model).get(*followed), self.model.targeted
        if self.model.content.azerothcore and target and target.map == self.model.map:
            # A stage for SQL is far larger than the window, and the creature is what is watched.
            return centre_showing_both(at, target.at, size)
        return at

    def _readout(self) -> str:
        """Return the field under the mouse and what is on it, or else where the player stands."""
        model, grid = self.model, self.model.grid()
        at, actor = model.cursor, model.actor
        if at is None or not grid.inside(at):
            return self._place(actor.at) if actor else ""
        names = [each.name for each in model.here() if each.at == at]
        for key, gate in model.content.gates.items():
            x1, y1, x2, y2 = gate.area
            if gate.map == model.map and x1 <= at[0] <= x2 and y1 <= at[1] <= y2:
                names.append(gate.name + (" (closed)" if model.gate_closed(key) else ""))
        what = names[0][:20] if names else _TERRAIN_WORDS.get(grid.rows[at[1]][at[0]], "")
        more = f" +{len(names) - 1}" if len(names) > 1 else ""
        away = grid.yards_between(actor.at, at) if actor and actor.at != at else ""
        return " · ".join(filter(None, (what + more, away, self._place(at))))

    def _place(self, at: Point) -> str:
        """Return a field, after the server's position for it where the map has one."""
        spec = self.model.content.maps.get(self.model.map)
        if spec is None or spec.world_origin is None:
            return f"{at[0]},{at[1]}"
        world_x, world_y = position_of(spec, at)
        return f"X {world_x:.0f} Y {world_y:.0f} · {at[0]},{at[1]}"

    def _field_under(self, event: events.MouseEvent) -> Point | None:
        x1, y1, x2, y2 = self.window
        x, y = x1 + (event.x - 1) // (2 * self.zoom), y1 + (event.y - 1) // self.zoom
        shown = x1 <= x <= x2 and y1 <= y <= y2 and self.model.grid().inside((x, y))
        return (x, y) if shown else None

    def _point_at(self, at: Point | None) -> None:
        if at != self.model.cursor and not (at is None and self.model.aiming):
            self.model.cursor = at
            self.model.changed()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._point_at(self._field_under(event))

    def on_leave(self) -> None:
        self._point_at(None)

    def on_click(self, event: events.Click) -> None:
        if (at := self._field_under(event)) is not None:
            self.post_message(self.Clicked(at, event.button == _RIGHT_BUTTON))

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.pan(*((-2, 0) if event.shift else (0, -2)))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.pan(*((2, 0) if event.shift else (0, 2)))


def _framed(row: tuple[Span, ...], edge: str) -> tuple[Span, ...]:
    line = list(row)
    line[:1] = [("│" + row[0][0], "faint")] if row[0][1] == "faint" else [("│", "faint"), row[0]]
    last = line[-1]
    line[-1:] = [(last[0] + edge, "faint")] if last[1] == "faint" else [last, (edge, "faint")]
    return tuple(line)
