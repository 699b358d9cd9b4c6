"""How a creature moves: a line that it is on, and the movers that choose such lines.

It has three slots for movers. The highest that is filled is in charge: what a creature does by
itself is at the bottom, an order is above that, and a jump or a fright is on top.
"""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.flags import ExtraFlag, MoveKind, UnitFlag
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.tables import positions
from drypull_core.feed.events.movement import Moved, Teleported
from drypull_core.rules.basics import modifiers
from drypull_core.rules.movement import walking
from drypull_core.space.geometry import Point, heading
from drypull_core.space.grid import Grid
from drypull_core.space.paths import find_path
from drypull_core.support.limits import TICK_MS

if TYPE_CHECKING:
    from drypull_core.azerothcore.creatures.units import Creature, Unit

IDLE, ACTIVE, CONTROLLED = range(3)
"""The slots."""

_WALK_YARDS_PER_S, _RUN_YARDS_PER_S = 2.5, 7.0
_LIMPS_BELOW_PCT = 30


class Mover:
    """A reason to move. This plain one stands still."""

    kind = MoveKind.IDLE

    def begin(self, me: Creature) -> None:
        """Take charge for the first time."""

    def update(self, me: Creature) -> bool:
        """Act on what has changed, and return False when it is finished."""
        return True

    def end(self, me: Creature) -> None:
        """Finish, or be replaced."""

    def take_over(self, me: Creature) -> None:
        """Take charge again, from a mover that was above it."""

    def passed(self, me: Creature) -> None:
        """Hear that its line has reached one of the spots that it gave."""

    def pause(self, me: Creature, duration_ms: int) -> None:
        """Wait for a time, or with 0 until `resume`."""

    def resume(self, me: Creature, delay_ms: int) -> None:
        """End a pause."""

    def due_ms(self, me: Creature) -> int:
        """Return when it needs an update, though nothing has stirred the creature."""
        return NEVER_MS

    def way_back(self) -> Spot | None:
        """Return where an evade should end, if not at home."""
        return None


class Leg(NamedTuple):
    """A straight part of a line."""

    end: Spot
    end_ms: int
    given: bool
    """Its end was asked for, and is not a corner on the way round a wall."""


