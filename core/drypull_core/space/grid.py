"""A map's fields, and its yards as squared field distances."""

from __future__ import annotations

import math
import re
from collections.abc import Container, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from drypull_core.space.geometry import Point, Rectangle, distance2
from drypull_core.space.jumps import Jumps
from drypull_core.support import limits

FLOOR, WALL, WATER, SAFEZONE = b".#~s"
LEGEND = ".#~s"
TERRAIN = {"floor": ".", "wall": "#", "water": "~", "safezone": "s"}

_WALKABLE = bytes(cell in (FLOOR, SAFEZONE) for cell in range(256))
BEYOND_ANY_MAP2 = 2 * limits.MAP_SIDE_FIELDS**2
_APPROACH_FIELDS = 3
_RUN = re.compile(b"\x01+")


class Grid:
    """Fields in one flat array, inside a border of wall so that no search checks bounds."""

    def __init__(
        self, rows: str, yards_per_field: Decimal = Decimal(1), occupied: Container[Point] = ()
    ) -> None:
        self.occupied = occupied
        """The fields on which someone stands, where that is known."""
        self.rows = rows.split()
        self.width, self.height = len(self.rows[0]), len(self.rows)
        self.yards_per_field = yards_per_field
        self.stride = self.width + 2
        border = "#" * self.stride
        self.cells = f"{border}#{'##'.join(self.rows)}#{border}".encode("ascii")
        self.open = self.cells.translate(_WALKABLE)
        self.has_safezones = SAFEZONE in self.cells
        self.sight_lines: dict[tuple[Point, Point], bool] = {}
        """What `in_sight` has lately worked out."""
        self._limits: dict[bool, dict[Decimal, int]] = {True: {}, False: {}}

    def __getstate__(self) -> dict[str, object]:
        kept = {name: value for name, value in vars(self).items() if name != "jumps"}
        return kept | {"sight_lines": {}}

    def index(self, at: Point) -> int:
        """Return a field's place in `cells`."""
        return (at[1] + 1) * self.stride + at[0] + 1

    def inside(self, at: Point) -> bool:
        """Tell whether the field is on the map."""
        return 0 <= at[0] < self.width and 0 <= at[1] < self.height

    def walkable(self, at: Point) -> bool:
        """Tell whether an actor may stand on the field."""
        x, y = at
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.open[(y + 1) * self.stride + x + 1] == 1
        return False

    def safe(self, at: Point) -> bool:
        """Tell whether a field that is on the map is a safezone."""
        return self.cells[(at[1] + 1) * self.stride + at[0] + 1] == SAFEZONE

    def can_step(self, at: Point, direction: Point) -> bool:
        """Tell whether one step is free. A diagonal one cuts no corner."""
        here, down = (at[1] + 1) * self.stride + at[0] + 1, direction[1] * self.stride
        free = self.open
        return bool(
            free[here + down + direction[0]] and free[here + down] and free[here + direction[0]]
        )

    def limit2(self, yards: Decimal, inclusive: bool = True) -> int:
        """Return the greatest squared field distance that lies within `yards`."""
        limit = self._limits[inclusive].get(yards)
        if limit is None:
            limit = self._limits[inclusive][yards] = limit2(yards, self.yards_per_field, inclusive)
        return limit

    def yards_between(self, a: Point, b: Point) -> str:
        """Return a distance for people to read, such as `12.2 yd`."""
        yards = math.sqrt(distance2(a, b)) * float(self.yards_per_field)
        return f"{yards:.1f}".removesuffix(".0") + " yd"

    def nearest_free(self, at: Point, taken: Container[Point] = ()) -> Point | None:
        """Return the closest walkable field outside `taken`; ties go up, then left."""
        x, y = at = min(max(at[0], 0), self.width - 1), min(max(at[1], 0), self.height - 1)
        best: tuple[int, int, int] | None = None
        for away in range(self.height):
            if best is not None and away * away > best[0]:
                break
            for row in (each for each in (y - away, y + away) if 0 <= each < self.height):
                for column in self._free_either_side(x, row, taken):
                    found = (distance2(at, (column, row)), row, column)
                    best = found if best is None else min(best, found)
        return None if best is None else (best[2], best[1])

    def _free_either_side(self, x: int, y: int, taken: Container[Point]) -> Iterator[int]:
        row = self.open[self.index((0, y)) : self.index((self.width, y))]
        left, right = row.rfind(1, 0, x + 1), row.find(1, x)
        while left >= 0 and (left, y) in taken:
            left = row.rfind(1, 0, left)
        while right >= 0 and (right, y) in taken:
            right = row.find(1, right + 1)
        return (each for each in (left, right) if each >= 0)

    def fields_in(self, area: Rectangle) -> list[Point]:
        """Return the fields of a rectangle that are on the map, a row at a time."""
        x1, y1, x2, y2 = area
        columns = range(max(x1, 0), min(x2 + 1, self.width))
        return [(x, y) for y in range(max(y1, 0), min(y2 + 1, self.height)) for x in columns]

    def approach(self, start: Point, goal: Point) -> Point:
        """Return `goal`, or if that is blocked the field nearest to it that `start` can reach."""
        if self.walkable(goal):
            return goal
        (x, y), reach = goal, _APPROACH_FIELDS
        near = self.fields_in((x - reach, y - reach, x + reach, y + reach))
        reachable = (at for at in near if self.connected(start, at))
        return min(
            reachable, key=lambda at: (distance2(at, goal), distance2(at, start)), default=goal
        )

    def run_starts(self, x1: int, y1: int, x2: int, y2: int) -> Iterator[Point]:
        """Yield the first field of each row's stretches of floor, within a rectangle."""
        x1, x2 = max(x1, 0), min(x2, self.width - 1)
        for y in range(max(y1, 0), min(y2 + 1, self.height)) if x1 <= x2 else ():
            start = self.index((0, y))
            for found in _RUN.finditer(self.open, start + x1, start + x2 + 1):
                yield found.start() - start, y

    def connected(self, a: Point, b: Point) -> bool:
        """Tell at once whether some walk joins two fields."""
        if not (self.walkable(a) and self.walkable(b)):
            return False
        return self.region(a) == self.region(b)

    def region(self, at: Point) -> int:
        """Return a number that a walkable field shares with all those that it is connected to."""
        runs, roots = self._regions
        here = self.index(at)
        return roots[runs[self.open.rfind(0, 0, here) + 1]]

    @cached_property
    def jumps(self) -> Jumps:
        """The tables that a search for a path scans."""
        return Jumps(self.open, self.stride)

    @cached_property
    def _regions(self) -> tuple[dict[int, int], list[int]]:
        """Join each row's runs of floor to those that they touch in the row above.

        No corner is cut, so fields that touch only diagonally are not connected.
        """
        spans = [found.span() for found in _RUN.finditer(self.open)]
        parent = list(range(len(spans)))

        def root(run: int) -> int:
            while parent[run] != run:
                parent[run] = parent[parent[run]]
                run = parent[run]
            return run

        above = 0
        for run, (start, end) in enumerate(spans):
            while spans[above][1] <= start - self.stride:
                above += 1
            touching = above
            while spans[touching][0] < end - self.stride:
                parent[root(touching)] = root(run)
                touching += 1
        runs = {start: run for run, (start, _) in enumerate(spans)}
        return runs, [root(run) for run in range(len(spans))]


def limit2(yards: Decimal, yards_per_field: Decimal, inclusive: bool = True) -> int:
    """Return the greatest squared field distance that lies within `yards`, at some scale."""
    exact = (Fraction(yards) / Fraction(yards_per_field)) ** 2
    return min(math.floor(exact) if inclusive else math.ceil(exact) - 1, BEYOND_ANY_MAP2)


def repainted(rows: str, area: Rectangle, terrain: str) -> str:
    """Return a map's rows with a rectangle turned into one of `TERRAIN`."""
    x1, y1, x2, y2 = area
    lines = rows.split()
    for y, line in enumerate(lines[y1 : y2 + 1], y1):
        lines[y] = line[:x1] + TERRAIN.get(terrain, ".") * len(line[x1 : x2 + 1]) + line[x2 + 1 :]
    return "\n".join(lines)
