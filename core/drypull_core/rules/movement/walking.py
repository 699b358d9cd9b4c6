"""Walking and teleporting."""

from __future__ import annotations

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import ceil

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.engine.verbs import play
from drypull_core.engine.world import World
from drypull_core.feed.events.movement import Moved, Teleported
from drypull_core.rules.basics import modifiers, moments
from drypull_core.rules.movement import gates
from drypull_core.space.geometry import Point
from drypull_core.space.paths import DIAGONAL, STRAIGHT, find_path
from drypull_core.support.limits import whole_ticks


@play("move", "X Y")
def move(world: World, actor: Actor, to: Point) -> None:
    """Walk to a field by the shortest way."""
    if reason := walk_to(world, actor, to):
        world.refuse(actor, "move", reason, f"to {to[0]},{to[1]}")


@play("stop")
def stop(world: World, actor: Actor) -> None:
    """Stop walking, casting and attacking."""
    halt(actor)
    moments.STOPPING(world, actor, "stopped")


def hindrance(actor: Actor) -> str | None:
    """Return the reason why an actor cannot walk at all, if there is one."""
    if not actor.alive:
        return "dead"
    if actor.stunned:
        return "stunned"
    if actor.frozen:
        return "frozen"
    if actor.flying:
        return "flying"
    if actor.feared or actor.confused:
        return "feared" if actor.feared else "confused"
    return None if actor.spec.speed_yards else "immobile"


def walk_to(
    world: World, actor: Actor, to: Point, on_arrival: Callable[[], None] | None = None
) -> str | None:
    """Set off for a field, or return the reason why not."""
    if reason := hindrance(actor):
        return reason
    grid = actor.place.grid
    path = find_path(grid, actor.at, to)
    if path is None:
        return "no_path" if grid.walkable(to) else "blocked"
    follow(world, actor, path, on_arrival)
    return None


def follow(
    world: World, actor: Actor, path: list[Point], on_arrival: Callable[[], None] | None = None
) -> None:
    """Walk `path`. The first step is taken at once, unless the last one is still under way.

    `on_arrival` runs after the last step, and never when the walk is cut short.
    """
    halt(actor)
    if not path:
        if on_arrival is not None:
            on_arrival()
        return
    for listener in world.listeners[moments.MOVING]:
        listener(world, actor, "moved")
    walk = actor.walk
    walk.path, walk.on_arrival = path[::-1], on_arrival
    if walk.ready_ms <= world.ms:
        _step(world, actor)
    else:
        world.settled.discard(actor)
        walk.timer = world.schedule(walk.ready_ms - world.ms, timers.MOVEMENT, _next_step, actor)


def halt(actor: Actor) -> None:
    """End a walk where the actor stands."""
    walk = actor.walk
    if walk.timer is not None:
        walk.timer.cancel()
    walk.path, walk.timer, walk.on_arrival, walk.heading_for = [], None, None, None


def teleport(world: World, actor: Actor, map_key: str, to: Point) -> None:
    """Put an actor on a walkable field. Changing maps also ends its part in any fight."""
    start, start_map = actor.at, actor.map
    grid = world.places[map_key].grid
    # A home, or a field that the content names, may have been walled over since it was chosen.
    if map_key in world.terrain and not (grid.walkable(to) or actor.spec.never_walks):
        to = grid.nearest_free(to) or to
    halt(actor)
    moments.MOVING(world, actor, "teleported")
    if map_key == start_map:
        actor.place.shift(actor, to)
    else:
        moments.STOPPING(world, actor, "left the map")
        moments.WITHDRAWING(world, actor, "left the map")
        actor.place.remove(actor)
        actor.place, actor.at = world.places[map_key], to
        actor.place.add(actor)
    world.emit(Teleported(actor.key, to, map_key, start, start_map))
    if map_key != start_map:
        moments.CHANGED_MAP(world, actor)


def _step(world: World, actor: Actor) -> None:
    walk, place = actor.walk, actor.place
    x, y = actor.at
    to_x, to_y = to = walk.path.pop()
    actor.facing = dx, dy = to_x - x, to_y - y
    place.shift(actor, to)
    world.emit(Moved(actor.key, to))
    speed_pct = modifiers.scale_pct(actor, "speed_pct") if actor.auras else 100
    cost = DIAGONAL if dx and dy else STRAIGHT
    step_ms = _step_ms(place.spec.yards_per_field, cost, actor.spec.speed_yards, speed_pct)
    walk.ready_ms = world.ms + step_ms
    on_arrival = None
    if not walk.path:
        on_arrival = walk.on_arrival
        halt(actor)
    elif walk.timer is None:
        walk.timer = world.schedule(step_ms, timers.MOVEMENT, _next_step, actor)
    else:
        world.repeat(walk.timer, step_ms)
    if world.content.gates and gates.enter_any(world, actor) is False:
        return
    if on_arrival is not None:
        on_arrival()


def _next_step(world: World, actor: Actor) -> None:
    if hindrance(actor):
        halt(actor)
    else:
        _step(world, actor)


@lru_cache(maxsize=1024)
def _step_ms(yards_per_field: Decimal, cost: int, speed_yards: Decimal, speed_pct: int) -> int:
    yards = Fraction(yards_per_field) * cost / STRAIGHT
    return whole_ticks(ceil(yards * 1000 / (Fraction(speed_yards) * speed_pct / 100)))
