"""Being thrown or drawn along a straight line, and charging along one."""

from __future__ import annotations

import math

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.movement import Obstacle, Pushed
from drypull_core.feed.events.spells import Charged
from drypull_core.rules.basics import bodies, moments
from drypull_core.rules.movement import push, walking
from drypull_core.space.areas import Vector, unit
from drypull_core.space.geometry import Point, field_along, fields_apart, heading
from drypull_core.space.grid import Grid


def knock_back(
    world: World, source: Actor, actor: Actor, origin: Vector, yards: float, flight_ms: int
) -> None:
    """Throw an actor straight away from a place. One who stands on it flies backwards."""
    (x, y), (ahead_x, ahead_y) = bodies.position(actor), bodies.looking(actor)
    direction = unit((x - origin[0], y - origin[1])) or (-ahead_x, -ahead_y)
    _throw(world, source, actor, direction, yards, flight_ms)


def pull(world: World, source: Actor, actor: Actor, goal: Vector) -> None:
    """Draw an actor up to a place."""
    _throw(world, source, actor, bodies.towards(actor, goal), _gap_yards(actor, goal))


def charge(world: World, actor: Actor, spell: str, goal: Vector) -> None:
    """Take a caster up to a place at once."""
    start, grid = actor.at, actor.place.grid
    end, _ = line_end(grid, start, bodies.towards(actor, goal), _gap_yards(actor, goal))
    if end != start and actor.alive:
        _put(actor, end)
        world.emit(Charged(actor.key, spell, start, end))


def line_end(
    grid: Grid, start: Point, direction: Vector, yards: float
) -> tuple[Point, Obstacle | None]:
    """Return the last field that a straight line reaches, and what stopped it."""
    fields = min(yards / float(grid.yards_per_field), grid.width + grid.height)
    x, y = (math.floor(start[axis] + direction[axis] * fields + 0.5) for axis in (0, 1))
    end, obstacle = (x, y), None
    # A shorter line may round to other fields, so it is looked over again.
    while stopped := _first_stop(grid, start, end):
        end, obstacle = stopped
    return end, obstacle


def _first_stop(grid: Grid, start: Point, end: Point) -> tuple[Point, Obstacle] | None:
    at = start
    for steps in range(1, fields_apart(start, end) + 1):
        at, obstacle = push.slide(grid, at, heading(at, field_along(start, end, steps)), 1)
        if obstacle is not None:
            return at, obstacle
    return None


def _gap_yards(actor: Actor, goal: Vector) -> float:
    """Return the distance to the field before `goal`."""
    grid = actor.place.grid
    return max(bodies.yards_apart(grid, actor.at, goal) - float(grid.yards_per_field), 0)


def _throw(
    world: World, source: Actor, actor: Actor, direction: Vector, yards: float, flight_ms: int = 0
) -> None:
    reason = "anchored" if actor.spec.anchored else walking.hindrance(actor)
    if reason in ("anchored", "dead", "frozen", "flying"):
        world.why("push", actor.key, reason, "so not thrown", source)
        return
    start = actor.at
    end, stopped_by = line_end(actor.place.grid, start, direction, yards)
    if not (flight_ms and end != start and moments.THROWING(world, actor, end, flight_ms)):
        _put(actor, end)
        world.emit(Pushed(actor.key, source.key, start, end, stopped_by))
    moments.MOVING(world, actor, "thrown")


def _put(actor: Actor, at: Point) -> None:
    walking.halt(actor)
    actor.place.shift(actor, at)
    if actor.exact is not None:
        actor.exact = float(at[0]), float(at[1])
