"""Gates between maps. They know no event: a plugin may turn a player away."""

from __future__ import annotations

from collections import deque
from collections.abc import Container

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.movement import GateDenied
from drypull_core.rules.movement import walking
from drypull_core.schema.maps import Gate
from drypull_core.space.geometry import Point, distance2, in_rectangle


def covers(gate: Gate, field: Point) -> bool:
    """Tell whether a field is in the gate's area."""
    return in_rectangle(field, gate.area)


def at(world: World, map_key: str, field: Point) -> str | None:
    """Return the key of the first gate that covers a field."""
    for key, gate in world.content.gates.items():
        if gate.map == map_key and covers(gate, field):
            return key
    return None


def first_leg(world: World, actor: Actor, maps: Container[str]) -> tuple[str, Point] | None:
    """Return the gate that starts the way to one of `maps` with the fewest warps, and its field."""
    unused = dict(world.content.gates)
    frontier: deque[tuple[str, Point, tuple[str, Point] | None]]
    frontier = deque([(actor.map, actor.at, None)])
    while frontier:
        map_key, start, first = frontier.popleft()
        for key, gate in list(unused.items()):
            field = _nearest_field(world, gate, start) if gate.map == map_key else None
            if field is None:
                continue
            if gate.to_map in maps:
                return first or (key, field)
            del unused[key]
            frontier.append((gate.to_map, gate.to, first or (key, field)))
    return None


def enter_any(world: World, actor: Actor) -> bool | None:
    """Take a player who has just stepped onto a gate through it.

    Return whether they were let through, or None when the step met no gate.
    """
    key = None if actor.spec.npc else at(world, actor.map, actor.at)
    return None if key is None else enter(world, actor, key)


def enter(world: World, actor: Actor, key: str) -> bool:
    """Warp a player through a gate, unless their level or a plugin denies it."""
    gate = world.content.gates[key]
    text = _denial(world, actor, key)
    to = None if text is not None else _arrival(world, actor, gate)
    if to is None:
        world.emit(GateDenied(actor.key, key, "The way is blocked." if text is None else text))
        # A real client hangs on its loading screen until some map change completes.
        walking.teleport(world, actor, actor.map, actor.at)
        return False
    walking.teleport(world, actor, gate.to_map, to)
    return True


def _denial(world: World, actor: Actor, key: str) -> str | None:
    """Return the words that turn a player away. The first plugin to give any wins."""
    if actor.spec.level < (least := world.content.gates[key].min_level):
        return f"You need level {least} to enter, and are level {actor.spec.level}."
    answers = (plugin.gate_entering(actor, key) for plugin in world.plugins.values())
    return next((text for text in answers if text is not None), None)


def _arrival(world: World, actor: Actor, gate: Gate) -> Point | None:
    """Return a field to arrive on. The terrain there may have changed since the start."""
    grid = world.places[gate.to_map].grid
    if gate.to_area is not None:
        x1, y1, x2, y2 = gate.to_area
        if world.content.rules.mu.upper_ends_excluded:
            x2, y2 = max(x2 - 1, x1), max(y2 - 1, y1)
        if fields := [at for at in grid.fields_in((x1, y1, x2, y2)) if grid.walkable(at)]:
            return world.dice.pick(actor.key, "gate", fields)
    return gate.to if grid.walkable(gate.to) else grid.nearest_free(gate.to)


def _nearest_field(world: World, gate: Gate, start: Point) -> Point | None:
    """Return the nearest field of a gate that a walk from `start` reaches."""
    grid = world.places[gate.map].grid
    fields = (at for at in grid.fields_in(gate.area) if grid.connected(start, at))
    return min(fields, key=lambda field: distance2(start, field), default=None)
