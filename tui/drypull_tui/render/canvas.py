"""What is drawn over the terrain in one frame, and the animations that draw it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cached_property, lru_cache
from itertools import pairwise

from rich.cells import get_character_cell_size

from drypull_core.space.geometry import Point
from drypull_tui.render.discovery import import_all
from drypull_tui.render.lines import Span, measured
from drypull_tui.state.model import Model

STROKES = ("╌┆╭╮╰╯", "─│╭╮╰╯", "━┃┏┓┗┛")
"""Along, down and the four corners, from the faintest weight to the heaviest."""
_KIND_OF_SIDES = {"lr": 0, "du": 1, "dr": 2, "dl": 3, "ru": 4, "lu": 5}
_SIDES = {(-1, 0): "l", (1, 0): "r", (0, -1): "u", (0, 1): "d"}


class Layer(IntEnum):
    """Later layers cover earlier ones."""

    GROUND = 1
    EFFECTS = 2
    ACTORS = 3
    OVER = 4
    NUMBERS = 5


class Canvas:
    """The visible part of one map. What is off screen is dropped.

    A field is `zoom` rows by twice as many columns. Its glyph is the two columns in its middle,
    from which `dx` and `dy` count columns and rows.
    """

    def __init__(self, model: Model, window: tuple[int, int, int, int], zoom: int = 1) -> None:
        self.map, self.grid, self.zoom = model.map, model.grid(), zoom
        self.window = window
        """The first and last visible fields: x1, y1, x2, y2."""
        self.cells: dict[int, dict[int, Span]] = defaultdict(dict)
        """By row, then column. The second column of a wide character holds no text."""
        self.tints: dict[int, dict[int, str]] = defaultdict(dict)
        """By field: y, then x."""
        self.places = {actor.key: actor.at for actor in model.here()}
        """The field at which each actor on this map is drawn."""
        self.legend: list[Span] = []
        """Words for the frame's lower edge."""
        self.layer = Layer.GROUND
        x1, y1, x2, y2 = window
        self.columns = range(2 * zoom * x1, 2 * zoom * (x2 + 1))
        self.rows = range(zoom * y1, zoom * (y2 + 1))
        self._has_wide = False
        self._in_use: dict[int, set[int]] = defaultdict(set)

    def shows(self, at: Point) -> bool:
        """Tell whether a field is on screen."""
        x1, y1, x2, y2 = self.window
        return x1 <= at[0] <= x2 and y1 <= at[1] <= y2

    def fields(self) -> Iterator[Point]:
        """Yield every field on screen."""
        x1, y1, x2, y2 = self.window
        return ((x, y) for y in range(y1, y2 + 1) for x in range(x1, x2 + 1))

    def where(self, actor: str | None) -> Point | None:
        """Return the field at which an actor is drawn, or None when it is not on this map."""
        return self.places.get(actor or "")

    def move(self, actor: str, at: Point) -> None:
        """Draw an actor somewhere other than where the View has it."""
        if actor in self.places:
            self.places[actor] = at
            vars(self).pop("_taken", None)

    def free(self, at: Point) -> bool:
        """Tell whether no actor is drawn on a field."""
        return at not in self._taken

    @cached_property
    def _taken(self) -> set[Point]:
        return set(self.places.values())

    def clear(self, at: Point, width: int, dx: int = 0, dy: int = 0) -> bool:
        """Tell whether text that wide would be on screen there, and cover only the ground."""
        start, y = self._cell(at, dx, dy)
        if not (y in self.rows and self.columns.start <= start <= self.columns.stop - width):
            return False
        return self._in_use[y].isdisjoint(range(start, start + width))

    def label(self, at: Point, text: str, ink: str, dx: int = 0, dy: int = 0) -> None:
        """Write ASCII without making a hole in a wall, and keep its two ends from being `clear`."""
        start, row = self._cell(at, dx, dy)
        for column, character in enumerate(text, start):
            x, y = column // (2 * self.zoom), row // self.zoom
            on_wall = self.grid.inside((x, y)) and self.grid.rows[y][x] == "#"
            self.write(column, row, character, f"{ink} on faint" if on_wall else ink)
        self._in_use[row].update((start - 1, start + measured(text)[1]))

    def restyle(self, at: Point, ink: str) -> None:
        """Change the ink of whatever has been put on a field's glyph."""
        start, y = self._cell(at)
        row = self.cells.get(y, {})
        for column in (start, start + 1):
            if column in row:
                row[column] = (row[column][0], ink)

    def put(self, at: Point, text: str, ink: str = "", dx: int = 0, dy: int = 0) -> None:
        """Write text from a field's glyph, or from that far to the right of it and below it."""
        self.write(*self._cell(at, dx, dy), text, ink)

    def fill(self, at: Point, look: str, ink: str) -> None:
        """Cover a whole field. A `look` of two like characters is tiled, and any other centred."""
        zoom = self.zoom
        if zoom > 1:
            tile = look if look[0] == look[1] else "  "
            for row in range(zoom * at[1], zoom * (at[1] + 1)):
                self.write(2 * zoom * at[0], row, tile * zoom, ink)
        self.put(at, look, ink)

    def write(self, column: int, y: int, text: str, ink: str) -> None:
        """Write text from a column and a row, which count from the map's corner."""
        if y not in self.rows:
            return
        row, first, end = self.cells[y], self.columns.start, self.columns.stop
        if self.layer > Layer.GROUND:
            self._in_use[y].update(range(column, column + measured(text)[1]))
        for character, size in _characters(text):
            if first <= column <= end - size:
                if self._has_wide:
                    _break_wide(row, column, column + size)
                row[column] = (character, ink)
                if size == 2:
                    row[column + 1], self._has_wide = ("", ink), True
            column += size

    def _cell(self, at: Point, dx: int = 0, dy: int = 0) -> Point:
        zoom = self.zoom
        return 2 * zoom * at[0] + zoom - 1 + dx, zoom * at[1] + zoom // 2 + dy

    def tint(self, at: Point, colour: str) -> None:
        """Colour the background of a field. Without colour this shows nothing."""
        if self.shows(at):
            self.tints[at[1]][at[0]] = colour

    def line(self, a: Point, b: Point, ink: str = "", weight: int = 2, share: float = 1) -> None:
        """Join two fields, leaving both clear, up to `share` of the way. Weight is 0, 1 or 2."""
        strokes = _strokes((b[0] - a[0]) * self.zoom, (b[1] - a[1]) * self.zoom)
        for column, row, kind in strokes[: round(len(strokes) * min(share, 1))]:
            self.put(a, STROKES[weight][kind], ink, column, row)


