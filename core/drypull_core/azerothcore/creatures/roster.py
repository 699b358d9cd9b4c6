"""All of a world's units: where they are, and whose update is due."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from heapq import heapify, heappop, heappush

from drypull_core.azerothcore.creatures import factions
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.units import Body, Creature, Player, Unit
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.schema.actors import SERVER_AI
from drypull_core.support.limits import TICK_MS

_CELL_YARDS = 16
_OPEN_WORLD_MAPS = frozenset({None, 0, 1, 369, 530, 571, 609, 30, 489, 529, 566, 607, 628})
"""The continents, the tram and the battlegrounds. Any other map is a dungeon or a raid."""


class Roster:
    """A world's units."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.reactions = world.state[factions.Factions].reactions
        self.outsiders: dict[Unit, None] = {}
        """Players, and creatures that are not the server's."""
        self.bodies: dict[Body, None] = {}
        """In order of entry, with those that wait to respawn."""
        self.spawns: dict[tuple[type[Unit], int], Body] = {}
        """Those with a row of `creature` or `gameobject`, by their kind and guid."""
        self.idle: dict[Creature, None] = {}
        """The creatures that are not engaged."""
        self.lookouts: dict[Creature, None] = {}
        """The creatures whose scripts want to know of other creatures in sight."""
        self.waiting: dict[Body, None] = {}
        """Those whose brains wait for something in others, and so are asked on every tick."""
        self.asleep: dict[Body, None] = {}
        """Those that the server has stopped updating, since no player is near."""
        self.leaving: list[Body] = []
        """Those that go when this tick ends."""
        self.largest_reach = 0.0
        self._cells: dict[tuple[str, int, int], dict[Body, None]] = {}
        self._due: dict[int, list[Body]] = {}
        self._queue: list[tuple[int, Body]] | None = None
        self._turn = -1
        self._done_ms = 0
        self._newcomers = NEVER_MS

    def unit_of(self, actor: Actor) -> Unit:
        """Return an actor's unit."""
        unit: Unit | None = actor.state.get(Unit)
        if unit is None:
            kind = Unit if actor.spec.npc or actor.spec.object else Player
            unit = actor.state[Unit] = kind(self, actor, factions.of_team(self.world, actor))
        return unit

    def add(self, body: Body) -> None:
        """Take in a new creature or object."""
        body.actor.state[Unit] = body
        self.bodies[body] = None
        if body.guid:
            self.spawns[type(body), body.guid] = body
        self.file(body)

    def forget(self, unit: Unit) -> None:
        """Drop one that is gone for good."""
        unit.present = False
        self.outsiders.pop(unit, None)
        if isinstance(unit, Body) and unit.cell is not None:
            del self.bodies[unit], self._cells[unit.cell][unit]
            unit.cell, unit.wake_ms = None, -1
            self.waiting.pop(unit, None)
            self.asleep.pop(unit, None)
            self.spawns.pop((type(unit), unit.guid), None)
        if isinstance(unit, Creature):
            self.idle.pop(unit, None)
            self.lookouts.pop(unit, None)

    def exists(self, unit: Unit) -> bool:
        """Tell whether a script can still find a unit. One that waits to respawn counts."""
        return unit.present or unit in self.bodies

    def file(self, body: Body) -> None:
        """Note where a body is, after it has moved."""
        spot = body.spot
        cell = body.actor.map, int(spot.real // _CELL_YARDS), int(spot.imag // _CELL_YARDS)
        if cell != body.cell and body in self.bodies:
            if body.cell is not None:
                del self._cells[body.cell][body]
            self._cells.setdefault(cell, {})[body] = None
            body.cell = cell

    def near(self, unit: Unit, yards: float) -> list[Unit]:
        """Return all whose gap to a unit is less than `yards`, itself included, in order."""
        found = [
            each
            for each in (*self.outsiders, *self._bodies_around(unit, yards))
            if unit.gap_to(each) < yards and unit.shares_world_with(each)
        ]
        found.sort(key=_order)
        return found

    def players_near(self, unit: Unit, yards: float) -> list[Unit]:
        """Like `near`, for players only."""
        return [
            each
            for each in self.outsiders
            if isinstance(each, Player) and unit.gap_to(each) < yards
            if unit.shares_world_with(each)
        ]

    def counted_ms(self, body: Body) -> int:
        """Return the last tick in which the server would have begun a body's update."""
        now_ms = self.world.ms
        if self._done_ms == now_ms or body.order <= self._turn or body.order >= self._newcomers:
            return now_ms
        return now_ms - TICK_MS

    def wake(self, body: Body, at_ms: int = 0) -> None:
        """Make sure that a body is updated in this tick, or as soon after it as its turn comes."""
        if at_ms <= self.world.ms:
            at_ms = self.counted_ms(body) + TICK_MS
        if at_ms < body.wake_ms:
            body.wake_ms = at_ms
            if self._queue is not None and at_ms == self.world.ms:
                heappush(self._queue, (body.order, body))
            else:
                self._due.setdefault(at_ms, []).append(body)

    def run_tick(self, update: Callable[[Body], None]) -> None:
        """Update each body that is due, in order of entry."""
        world = self.world
        for body in self.waiting:
            if body.wake_ms > world.ms and body.brain.wants_turn():
                body.stir()
        due = self._due.pop(world.ms, ())
        queue = self._queue = [(each.order, each) for each in dict.fromkeys(due)]
        heapify(queue)
        while queue:
            self._turn, body = heappop(queue)
            if body.wake_ms == world.ms:
                body.wake_ms = NEVER_MS
                update(body)
                if world.unanswered:
                    world.react()
        self._queue, self._turn, self._done_ms = None, -1, world.ms
        self._newcomers = NEVER_MS

    def note_newcomer(self, body: Body) -> None:
        """Keep one that enters during a tick from being updated in it."""
        if self._done_ms != self.world.ms:
            self._newcomers = min(self._newcomers, body.order)

    def _bodies_around(self, unit: Unit, yards: float) -> Iterator[Body]:
        spot, key = unit.spot, unit.actor.map
        radius = yards + unit.reach + self.largest_reach
        rows, columns = (
            range(int((centre - radius) // _CELL_YARDS), int((centre + radius) // _CELL_YARDS) + 1)
            for centre in (spot.real, spot.imag)
        )
        if len(rows) * len(columns) > len(self.bodies):
            yield from self.bodies
            return
        for row in rows:
            for column in columns:
                yield from self._cells.get((key, row, column), ())


def roster_of(world: World) -> Roster:
    """Return a world's roster."""
    roster: Roster | None = world.state.get(Roster)
    if roster is None:
        roster = world.state[Roster] = Roster(world)
    return roster


def unit_of(world: World, actor: Actor) -> Unit:
    """Return an actor's unit, which is a `Creature`, a `GameObject`, a `Player` or a plain one."""
    unit: Unit | None = actor.state.get(Unit)
    return unit or roster_of(world).unit_of(actor)


def creature_of(actor: Actor) -> Creature | None:
    """Return an actor's unit, if it is one of the server's creatures."""
    unit = actor.state.get(Unit)
    return unit if type(unit) is Creature and actor.builtin_ai == SERVER_AI else None


def in_dungeon(unit: Unit) -> bool:
    """Tell whether a unit's map is a piece of a dungeon or a raid."""
    return unit.actor.place.spec.world_map not in _OPEN_WORLD_MAPS


def _order(unit: Unit) -> int:
    return unit.order
