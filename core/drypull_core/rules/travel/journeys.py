"""`go to`: walking up to someone, or to another map by whatever gates and flights lead there."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from drypull_core.engine.actor import Actor, key_of
from drypull_core.engine.place import Place
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.verbs import play
from drypull_core.engine.world import World
from drypull_core.feed.events.talk import Arrived
from drypull_core.rules.dialogue import menus
from drypull_core.rules.movement import walking
from drypull_core.rules.travel import flights, routes
from drypull_core.schema.actors import Template
from drypull_core.schema.maps import Gate, MapSpec
from drypull_core.space.geometry import NEIGHBOUR2, Point, distance2
from drypull_core.space.grid import Grid
from drypull_core.space.paths import find_path
from drypull_core.support.errors import unknown


def _check_place(scenario: Scenario, words: str) -> None:
    content, name = scenario.content, words.lower()
    template, _, number = name.rpartition("_")
    spawned = number.isdigit() and template in map(str.lower, content.templates)
    later = any(each.may_name(kind, name) for each in scenario.plugins for kind in ("map", "actor"))
    known = _place_names(content.maps, content.actors)
    if not (spawned or later or words.casefold() in map(str.casefold, known)):
        raise unknown("place", words, known)


@play("go to", "PLACE", "TEXT", check=_check_place)
def go_to(world: World, actor: Actor, words: str) -> None:
    """Make your way to an actor, a map or a zone, by its key or its name."""
    # Of several with one name, the one on this map is meant.
    actors = sorted(world.actors.values(), key=lambda each: each.place is not actor.place)
    places = sorted(world.places.values(), key=lambda each: each is not actor.place)
    known = _place_names(
        {each.key: each.spec for each in places}, {each.key: each.spec for each in actors}
    )
    found = next(
        (each for name, each in known.items() if name.casefold() == words.casefold()), None
    )
    if found is None:
        world.refuse(actor, "go", "unknown_name", f"{words[:80]} is not in the world")
    else:
        is_actor, key = found
        _go_on(world, actor, world.actors[key] if is_actor else world.places[key])


def _place_names(
    maps: Mapping[str, MapSpec], actors: Mapping[str, Template]
) -> dict[str, tuple[bool, str]]:
    """Return each name's key, and whether it is an actor's. Keys come first, and zones last."""
    entries = [
        *((key, True, key) for key in actors),
        *((key, False, key) for key in maps),
        *((spec.name, False, key) for key, spec in maps.items()),
        *((spec.name, True, key) for key, spec in actors.items()),
        *((spec.zone, False, key) for key, spec in maps.items() if spec.zone),
    ]
    known: dict[str, tuple[bool, str]] = {}
    for name, is_actor, key in entries:
        known.setdefault(name, (is_actor, key))
    return known


def _go_on(world: World, actor: Actor, goal: Actor | Place) -> None:
    """Start the next leg. The way is found afresh for each, since the goal may have moved."""
    if isinstance(goal, Actor) and world.actors.get(goal.key) is not goal:
        reason: str | None = "unknown_name"
    else:
        reason = "flying" if actor.flying else _start_leg(world, actor, goal)
    if reason is not None:
        world.refuse(actor, "go", reason, f"to {goal.spec.name}")


def _start_leg(world: World, actor: Actor, goal: Actor | Place) -> str | None:
    target = goal if isinstance(goal, Actor) else None
    place = goal.place if isinstance(goal, Actor) else goal
    onward = partial(_go_on, world, actor, goal)
    if place is actor.place:
        if target is None or _beside(actor, target):
            walking.halt(actor)
            world.emit(Arrived(actor.key, place.key, key_of(target)))
            return None
        if place.grid.connected(actor.at, place.grid.approach(actor.at, target.at)):
            return _walk_up(world, actor, target, onward)
    if not (world.content.gates or flights.links(world)):
        return "no_path"
    leg = routes.first_leg(world, actor, place, target.at if target else None)
    if leg is None:
        return "no_path"
    if isinstance(leg, Gate):
        return _walk_through(world, actor, leg, onward)
    if menus.within_reach(world, actor, leg[0]):
        return flights.take_off(world, actor, leg, onward)
    return _walk_up(world, actor, leg[0], onward)


def _beside(actor: Actor, other: Actor) -> bool:
    (x, y), (to_x, to_y) = actor.at, other.at
    if not actor.place.grid.walkable(other.at):
        return actor.place.grid.approach(actor.at, other.at) == actor.at
    near = distance2(actor.at, other.at) <= NEIGHBOUR2
    return near and actor.place.grid.can_step(actor.at, (to_x - x, to_y - y))


def _walk_up(world: World, actor: Actor, other: Actor, then: Callable[[], None]) -> str | None:
    goal = actor.place.grid.approach(actor.at, other.at)
    path = _path_avoiding_gates(world, actor, goal, spared=[goal])
    return _follow(world, actor, path and [at for at in path if at != other.at], then)


def _walk_through(world: World, actor: Actor, gate: Gate, then: Callable[[], None]) -> str | None:
    grid = actor.place.grid
    fields = routes.gate_fields(world, gate)
    reachable = [at for at in fields if grid.connected(actor.at, at) and at != actor.at]
    if reachable:
        nearest = min(reachable, key=partial(distance2, actor.at))
        path = _path_avoiding_gates(world, actor, nearest, spared=fields) or []
        first = next((n for n, at in enumerate(path) if at in fields), -1)
        return _follow(world, actor, path[: first + 1], then)
    # A gate opens to a step onto it, so one who stands on its only field steps off first.
    aside = grid.nearest_free(actor.at, fields)
    return _follow(world, actor, aside and find_path(grid, actor.at, aside), then)


def _follow(
    world: World, actor: Actor, path: list[Point] | None, then: Callable[[], None]
) -> str | None:
    if reason := walking.hindrance(actor) or (None if path else "no_path"):
        return reason
    walking.follow(world, actor, path or [], then)
    return None


def _path_avoiding_gates(
    world: World, actor: Actor, to: Point, spared: Sequence[Point]
) -> list[Point] | None:
    grid = actor.place.grid
    path = find_path(grid, actor.at, to)
    here = [gate for gate in world.content.gates.values() if gate.map == actor.map]
    traps = {at for gate in here for at in routes.gate_fields(world, gate)} - {actor.at, *spared}
    if path is None or actor.spec.npc or traps.isdisjoint(path):
        return path
    rows = [list(row) for row in grid.rows]
    for x, y in traps:
        rows[y][x] = "#"
    return find_path(Grid("\n".join(map("".join, rows))), actor.at, to)
