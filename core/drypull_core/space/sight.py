"""Line of sight."""

from __future__ import annotations

from drypull_core.space.geometry import Point
from drypull_core.space.grid import WALL, Grid


def in_sight(grid: Grid, a: Point, b: Point) -> bool:
    """Tell whether two fields' centres see each other. The answer is the same both ways.

    A wall blocks when the line crosses its interior, or passes exactly between two walls that
    touch at a corner. Grazing a single wall's corner does not block, and neither does a wall
    on which the one looked at stands.
    """
    dx, dy = b[0] - a[0], b[1] - a[1]
    if dx * dx + dy * dy <= 1:
        return grid.cells[grid.index(b)] != WALL or b in grid.occupied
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
            return here == end and b in grid.occupied
    return True
