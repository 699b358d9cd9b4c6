"""Pushes: straight away from the source, field by field, until something is in the way."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.movement import Obstacle, Pushed
from drypull_core.rules.basics import moments
from drypull_core.rules.movement import walking
from drypull_core.schema.effects import Push
from drypull_core.space.geometry import DIRECTIONS, Point, nearest_direction
from drypull_core.space.grid import FLOOR, SAFEZONE, Grid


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
        moments.MOVING(world, actor, "pushed")


def push_distance(spec: Push, actor: Actor) -> int:
    """Return how many fields `actor` may travel, before terrain is considered."""
    if spec.limited_distance_fields is None or actor.spec.class_id in spec.fully_pushed_classes:
        return spec.distance_fields
    return min(spec.distance_fields, spec.limited_distance_fields)


def slide(grid: Grid, at: Point, direction: Point, fields: int) -> tuple[Point, Obstacle | None]:
    """Return where a slide ends, and what stopped it. Actors and corners do not."""
    (x, y), (dx, dy) = at, direction
    here, stride, slid = grid.index(at), dx + dy * grid.stride, 0
    while slid < fields and grid.cells[here := here + stride] == FLOOR:
        slid += 1
    end = x + dx * slid, y + dy * slid
    if slid == fields:
        return end, None
    if not grid.inside((end[0] + dx, end[1] + dy)):
        return end, "edge"
    return end, "safezone" if grid.cells[here] == SAFEZONE else "wall"