class Motion:
    """One creature's movement."""

    def __init__(self, me: Creature) -> None:
        self.me = me
        self.top = Mover()
        self.slots: list[Mover | None] = [self.top, None, None]
        self.legs: deque[Leg] = deque()
        """What is left of its line. It stands still when there are none."""
        self.launcher: Mover | None = None
        """The mover that was in charge when the line began, or None if it was cut short."""
        self.yards_per_s = 0.0
        self.due_ms = NEVER_MS
        self._unbegun: list[Mover] = []
        self._start, self._start_ms = 0j, 0
        self._walks: bool | None = None
        """The gait of the line, or None when it has a speed of its own."""

    # Movers

    def start(self, mover: Mover, slot: int = ACTIVE) -> None:
        """Put a mover in a slot, in place of whatever is there."""
        me = self.me
        forced = mover.kind in (MoveKind.IDLE, MoveKind.HOME, MoveKind.JUMP)
        if me.unit_flags & UnitFlag.DISABLE_MOVE and not forced:
            return
        while self.slots[slot] is not None:
            self._remove(slot)
        self.slots[slot] = mover
        self._find_top()
        if self.top is mover:
            mover.begin(me)
        else:
            self._unbegun.append(mover)
        me.stir()

    def idle(self) -> None:
        """Leave it with nothing to do by itself."""
        if self.top.kind != MoveKind.IDLE:
            self.start(Mover(), IDLE)

    def expire(self) -> None:
        """End the mover in charge, unless that is the lowest, and let the next take over."""
        for slot in (CONTROLLED, ACTIVE):
            if self.slots[slot] is not None:
                self._remove(slot)
                break
        if not self._begin_top():
            self.top.take_over(self.me)
        self.me.stir()

    def clear(self) -> None:
        """End every mover but the lowest."""
        for slot in (CONTROLLED, ACTIVE):
            while self.slots[slot] is not None:
                self._remove(slot)
        self._begin_top()

    def kind_in(self, slot: int) -> int | None:
        """Return the `MoveKind` of a slot's mover."""
        mover = self.slots[slot]
        return None if mover is None else mover.kind

    def update(self) -> None:
        """Move along the line, then let the mover in charge act."""
        if self.legs:
            self._advance(self.me.world.ms, announce=True)
        mover = self.top
        if self.me.actor.alive and not mover.update(self.me) and self.top is mover:
            self.expire()

    def plan(self) -> None:
        """Work out `due_ms`. A line needs an update for about each yard."""
        me = self.me
        due_ms = self.top.due_ms(me)
        if self.legs:
            ticks = 1 if me.engaged else max(int(1000 / TICK_MS / self.yards_per_s), 1)
            due_ms = min(due_ms, self.legs[0].end_ms, me.world.ms + ticks * TICK_MS)
        self.due_ms = due_ms

    # Lines

    def go(self, spots: Sequence[Spot], walks: bool | None = None, yards_per_s: float = 0) -> None:
        """Set off through some spots, at a gait or a speed. With neither, at its own gait."""
        me = self.me
        self.catch_up()
        gait = me.walking if walks is None else walks
        self._walks = None if yards_per_s else gait
        route, start = [], me.spot
        for spot in spots:
            route += [(corner, False) for corner in _corners(me, start, spot)]
            route.append((spot, True))
            start = spot
        self.launcher = self.top
        self._time(route, yards_per_s or self.speed(gait))

    def stop(self) -> None:
        """Stand still."""
        if self.legs:
            self.catch_up()
            self.legs.clear()
            self.launcher = None
            self.me.stir()

    def catch_up(self) -> None:
        """Bring its position up to date, which between updates may be a yard behind."""
        if self.legs:
            self._advance(self.me.roster.counted_ms(self.me), announce=False)

    def speed(self, walks: bool) -> float:
        """Return its yards a second. The badly hurt limp, unless they are dungeon bosses."""
        me, actor = self.me, self.me.actor
        aura_pct = modifiers.scale_pct(actor, "speed_pct")
        if walks:
            return max(_WALK_YARDS_PER_S * me.walk_rate * min(aura_pct, 100) / 100, 0.01)
        limp_pct = 0
        if not me.extra_flags & ExtraFlag.DUNGEON_BOSS:
            health_pct = actor.health * 100 / actor.spec.max_health
            limp_pct = int(min(1.66 * (health_pct - _LIMPS_BELOW_PCT), 0))
        return max(_RUN_YARDS_PER_S * me.run_rate * aura_pct * (100 + limp_pct) / 10_000, 0.01)

    def keep_pace(self) -> None:
        """Time the rest of the line again, if its speed has changed."""
        if self.legs and self._walks is not None:
            speed = self.speed(self._walks)
            if speed != self.yards_per_s:
                self.catch_up()
                self._time([(leg.end, leg.given) for leg in self.legs], speed)

    def put(self, spot: Spot, orientation: float) -> None:
        """Move it at once."""
        me, actor = self.me, self.me.actor
        self.stop()
        walking.halt(actor)
        start, field = actor.at, field_for(me, spot)
        if field != start and me.present:
            actor.place.shift(actor, field)
            me.world.emit(Teleported(actor.key, field, actor.map, start, actor.map))
        actor.at, actor.orientation = field, orientation
        me.pin(spot)
        me.roster.file(me)

    def _time(self, route: Sequence[tuple[Spot, bool]], yards_per_s: float) -> None:
        me = self.me
        self._start = start = me.spot
        self._start_ms = start_ms = me.roster.counted_ms(me)
        self.yards_per_s = yards_per_s
        self.legs.clear()
        elapsed_ms = 1
        for end, given in route:
            elapsed_ms = int(elapsed_ms + geometry.distance(start, end) * 1000 / yards_per_s + 1e-6)
            self.legs.append(Leg(end, start_ms + elapsed_ms, given))
            start = end
        self._face_along()
        me.stir()

    def _advance(self, now_ms: int, announce: bool) -> None:
        me, legs = self.me, self.legs
        while announce and legs and legs[0].end_ms <= now_ms:
            leg = legs.popleft()
            self._start, self._start_ms = leg.end, leg.end_ms
            self._reach(leg.end)
            self._face_along()
            if leg.given and self.launcher is self.top:
                self.top.passed(me)
        if legs and now_ms > self._start_ms:
            leg = legs[0]
            share = min((now_ms - self._start_ms) / max(leg.end_ms - self._start_ms, 1), 1)
            self._reach(self._start + (leg.end - self._start) * share)

    def _face_along(self) -> None:
        if self.legs and self.legs[0].end != self._start:
            self.me.actor.orientation = geometry.bearing(self._start, self.legs[0].end)

    def _reach(self, spot: Spot) -> None:
        """Take the creature to a spot nearby, telling clients of each field on the way."""
        me, actor = self.me, self.me.actor
        place = actor.place
        goal = _on_map(place.grid, positions.field_at(place.spec, spot.real, spot.imag))
        if goal != actor.at and actor.alive:
            # A walk that it was told to take was planned from the field that it now leaves.
            walking.halt(actor)
            for field in find_path(place.grid, actor.at, goal) or ():
                actor.facing = heading(actor.at, field)
                place.shift(actor, field)
                me.world.emit(Moved(actor.key, field))
        me.pin(spot)
        me.roster.file(me)

    def _remove(self, slot: int) -> None:
        mover, self.slots[slot] = self.slots[slot], None
        self._find_top()
        if mover in self._unbegun:
            self._unbegun.remove(mover)
        elif mover is not None:
            mover.end(self.me)

    def _find_top(self) -> None:
        idle, active, controlled = self.slots
        self.top = controlled or active or idle or Mover()

    def _begin_top(self) -> bool:
        if self.top not in self._unbegun:
            return False
        self._unbegun.remove(self.top)
        self.top.begin(self.me)
        return True