Animation = Callable[[Model, Canvas], None]

_ANIMATIONS: list[tuple[Layer, Animation]] = []


def animation(layer: Layer) -> Callable[[Animation], Animation]:
    """Have a function of the model draw on every frame."""

    def register(draw: Animation) -> Animation:
        _ANIMATIONS.append((layer, draw))
        _ANIMATIONS.sort(key=lambda each: (each[0], each[1].__module__))
        return draw

    return register


def painted(model: Model, window: tuple[int, int, int, int], zoom: int = 1) -> Canvas:
    """Return a canvas on which every animation has drawn."""
    import_all("drypull_tui.animations")
    canvas = Canvas(model, window, zoom)
    for layer, draw in _ANIMATIONS:
        canvas.layer = layer
        draw(model, canvas)
    return canvas


@lru_cache(maxsize=4096)
def _characters(text: str) -> list[tuple[str, int]]:
    """Split text into characters with their widths. A combining mark stays with its letter."""
    found: list[tuple[str, int]] = []
    for character in measured(text)[0]:
        if size := get_character_cell_size(character):
            found.append((character, size))
        elif found:
            found[-1] = (found[-1][0] + character, found[-1][1])
    return found


def _break_wide(row: dict[int, Span], start: int, end: int) -> None:
    """Blank the other half of any wide character that lies partly in `start:end`."""
    if start in row and not row[start][0]:
        row[start - 1] = (" ", row[start][1])
    if end in row and not row[end][0]:
        row[end] = (" ", row[end][1])


@lru_cache(maxsize=1024)
def _strokes(dx: int, dy: int) -> list[tuple[int, int, int]]:
    """Return the column, row and kind of each stroke of an unbroken line from field 0, 0."""
    # A line leaves and meets the columns of the two fields that face each other.
    start, end = (1, 2 * dx) if dx > 0 else (0, 2 * dx + 1) if dx < 0 else (0, 0)
    across, down = abs(end - start), abs(dy)
    # Each step across and each step down, in the order that a straight line comes to them.
    steps = [((2 * n + 1) * down, (1 if dx > 0 else -1, 0)) for n in range(across)]
    steps += [((2 * n + 1) * across, (0, 1 if dy > 0 else -1)) for n in range(down)]
    column, row, strokes = start, 0, []
    for (_, step), (_, onward) in pairwise(sorted(steps)):
        column, row = column + step[0], row + step[1]
        sides = sorted((_SIDES[-step[0], -step[1]], _SIDES[onward]))
        if (column // 2, row) not in ((0, 0), (dx, dy)):
            strokes.append((column, row, _KIND_OF_SIDES["".join(sides)]))
    return strokes
