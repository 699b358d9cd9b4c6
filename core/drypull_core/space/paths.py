"""Shortest walks: eight ways, with no corner cut."""

from __future__ import annotations

from functools import lru_cache
from heapq import heappop, heappush
from itertools import repeat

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
    dx, dy = 1 if goal_x > x else -1, 1 if goal_y > y else -1
    down, path = dy * stride, []
    while x != goal_x and y != goal_y:
        if not (free[here + dx + down] and free[here + dx] and free[here + down]):
            return None
        x, y, here = x + dx, y + dy, here + dx + down
        path.append((x, y))
    end = (goal_y + 1) * stride + goal_x + 1
    if 0 in free[here : end : down if x == goal_x else dx]:
        return None
    if x == goal_x:
        line, first, last = _column(x, grid.height), y, goal_y
    else:
        line, first, last = _row(y, grid.width), x, goal_x
    path += line[first + 1 : last + 1] if first < last else line[last:first][::-1]
    return path


@lru_cache(maxsize=256)
def _row(y: int, width: int) -> tuple[Point, ...]:
    """Return a row's fields. Chasers take the same lines often, and a slice makes no new ones."""
    return tuple(zip(range(width), repeat(y)))


@lru_cache(maxsize=256)
def _column(x: int, height: int) -> tuple[Point, ...]:
    return tuple(zip(repeat(x), range(height)))


def _search(grid: Grid, start: Point, goal: Point) -> list[Point]:
    """A* over jump points, between two connected fields.

    Ties go to the field nearer the goal, then to the upper, then to the left one.
    """
    stride, jumps = grid.stride, grid.jumps
    first, last = grid.index(start), grid.index(goal)
    costs = {first: 0}
    came_from = {first: (first, 0, 0)}
    frontier = [(0, 0, first)]
    while True:
        estimate, left, here = heappop(frontier)
        if here == last:
            break
        if estimate - left > costs[here]:
            continue
        for there, dx, dy, steps in jumps.onward(here, *came_from[here][1:], last):
            cost = costs[here] + steps * (DIAGONAL if dx and dy else STRAIGHT)
            if there not in costs or cost < costs[there]:
                costs[there], came_from[there] = cost, (here, dx, dy)
                left = _octile(there, last, stride)
                heappush(frontier, (cost + left, left, there))
    path = []
    while here != first:
        before, dx, dy = came_from[here]
        path += [(n % stride - 1, n // stride - 1) for n in range(here, before, -dx - dy * stride)]
        here = before
    return path[::-1]


def _octile(a: int, b: int, stride: int) -> int:
    dx, dy = abs(a % stride - b % stride), abs(a // stride - b // stride)
    extra = DIAGONAL - STRAIGHT
    return dx * STRAIGHT + dy * extra if dx > dy else dy * STRAIGHT + dx * extra
