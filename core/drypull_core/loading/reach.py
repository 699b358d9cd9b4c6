"""Where the players can get to: on foot, through gates, by flight, and by menus that teleport."""

from __future__ import annotations

import math
from collections.abc import Iterator

import networkx as nx

from drypull_core.schema import Content
from drypull_core.schema.actors import ActorSpec
from drypull_core.schema.maps import Gate
from drypull_core.space.geometry import NEIGHBOUR2, Point, distance2
from drypull_core.space.grid import Grid
from drypull_core.space.sight import in_sight

_Node = tuple[str, str] | tuple[str, str, int]
_START: _Node = ("start", "")
_WIDEST_COUNTER_FIELDS = 16


class Reach:
    """One graph of floor regions, actors, gates and menus. Conditions are taken to hold."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self.grids = {key: Grid(m.rows, m.yards_per_field) for key, m in content.maps.items()}
        graph: nx.DiGraph[_Node] = nx.DiGraph(list(self._edges()))
        graph.add_node(_START)
        self.has_players = graph.out_degree(_START) > 0
        self._reached = nx.descendants(graph, _START)

    def reaches(self, kind: str, key: str) -> bool:
        """Tell whether a player can come to an `actor` or a `gate`."""
        return (kind, key) in self._reached

    def gate_floors(self, gate: Gate) -> set[_Node]:
        """Return the regions that hold a part of a gate's area."""
        return {self._floor(gate.map, at) for at in self.grids[gate.map].run_starts(*gate.area)}

    def _edges(self) -> Iterator[tuple[_Node, _Node]]:
        content = self._content
        for key, actor in content.actors.items():
            if not actor.npc or key == content.player:
                yield _START, self._floor(actor.map, actor.at)
            for at in self._beside(actor):
                yield self._floor(actor.map, at), ("actor", key)
            if actor.menu is not None:
                yield ("actor", key), ("menu", actor.menu)
        for key, gate in content.gates.items():
            for floor in self.gate_floors(gate):
                yield floor, ("gate", key)
            yield ("gate", key), self._floor(gate.to_map, gate.to)
        for key, menu in content.menus.items():
            for option in menu.options.values():
                if option.goto is not None:
                    yield ("menu", key), ("menu", option.goto)
                if option.teleport is not None:
                    yield ("menu", key), self._floor(option.teleport.map, option.teleport.at)
        for key, point in content.flights.items():
            for other in point.links:
                for start, end in ((key, other), (other, key)):
                    landing = content.actors[end]
                    yield ("actor", start), self._floor(landing.map, landing.at)

    def _floor(self, map_key: str, at: Point) -> _Node:
        return "floor", map_key, self.grids[map_key].region(at)

    def _beside(self, actor: ActorSpec) -> Iterator[Point]:
        """Yield a field of each region from which the actor can be used, as over a counter."""
        grid, (x, y) = self.grids[actor.map], actor.at
        limit2 = max(grid.limit2(self._content.rules.use_yards), NEIGHBOUR2)
        radius, seen = min(math.isqrt(limit2), _WIDEST_COUNTER_FIELDS), {grid.region(actor.at)}
        yield actor.at
        square = x - radius, y - radius, x + radius, y + radius
        if all(grid.region(at) in seen for at in grid.run_starts(*square)):
            return
        for at in _walkable(grid, *square):
            new = grid.region(at) not in seen and distance2(at, actor.at) <= limit2
            if new and in_sight(grid, at, actor.at):
                seen.add(grid.region(at))
                yield at


def _walkable(grid: Grid, x1: int, y1: int, x2: int, y2: int) -> Iterator[Point]:
    for y in range(max(y1, 0), min(y2 + 1, grid.height)):
        for x in range(max(x1, 0), min(x2 + 1, grid.width)):
            if grid.walkable((x, y)):
                yield x, y
