"""A continent, sketched around the places on it, with a pin on one of them."""

from __future__ import annotations

import heapq
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from drypull_core.space.geometry import Point, distance2
from drypull_tui.render.lines import Span

_LAND = "good/22"
# With no colour, the shade keeps the land lighter than the pin.
_GROUNDS = ((" ", ""), ("▀", _LAND), ("▄", _LAND), ("░", f"{_LAND} on {_LAND}"))
_COAST_SHARE = 0.075
"""How far the land reaches from a place, as a share of the continent's length."""
_NEIGHBOURS = 3


class _Sketch(NamedTuple):
    """Land in dots, two to a row so that they are square."""

    land: frozenset[Point]
    corner: tuple[float, float]
    scale: float

    def dot(self, place: Point) -> Point:
        x, y = ((place[axis] - self.corner[axis]) * self.scale for axis in (0, 1))
        return int(x), int(y)

    def cell(self, place: Point) -> Point:
        x, y = self.dot(place)
        return x, y // 2


@lru_cache(maxsize=64)
def chart(
    landmarks: tuple[Point, ...],
    pins: tuple[Point | None, ...],
    pinned: Point | None,
    width: int,
    height: int,
    you: Point | None = None,
) -> list[list[Span]]:
    """Return rows of land: `·` is a landmark, `•` a pin, `◉` the pinned one, and `@` you."""
    listed = tuple(pin for pin in pins if pin is not None)
    sketch = _sketch((*landmarks, *listed, *filter(None, [you])), width, height)
    rows = [[_ground(sketch, x, y) for x in range(width)] for y in range(height)]
    marks = [(landmarks, "·", "muted"), (listed, "•", "bold")]
    for places, mark, ink in marks:
        for x, y in map(sketch.cell, places):
            rows[y][x] = mark, f"{ink} on {_LAND}"
    if pinned is not None:
        x, y = sketch.cell(pinned)
        for column, mark in enumerate("(◉)", x - 1):
            if 0 <= column < width:
                rows[y][column] = mark, "bold reverse accent"
    if you is not None:
        x, y = sketch.cell(you)
        label = "@ you" if x + len("@ you") <= width else "@"
        for column, mark in enumerate(label, x):
            # The word gives way to a pin, and the mark to nothing.
            if column == x or rows[y][column][0] not in "•(◉)":
                ink = "bold reverse party" if column == x else f"party on {_LAND}"
                rows[y][column] = mark, ink
    rows[0][-2:] = ("N", "muted"), ("↑", "muted")
    return rows


def _ground(sketch: _Sketch, x: int, y: int) -> Span:
    halves = ((x, 2 * y) in sketch.land) + 2 * ((x, 2 * y + 1) in sketch.land)
    return _GROUNDS[halves]


@lru_cache(maxsize=8)
def _sketch(places: tuple[Point, ...], width: int, height: int) -> _Sketch:
    xs, ys = [x for x, _ in places] or [0], [y for _, y in places] or [0]
    span_x, span_y = max(xs) - min(xs), max(ys) - min(ys)
    coast = max(span_x, span_y, 1) * _COAST_SHARE
    scale = min(width / (span_x + 2 * coast), 2 * height / (span_y + 2 * coast))
    left = (min(xs) + max(xs) - width / scale) / 2
    top = (min(ys) + max(ys) - 2 * height / scale) / 2
    blank = _Sketch(frozenset(), (left, top), scale)
    reach = min(coast * scale, height / 2)
    dots = sorted(set(map(blank.dot, places)))
    land = {each for centre in set(_trails(dots, 5 * reach)) for each in _disc(centre, reach + 0.3)}
    return blank._replace(land=frozenset(land))


def _trails(dots: Sequence[Point], longest: float) -> Iterator[Point]:
    """Yield each dot, and those on the way to its near neighbours."""
    for start in dots:
        for end in heapq.nsmallest(_NEIGHBOURS + 1, dots, key=partial(distance2, start)):
            if (length := math.dist(start, end)) <= longest:
                steps = max(round(length), 1)
                for step in range(steps):
                    x, y = (a + (b - a) * step / steps for a, b in zip(start, end, strict=True))
                    yield round(x), round(y)


def _disc(centre: Point, radius: float) -> Iterator[Point]:
    offsets = range(-int(radius), int(radius) + 1)
    for dx in offsets:
        yield from (
            (centre[0] + dx, centre[1] + dy) for dy in offsets if math.hypot(dx, dy) <= radius
        )