def field_for(unit: Unit, spot: Spot) -> Point:
    """Return the field on which one at this spot is shown: the nearest that can be stood on."""
    grid = unit.actor.place.grid
    field = _on_map(grid, positions.field_at(unit.actor.place.spec, spot.real, spot.imag))
    return field if grid.walkable(field) else grid.nearest_free(field) or unit.actor.at


def random_spot(unit: Unit, centre: Spot, radius_yards: float) -> Spot:
    """Return a spot within a circle."""
    dice, key = unit.world.dice, unit.actor.key
    angle = dice.below(key, "spot", 3600) * math.tau / 3600
    return centre + geometry.direction(angle) * (
        radius_yards * dice.below(key, "spot", 1001) / 1000
    )


def _on_map(grid: Grid, field: Point) -> Point:
    return min(max(field[0], 0), grid.width - 1), min(max(field[1], 0), grid.height - 1)


def _corners(me: Creature, start: Spot, end: Spot) -> list[Spot]:
    """Return where a walk must turn to get round walls. Over open ground that is nowhere."""
    grid = me.actor.place.grid
    here, goal = field_for(me, start), field_for(me, end)
    if _is_open(grid, here, goal):
        return []
    corners, last = [], here
    for field in find_path(grid, here, goal) or ():
        if not _is_open(grid, here, field):
            corners.append(me.spot_of(last))
            here = last
        last = field
    return corners


def _is_open(grid: Grid, start: Point, end: Point) -> bool:
    across, down = end[0] - start[0], end[1] - start[1]
    steps, at = max(abs(across), abs(down)), start
    for step in range(1, steps + 1):
        to = start[0] + round(across * step / steps), start[1] + round(down * step / steps)
        if not grid.can_step(at, heading(at, to)):
            return False
        at = to
    return True
