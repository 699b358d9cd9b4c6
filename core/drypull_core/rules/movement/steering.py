"""How AI closes a distance, without standing on top of others."""

from __future__ import annotations

from functools import lru_cache
from math import isqrt

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.movement import gates, walking
from drypull_core.space.geometry import DIRECTIONS, NEIGHBOUR2, Point, distance2, fields_apart
from drypull_core.space.grid import Grid
from drypull_core.space.paths import find_path
from drypull_core.space.sight import in_sight

_LANES = ((0, 0), (1, -1), (-1, 1), (0, -2), (0, 2), (-1, -1), (1, 1), (2, 0), (-2, 0))
_LANE_REACH2 = 10
"""A field next to the end of any lane is within this of the goal."""


def close_in(world: World, actor: Actor, goal: Point, limit2: int) -> bool:
    """Head for somewhere within `limit2` of `goal` and in its sight. Return True once there."""
    if limit2 < NEIGHBOUR2:
        limit2 = NEIGHBOUR2
    walk, at, grid = actor.walk, actor.at, actor.place.grid
    question = grid, at, goal, limit2
    if question == walk.served or _serves(grid, at, goal, limit2):
        walk.served = question
        if actor.place.standing[at] > 1:
            _step_aside(world, actor, goal, limit2)
        elif walk.path:
            walking.halt(actor)
        return True
    if (walk.path and walk.heading_for == goal) or walking.hindrance(actor):
        return False
    if path := find_path(grid, at, grid.approach(at, goal)):
        walking.follow(world, actor, _until_served(grid, at, path, goal, limit2))
        walk.heading_for = goal
    return False


def trail(world: World, actor: Actor, goal: Point, limit2: int) -> None:
    """Like `close_in`, but each walks in a lane of its own, so that a group does not pile up."""
    lane_x, lane_y = _LANES[actor.number % len(_LANES)]
    beside, grid = (goal[0] + lane_x, goal[1] + lane_y), actor.place.grid
    far = distance2(actor.at, goal) > max(limit2, _LANE_REACH2)
    clear = far and grid.connected(goal, beside) and in_sight(grid, goal, beside)
    if clear and gates.at(world, actor.map, beside) is None:
        close_in(world, actor, beside, NEIGHBOUR2)
    else:
        close_in(world, actor, goal, limit2)


def head_through(world: World, actor: Actor, key: str, field: Point) -> None:
    """Walk onto a gate. One who was turned away waits there, and now and then tries again."""
    if (actor.walk.path and actor.walk.heading_for == field) or walking.hindrance(actor):
        return
    if gates.at(world, actor.map, actor.at) != key:
        walking.walk_to(world, actor, field)
        actor.walk.heading_for = field if actor.walk.path else None
        return
    shown_closed = any(key in state.closed_gates for state in world.states.values())
    retry_ms = actor.walk.ready_ms + world.content.rules.party.gate_retry_ms
    if not shown_closed and world.ms >= retry_ms:
        actor.walk.ready_ms = world.ms
        gates.enter(world, actor, key)


def _serves(grid: Grid, at: Point, goal: Point, limit2: int) -> bool:
    (x, y), (goal_x, goal_y) = at, goal
    dx, dy = x - goal_x, y - goal_y
    if dx * dx + dy * dy > limit2:
        return False
    # Nothing outside a safezone can be fought from within it.
    if grid.has_safezones and grid.safe(at) and not grid.safe(goal):
        return False
    return in_sight(grid, at, goal)


def _until_served(
    grid: Grid, start: Point, path: list[Point], goal: Point, limit2: int
) -> list[Point]:
    """Return a path up to its first field that serves, or else all of it."""
    # A step gains one field at most, so the first of them are too far off.
    too_far = max(fields_apart(start, goal) - isqrt(limit2) - 1, 0)
    for index in range(too_far, len(path)):
        if _serves(grid, path[index], goal, limit2):
            return path[: index + 1]
    return path


def _step_aside(world: World, actor: Actor, goal: Point, limit2: int) -> None:
    if actor.walk.ready_ms > world.ms or walking.hindrance(actor):
        return
    (x, y), place, grid = actor.at, actor.place, actor.place.grid
    for dx, dy in _steps_within(goal[0] - x, goal[1] - y, limit2):
        to = x + dx, y + dy
        if to in place.standing or not grid.can_step(actor.at, (dx, dy)):
            continue
        if _serves(grid, to, goal, limit2) and gates.at(world, place.key, to) is None:
            walking.follow(world, actor, [to])
            return
    walking.halt(actor)


@lru_cache(maxsize=1024)
def _steps_within(across: int, down: int, limit2: int) -> tuple[Point, ...]:
    """Return the steps that end within `limit2` of a goal that is this far across and down."""
    return tuple(step for step in DIRECTIONS if distance2(step, (across, down)) <= limit2)
