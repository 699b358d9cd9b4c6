"""Taxi flights. One passes over the map of each flight master on its way."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Died
from drypull_core.feed.events.movement import Teleported
from drypull_core.feed.events.talk import FlightEnded, FlightStarted
from drypull_core.rules.basics import display, moments, values
from drypull_core.rules.dialogue import menus
from drypull_core.rules.movement import walking
from drypull_core.rules.travel import routes
from drypull_core.schema.flights import FlightPoint
from drypull_core.space.geometry import DIRECTIONS, Point
from drypull_core.support.limits import period_ms


@dataclass(slots=True, eq=False)
class Flight:
    """A flight under way."""

    legs: list[tuple[str, Point, int]]
    """The map, field and time of each stop still to pass, the present one first."""
    on_landing: Callable[[], None] | None


@dataclass(slots=True)
class Passenger:
    """An actor's flight, if it is on one."""

    flight: Flight | None = None


@dataclass(slots=True)
class FlightMaster:
    """A point set while the world runs, in place of the actor's entry in `flights`."""

    point: FlightPoint | None = None


def is_master(world: World, actor: Actor) -> bool | None:
    """Answer True for a flight master, and leave any other actor to the next listener."""
    return True if point_of(world, actor) else None


def point_of(world: World, actor: Actor) -> FlightPoint | None:
    """Return what makes an actor a flight master, if it is one."""
    return actor.state[FlightMaster].point or world.content.flights.get(actor.key)


def links(world: World) -> dict[Actor, list[Actor]]:
    """Return each living flight master's neighbours, both ways, in order of entry."""
    points = {each: point_of(world, each) for each in world.actors.values() if each.alive}
    linked: dict[Actor, list[Actor]] = {master: [] for master, point in points.items() if point}
    for master, point in points.items():
        for key in point.links if point else ():
            if (other := world.actors.get(key)) in linked and other is not None:
                linked[master].append(other)
                linked[other].append(master)
    return linked


def choices(world: World, actor: Actor, master: Actor) -> Iterator[menus.Choice]:
    """Yield a flight master's lines: one for each region that it can reach."""
    if point_of(world, master) is None:
        return
    regions: dict[str, list[Actor]] = {}
    for each in _reachable(world, master):
        regions.setdefault(_point(world, each).region, []).append(each)
    for region, stops in regions.items():
        label = f"Fly to {region}" if region else "I need a ride."
        page = partial(_show_region, world, actor, master, stops)
        yield menus.Choice(menus.code_for("flights", region), label, page)


def take_off(
    world: World, actor: Actor, way: Sequence[Actor], on_landing: Callable[[], None] | None = None
) -> str | None:
    """Fly from the first of these flight masters to the last, or return the reason why not."""
    if reason := "in_combat" if actor.in_combat else walking.hindrance(actor):
        return reason
    if actor.state[display.Bar].progress is not None:
        return "busy"
    legs = [(each.map, _pad(each), period_ms(_point(world, each).leg_ms)) for each in way]
    legs[0] = actor.map, actor.at, legs[0][2]
    duration_ms = sum(leg_ms for _, _, leg_ms in legs)
    walking.halt(actor)
    moments.STOPPING(world, actor, "took a flight")
    actor.state[Passenger].flight = flight = Flight(legs, on_landing)
    values.change(world, actor, "flying", True)
    over = tuple(each.map for each in way[1:-1])
    world.emit(FlightStarted(actor.key, way[-1].map, over, duration_ms))
    display.show_progress(world, actor, f"Flying to {_name(world, way[-1])}", duration_ms)
    world.after(legs[0][2], _fly_on, world, actor, flight)
    return None


def _point(world: World, master: Actor) -> FlightPoint:
    return point_of(world, master) or FlightPoint()


def _name(world: World, master: Actor) -> str:
    return _point(world, master).name or master.place.spec.name


def _pad(master: Actor) -> Point:
    """Return the field on which a flight sets down."""
    (x, y), grid = master.at, master.place.grid
    beside = ((x + dx, y + dy) for dx, dy in DIRECTIONS if grid.can_step(master.at, (dx, dy)))
    return next(beside, master.at)


def _reachable(world: World, start: Actor) -> list[Actor]:
    linked, found, waiting = links(world), {start}, [start]
    while waiting:
        fresh = [each for each in linked[waiting.pop()] if each not in found]
        found.update(fresh)
        waiting += fresh
    return [each for each in linked if each in found and each is not start]


def _show_region(world: World, actor: Actor, master: Actor, stops: Sequence[Actor]) -> None:
    options = [
        menus.Choice(
            menus.code_for("fly", each.key),
            _name(world, each),
            partial(_board, world, actor, master, each),
        )
        for each in sorted(stops, key=lambda each: _name(world, each))
    ]
    stay = menus.Choice(menus.code_for("flights", "stay"), "Not now")
    menus.show_list(world, actor, master, "Where to?", options, stay)


def _board(world: World, actor: Actor, master: Actor, goal: Actor) -> None:
    way = routes.by_air(world, master, goal)
    if reason := take_off(world, actor, way) if way else "no_path":
        world.refuse(actor, "choose", reason, f"to {_name(world, goal)}")


def _fly_on(world: World, actor: Actor, flight: Flight) -> None:
    if actor.state[Passenger].flight is not flight or world.actors.get(actor.key) is not actor:
        return
    del flight.legs[0]
    if flight.legs:
        map_key, at, leg_ms = flight.legs[0]
        walking.teleport(world, actor, map_key, at)
        world.after(leg_ms, _fly_on, world, actor, flight)
        return
    _end(world, actor, landed=True)
    if flight.on_landing is not None:
        flight.on_landing()


def _end(world: World, actor: Actor, landed: bool) -> None:
    actor.state[Passenger].flight = None
    values.change(world, actor, "flying", False)
    display.clear_progress(world, actor)
    world.emit(FlightEnded(actor.key, actor.map, landed))


def cut_short(world: World, event: Died | Teleported) -> None:
    """End the flight of a passenger who has died, or been put somewhere else."""
    actor = world.actors.get(event.actor)
    if actor is None or (flight := actor.state[Passenger].flight) is None:
        return
    if not actor.alive or (actor.map, actor.at) != flight.legs[0][:2]:
        _end(world, actor, landed=False)
