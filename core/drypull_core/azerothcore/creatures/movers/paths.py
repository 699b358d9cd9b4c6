"""Following stored points: an escort's, in one go, or a patrol's, one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.flags import MoveKind
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import Mover
from drypull_core.azerothcore.creatures.units import Creature
from drypull_core.azerothcore.tables.embedded import tables_of
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.engine.world import World
from drypull_core.support.limits import TICK_MS, whole_ticks

_GAITS = {0: True, 1: False}
"""Whether each `move_type` walks. Landing and taking off keep the creature's own gait."""


class Node(NamedTuple):
    """A point of a path."""

    id: int
    spot: Spot
    orientation: float | None
    delay_ms: int
    walks: bool | None
    yards_per_s: float


def read_path(world: World, path_id: int, for_escorts: bool) -> list[Node]:
    """Return a path of `waypoints`, or else of `waypoint_data`. A missing one is empty."""
    tables = tables_of(world)
    if for_escorts:
        rows = tables.rows("waypoints", entry=path_id)
        return sorted((_node(row, "pointid", None) for row in rows), key=_id)
    rows = tables.rows("waypoint_data", id=path_id)
    nodes = (_node(row, "point", _GAITS.get(row.integer("move_type"))) for row in rows)
    return sorted(nodes, key=_id)


class Escorted(Mover):
    """Goes through the rest of an escort's points, and tells the script of each."""

    kind = MoveKind.ESCORT

    def __init__(self, spots: Sequence[Spot], walks: bool | None) -> None:
        self.spots, self.walks = spots, walks
        self.points_passed = 0

    def begin(self, me: Creature) -> None:
        me.motion.go(self.spots, self.walks)

    def update(self, me: Creature) -> bool:
        return me.held or bool(me.motion.legs)

    def passed(self, me: Creature) -> None:
        self.points_passed += 1
        me.brain.arrived(self.kind, self.points_passed)

    def take_over(self, me: Creature) -> None:
        me.motion.stop()


class Patrol(Mover):
    """Walks a path, waiting at each point for its delay. Home is wherever it has got to."""

    kind = MoveKind.PATH

    def __init__(self, path_id: int, nodes: Sequence[Node], repeats: bool) -> None:
        self.path_id, self.nodes, self.repeats = path_id, nodes, repeats
        self.next = 0
        self.done = not nodes
        self.on_own_line = False
        self.waits_until_ms = 0

    def begin(self, me: Creature) -> None:
        if me.spawn and 0 <= (start := me.spawn.integer("currentwaypoint")) < len(self.nodes):
            self.next = start

    def update(self, me: Creature) -> bool:
        if self.done:
            return True
        motion = me.motion
        if me.held:
            motion.stop()
            self.on_own_line = False
        if motion.legs:
            me.home = me.spot
        if self.on_own_line and not motion.legs and motion.launcher is self:
            self._arrive(me)
        waiting = me.world.ms < self.waits_until_ms or me.held or self.done
        if not (waiting or self.on_own_line) and motion.top is self:
            node = self.nodes[self.next]
            motion.go([node.spot], node.walks, node.yards_per_s)
            self.on_own_line = True
        return True

    def take_over(self, me: Creature) -> None:
        self.on_own_line = False
        if self.done:
            me.motion.stop()

    def pause(self, me: Creature, duration_ms: int) -> None:
        self.on_own_line = False
        self._wait(me, duration_ms or NEVER_MS)

    def resume(self, me: Creature, delay_ms: int) -> None:
        if delay_ms and self.on_own_line:
            me.motion.stop()
        self.on_own_line = self.on_own_line and me.motion.launcher is self
        if delay_ms or self.waits_until_ms >= NEVER_MS:
            self._wait(me, delay_ms)
        me.stir()

    def due_ms(self, me: Creature) -> int:
        return self.waits_until_ms if self.waits_until_ms > me.world.ms else NEVER_MS

    def way_back(self) -> Spot | None:
        return self.nodes[self.next].spot if self.nodes else None

    def _wait(self, me: Creature, duration_ms: int) -> None:
        self.waits_until_ms = me.roster.counted_ms(me) + whole_ticks(duration_ms)
        me.stir()

    def _arrive(self, me: Creature) -> None:
        node = self.nodes[self.next]
        self.on_own_line = False
        self.done = node is self.nodes[-1] and not self.repeats
        me.home = node.spot
        if node.delay_ms:
            # The server counts the tick of the arrival as the first of the delay.
            self._wait(me, node.delay_ms - TICK_MS)
            if node.orientation is not None:
                me.actor.orientation = node.orientation
        me.brain.arrived(self.kind, node.id)
        if not me.brain.is_escorting():
            me.brain.hear("waypoint_reached", None, node.id)
        if self.done:
            me.brain.hear("path_ended", None, 0)
            me.path_id = 0
            if not me.brain.is_escorting():
                me.brain.hear("path_ended", None, node.id)
        self.next = (self.next + 1) % len(self.nodes)


def _node(row: Row, id_column: str, walks: bool | None) -> Node:
    spot = complex(row.real("position_x"), row.real("position_y"))
    orientation = row.real("orientation") or None
    delay_ms = max(row.integer("delay"), 0)
    return Node(row.integer(id_column), spot, orientation, delay_ms, walks, row.real("velocity"))


def _id(node: Node) -> int:
    return node.id
