"""Discs and squares of fields, cut to what is on screen."""

from __future__ import annotations

from collections.abc import Iterator
from math import isqrt

from drypull_core.space.geometry import Point
from drypull_tui.render.canvas import Canvas


def ground_within(
    canvas: Canvas, centre: Point, reach2: int, square: bool = False
) -> Iterator[tuple[Point, bool]]:
    """Yield each field but walls within a squared distance, and whether it is on the rim."""
    if reach2 < 0:
        return
    (cx, cy), (x1, y1, x2, y2), grid, reach = centre, canvas.window, canvas.grid, isqrt(reach2)

    def half_width(dy: int) -> int:
        return -1 if dy > reach else reach if square else isqrt(reach2 - dy * dy)

    for y in range(max(cy - reach, y1, 0), min(cy + reach, y2, grid.height - 1) + 1):
        half, row = half_width(abs(y - cy)), grid.rows[y]
        inner = min(half - 1, half_width(abs(y - cy) + 1))
        for x in range(max(cx - half, x1, 0), min(cx + half, x2, grid.width - 1) + 1):
            if row[x] != "#":
                yield (x, y), abs(x - cx) > inner
