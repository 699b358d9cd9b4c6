"""One frame of the map as spans: terrain in long runs, with the canvas laid over it."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from drypull_core.space.geometry import Point
from drypull_core.space.grid import Grid
from drypull_tui.render.canvas import Canvas
from drypull_tui.render.lines import Span

Window = tuple[int, int, int, int]
MAX_ZOOM = 3

# Walls, floor and the frame share one ink, so that most rows are a single run.
_INKS = {"~": "frost/55", "s": "good/55 on good/8"}
_PLAIN_INK = "faint"
_LOOKS = {".": "· ", "#": "██", "~": "≈ ", "s": "+ ", " ": "  "}
_RUN = re.compile(r"[^≈+]+|(?:≈ )+|(?:\+ )+")
_INK_OF_LOOK = {_LOOKS[cell][0]: ink for cell, ink in _INKS.items()}


def fitting_zoom(grid: Grid, columns: int, rows: int) -> int:
    """Return the largest zoom at which the whole map fits in that much text, or else 1."""
    return max(min(columns // (2 * grid.width), rows // grid.height, MAX_ZOOM), 1)


def window_around(grid: Grid, centre: Point, columns: int, rows: int) -> Window:
    """Return the fields in view: centred, but stopping at the map's edges."""

    def start(middle: int, size: int, whole: int) -> int:
        if whole <= size:
            return -((size - whole) // 2)
        return min(max(middle - size // 2, 0), whole - size)

    x, y = start(centre[0], columns, grid.width), start(centre[1], rows, grid.height)
    return x, y, x + columns - 1, y + rows - 1


def centre_showing_both(followed: Point, other: Point, size: Point) -> Point:
    """Return the centre nearest to `followed` that shows `other` too, as far as both can be."""

    def along(axis: int) -> int:
        reach = max((size[axis] - 1) // 2 - 1, 0)
        wanted = min(max(followed[axis], other[axis] - reach), other[axis] + reach)
        return min(max(wanted, followed[axis] - reach), followed[axis] + reach)

    return along(0), along(1)


def row_spans(canvas: Canvas, row: int) -> tuple[Span, ...]:
    """Return one of the canvas's rows."""
    (x1, _, x2, _), zoom = canvas.window, canvas.zoom
    y, dotted = row // zoom, row % zoom == zoom // 2
    fields = canvas.grid.rows[y] if 0 <= y < canvas.grid.height else ""
    terrain = _terrain(fields, x1, x2, zoom, dotted)
    cells, tints = canvas.cells.get(row), canvas.tints.get(y)
    if not (cells or tints):
        return terrain
    first, looks = canvas.columns.start, _looks(zoom, dotted)
    over = {column - first: cell for column, cell in (cells or {}).items()}
    for x, colour in (tints or {}).items():
        cell = fields[x] if 0 <= x < len(fields) else " "
        for column, look in enumerate(looks[cell], 2 * zoom * (x - x1)):
            text, ink = over.get(column) or (look, _INKS.get(cell, _PLAIN_INK))
            over[column] = (text, ink if "on " in ink and look != text else f"{ink} on {colour}")
    return _overlaid(terrain, over)


@cache
def _looks(zoom: int, dotted: bool) -> dict[str, str]:
    """Return one row of each kind of field. Floor has a single dot, where a glyph would start."""
    looks = {cell: look * zoom for cell, look in _LOOKS.items()}
    return looks | {".": _LOOKS["." if dotted else " "].center(2 * zoom)}


@lru_cache(maxsize=1024)
def _whole_row(fields: str, zoom: int, dotted: bool) -> str:
    return "".join(map(_looks(zoom, dotted).__getitem__, fields))


@lru_cache(maxsize=2048)
def _terrain(fields: str, x1: int, x2: int, zoom: int, dotted: bool) -> tuple[Span, ...]:
    start, end = 2 * zoom * x1, 2 * zoom * (x2 + 1)
    text = " " * -start + _whole_row(fields, zoom, dotted)[max(start, 0) : end]
    text = text[: end - start].ljust(end - start)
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
