"""Pushes: straight away from the source, field by field, until something is in the way."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.movement import Obstacle, Pushed
from drypull_core.rules.basics import moments
from drypull_core.rules.movement import walking
from drypull_core.schema.effects import Push
from drypull_core.space.geometry import DIRECTIONS, Point, nearest_direction
from drypull_core.space.grid import Grid


def push(world: World, source: Actor, actor: Actor, spec: Push) -> None:
    """Push `actor` away from `source`, or say why not."""
    if (reason := walking.hindrance(actor)) in ("dead", "stunned", "frozen"):
        world.why("push", actor.key, reason, "so not pushed", source)
        return
    start = actor.at
    if start == source.at:
        direction = world.dice.pick(source.key, "push", DIRECTIONS)
    else:
        direction = nearest_direction(source.at, start)
    allowed = push_distance(spec, actor)
    end, stopped_by = slide(actor.place.grid, start, direction, allowed)
    if stopped_by is None and allowed < spec.distance_fields:
        stopped_by = "class_limit"
    actor.place.shift(actor, end)
    world.emit(Pushed(actor.key, source.key, start, end, stopped_by))
    if stopped_by is not None:
        fields = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
        detail = f"pushed {fields} of {spec.distance_fields} fields"
        world.why("push", actor.key, stopped_by, detail, source)
    if end != start:
        walking.halt(actor)
        moments.MOVING.tell(world, actor, "pushed")


def push_distance(spec: Push, actor: Actor) -> int:
    """Return how many fields `actor` may travel, before terrain is considered."""
    if spec.limited_distance_fields is None or actor.spec.class_id in spec.fully_pushed_classes:
        return spec.distance_fields
    return min(spec.distance_fields, spec.limited_distance_fields)


def slide(grid: Grid, at: Point, direction: Point, fields: int) -> tuple[Point, Obstacle | None]:
    """Return where a slide ends, and what stopped it. Actors and corners do not."""
    for _ in range(fields):
        ahead = at[0] + direction[0], at[1] + direction[1]
        if not grid.inside(ahead):
            return at, "edge"
        if not grid.walkable(ahead):
            return at, "wall"
        if grid.safe(ahead):
            return at, "safezone"
        at = ahead
    return at, None
