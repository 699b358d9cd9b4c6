"""One frame of the map as spans: terrain in long runs, with the canvas laid over it."""

from __future__ import annotations

import re
from functools import lru_cache

from drypull_core.space.geometry import Point
from drypull_core.space.grid import Grid
from drypull_tui.canvas import Canvas
from drypull_tui.lines import Span

Window = tuple[int, int, int, int]

# Walls, floor and the frame share one ink, so that most rows are a single run.
_INKS = {"~": "frost/55", "s": "good/55 on good/8"}
_PLAIN_INK = "faint"
_LOOKS = {".": "· ", "#": "██", "~": "≈ ", "s": "+ "}
_RUN = re.compile(r"[^≈+]+|(?:≈ )+|(?:\+ )+")
_INK_OF_LOOK = {_LOOKS[cell][0]: ink for cell, ink in _INKS.items()}


def window_around(grid: Grid, centre: Point, columns: int, rows: int) -> Window:
    """Return the fields in view: centred, but stopping at the map's edges."""

    def start(middle: int, size: int, whole: int) -> int:
        if whole <= size:
            return -((size - whole) // 2)
        return min(max(middle - size // 2, 0), whole - size)

    x, y = start(centre[0], columns, grid.width), start(centre[1], rows, grid.height)
    return x, y, x + columns - 1, y + rows - 1


def row_spans(canvas: Canvas, y: int) -> tuple[Span, ...]:
    """Return one row of the window."""
    x1, _, x2, _ = canvas.window
    fields = canvas.grid.rows[y] if 0 <= y < canvas.grid.height else ""
    terrain = _terrain(fields, x1, x2)
    cells, tints = canvas.cells.get(y), canvas.tints.get(y)
    if not (cells or tints):
        return terrain
    over = {column - 2 * x1: cell for column, cell in (cells or {}).items()}
    for x, colour in (tints or {}).items():
        cell = fields[x] if 0 <= x < len(fields) else " "
        for half, look in enumerate(_LOOKS.get(cell, "  ")):
            column = 2 * (x - x1) + half
            text, ink = over.get(column) or (look, _INKS.get(cell, _PLAIN_INK))
            over[column] = (text, ink if "on " in ink and look != text else f"{ink} on {colour}")
    return _overlaid(terrain, over)


@lru_cache(maxsize=1024)
def _looks(fields: str) -> str:
    return "".join(map(_LOOKS.__getitem__, fields))


@lru_cache(maxsize=2048)
def _terrain(fields: str, x1: int, x2: int) -> tuple[Span, ...]:
    width = 2 * (x2 - x1 + 1)
    text = ("  " * -x1 + _looks(fields)[2 * max(x1, 0) : 2 * x2 + 2])[:width].ljust(width)
    if "≈" not in text and "+" not in text:
        return ((text, _PLAIN_INK),)
    return tuple((run, _INK_OF_LOOK.get(run[0], _PLAIN_INK)) for run in _RUN.findall(text))


def _overlaid(terrain: tuple[Span, ...], over: dict[int, Span]) -> tuple[Span, ...]:
    """Replace single columns of the terrain, and merge neighbours that have the same ink."""
    merged: list[Span] = []

    def add(text: str, ink: str) -> None:
        if merged and merged[-1][1] == ink:
            merged[-1] = (merged[-1][0] + text, ink)
        elif text:
            merged.append((text, ink))

    columns, start = sorted(over, reverse=True), 0
    for run, ink in terrain:
        done = 0
        while columns and (offset := columns[-1] - start) < len(run):
            if offset > done:
                add(run[done:offset], ink)
            add(*over[columns.pop()])
            done = offset + 1
        add(run[done:], ink)
        start += len(run)
    return tuple(merged)
