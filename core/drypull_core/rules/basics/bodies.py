"""Where an actor is and which way it looks, whether it stands on a field or between fields."""

from __future__ import annotations

import math
from decimal import Decimal

from drypull_core.engine.actor import Actor
from drypull_core.space.areas import Vector, unit
from drypull_core.space.grid import Grid

NORTH = (0.0, -1.0)


def position(actor: Actor) -> Vector:
    """Return an actor's place in fields, with fractions if it has any."""
    return actor.exact or actor.at


def yards_apart(grid: Grid, a: Vector, b: Vector) -> float:
    """Return the distance between two places."""
    return math.dist(a, b) * float(grid.yards_per_field)


def within(grid: Grid, a: Vector, b: Vector, yards: Decimal, inclusive: bool = True) -> bool:
    """Tell whether two places are this close. Between whole fields, no rounding decides it."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    away2 = dx * dx + dy * dy
    if not away2 % 1:
        return away2 <= grid.limit2(yards, inclusive)
    return yards_apart(grid, a, b) < yards


def towards(actor: Actor, goal: Vector) -> Vector:
    """Return the direction to a place, or the way the actor looks when it stands right there."""
    x, y = position(actor)
    return unit((goal[0] - x, goal[1] - y)) or looking(actor)


def looking(actor: Actor) -> Vector:
    """Return the direction in which an actor looks: at whom it attacks, or the way it walked."""
    if actor.orientation is not None:
        return -math.sin(actor.orientation), -math.cos(actor.orientation)
    if actor.target is not None and actor.target.at != actor.at:
        return towards(actor, position(actor.target))
    if actor.place.sides is not None and not actor.walk.ready_ms:
        # On a server's map, everyone starts out facing north.
        return NORTH
    return unit(actor.facing) or NORTH
