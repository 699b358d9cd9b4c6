"""Line of sight."""

from __future__ import annotations

from drypull_core.space.geometry import Point
from drypull_core.space.grid import WALL, Grid

_MAX_REMEMBERED = 4096


def in_sight(grid: Grid, a: Point, b: Point) -> bool:
    """Tell whether two fields' centres see each other. The answer is the same both ways.

    A wall blocks when the line crosses its interior, or passes exactly between two walls that
    touch at a corner. Grazing a single wall's corner does not block, and neither does a wall
    on which the one looked at stands.
    """
    clear = grid.sight_lines.get((a, b))
    if clear is None:
        if grid.cells[grid.index(b)] == WALL:
            return b in grid.occupied and _is_clear_between(grid, a, b)
        if len(grid.sight_lines) >= _MAX_REMEMBERED:
            grid.sight_lines.clear()
        clear = grid.sight_lines[a, b] = _is_clear_between(grid, a, b)
    return clear


def _is_clear_between(grid: Grid, a: Point, b: Point) -> bool:
    dx, dy = b[0] - a[0], b[1] - a[1]
    if dx * dx + dy * dy <= 1:
        return True
    step_x, step_y = (1 if dx > 0 else -1), (grid.stride if dy > 0 else -grid.stride)
    dx, dy = abs(dx), abs(dy)
    cells, here, end = grid.cells, grid.index(a), grid.index(b)
    # Positive when the line meets the next column's edge before the next row's.
    lead = dx - dy
    dx, dy = 2 * dx, 2 * dy
    while here != end:
        if lead > 0:
            here += step_x
            lead -= dy
        elif lead < 0:
            here += step_y
            lead += dx
        else:
            if cells[here + step_x] == WALL and cells[here + step_y] == WALL:
                return False
            here += step_x + step_y
            lead += dx - dy
        if cells[here] == WALL:
            return here == end
    return True
