"""The way from one map to another, through gates and by air."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from drypull_core.engine.actor import Actor
from drypull_core.engine.place import Place
from drypull_core.engine.world import World
from drypull_core.rules.travel import flights
from drypull_core.schema.maps import Gate
from drypull_core.space.geometry import Point

# Walking to a gate or a flight master takes about as long as two legs of a flight.
_WALK, _LEG = 2, 1

_Edge = tuple[Hashable, Hashable, int]


class _Ground(NamedTuple):
    """All the fields of a map that one can walk between."""

    map: str
    region: int


def first_leg(
    world: World, actor: Actor, goal: Place, at: Point | None
) -> Gate | list[Actor] | None:
    """Return the gate to take, or the flight masters to pass, towards a map or a field of it."""
    edges = [*_air_edges(world), *_ground_edges(world, actor)]
    if at is None:
        ends = [end for _, end, _ in edges if isinstance(end, _Ground) and end.map == goal.key]
    else:
        ends = [_ground(goal, at)]
    edges += [(end, goal, 0) for end in ends]
    way = _shortest(edges, _ground(actor.place, actor.at), goal)[1:]
    if way and isinstance(way[0], str):
        return world.content.gates[way[0]]
    masters = []
    for node in way:
        if not isinstance(node, Actor):
            break
        masters.append(node)
    return masters or None


def by_air(world: World, start: Actor, goal: Actor) -> list[Actor]:
    """Return the flight masters from one to another, both included; none if they are not linked."""
    return [each for each in _shortest(_air_edges(world), start, goal) if isinstance(each, Actor)]


def gate_fields(world: World, gate: Gate) -> list[Point]:
    """Return the fields of a gate that can be stepped on."""
    grid = world.places[gate.map].grid
    return [at for at in grid.fields_in(gate.area) if grid.walkable(at)]


def _ground(place: Place, at: Point) -> _Ground:
    if not place.grid.walkable(at):
        at = place.grid.nearest_free(at) or at
    return _Ground(place.key, place.grid.region(at) if place.grid.walkable(at) else -1)


def _air_edges(world: World) -> Iterator[_Edge]:
    for master, neighbours in flights.links(world).items():
        yield from ((master, other, _LEG) for other in neighbours)


def _ground_edges(world: World, actor: Actor) -> Iterator[_Edge]:
    for master in flights.links(world):
        yield _ground(master.place, master.at), master, _WALK
        yield master, _ground(master.place, master.at), _LEG
    for key, gate in () if actor.spec.npc else world.content.gates.items():
        for at in gate_fields(world, gate):
            yield _ground(world.places[gate.map], at), key, _WALK
        yield key, _ground(world.places[gate.to_map], gate.to), 0


def _shortest(edges: Iterable[_Edge], start: Hashable, goal: Hashable) -> list[Hashable]:
    """Dijkstra's search settles ties by the order of the edges, so no hash decides the way."""
    import networkx  # Slow to import, and needed only between maps.

    graph: networkx.DiGraph[Hashable] = networkx.DiGraph()
    graph.add_nodes_from((start, goal))
    graph.add_weighted_edges_from(edges)
    try:
        return list(networkx.dijkstra_path(graph, start, goal))
    except networkx.NetworkXNoPath:
        return []
