"""Shortest walks: eight ways, with no corner cut."""

from __future__ import annotations

from heapq import heappop, heappush

from drypull_core.space.geometry import Point
from drypull_core.space.grid import Grid

STRAIGHT, DIAGONAL = 100, 141
"""The cost of a step."""


def find_path(grid: Grid, start: Point, goal: Point) -> list[Point] | None:
    """Return the fields after `start` up to `goal`, or None when no walk joins them."""
    if not grid.walkable(goal):
        return None
    path = _direct(grid, start, goal)
    if path is not None:
        return path
    return _search(grid, start, goal) if grid.connected(start, goal) else None


def _direct(grid: Grid, start: Point, goal: Point) -> list[Point] | None:
    """Try the diagonal and then the straight, which nothing beats when it is free."""
    (x, y), (goal_x, goal_y) = start, goal
    free, stride, here = grid.open, grid.stride, grid.index(start)
    path = []
    while x != goal_x or y != goal_y:
        dx, dy = (goal_x > x) - (goal_x < x), (goal_y > y) - (goal_y < y)
        down = dy * stride
        if not (free[here + dx + down] and free[here + dx] and free[here + down]):
            return None
        x, y, here = x + dx, y + dy, here + dx + down
        path.append((x, y))
    return path


def _search(grid: Grid, start: Point, goal: Point) -> list[Point]:
    """A* between two connected fields. Ties go to the field nearer the goal, then by index."""
    free, stride = grid.open, grid.stride
    first, last = grid.index(start), grid.index(goal)
    goal_y, goal_x = divmod(last, stride)
    moves = [(side, side, side, STRAIGHT) for side in (1, stride, -1, -stride)]
    moves += [(dx + dy, dx, dy, DIAGONAL) for dx in (1, -1) for dy in (stride, -stride)]
    extra = DIAGONAL - STRAIGHT
    costs = {first: 0}
    came_from = {first: first}
    frontier = [(0, 0, first)]
    while True:
        estimate, left, here = heappop(frontier)
        if here == last:
            break
        cost_here = costs[here]
        if estimate - left > cost_here:
            continue
        for offset, side_a, side_b, step in moves:
            there = here + offset
            if not (free[there] and free[here + side_a] and free[here + side_b]):
                continue
            cost = cost_here + step
            if there in costs and costs[there] <= cost:
                continue
            costs[there], came_from[there] = cost, here
            dx, dy = abs(there % stride - goal_x), abs(there // stride - goal_y)
            left = dx * STRAIGHT + dy * extra if dx > dy else dy * STRAIGHT + dx * extra
            heappush(frontier, (cost + left, left, there))
    path = []
    while here != first:
        path.append((here % stride - 1, here // stride - 1))
        here = came_from[here]
    return path[::-1]
