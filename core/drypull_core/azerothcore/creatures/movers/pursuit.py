"""Chasing a victim, and following someone."""

from __future__ import annotations

import math

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.flags import MoveKind
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import Mover
from drypull_core.azerothcore.creatures.units import Creature, Unit
from drypull_core.space.geometry import DIRECTIONS
from drypull_core.support.limits import TICK_MS

_CONTACT_YARDS = 0.5
_BODY_RADIUS_YARDS = 0.389
_RECHECK_MS = 400
_SHORT_CAST_MS = 1000
_NO_POINT = -1


class _Pursuit(Mover):
    def __init__(self, target: Unit) -> None:
        self.target = target
        self.seen_at: Spot | None = None
        """Where the target was when it last chose a line."""
        self.under_way = False

    def begin(self, me: Creature) -> None:
        self.target.pursuers[me] = None
        self.seen_at = None

    def take_over(self, me: Creature) -> None:
        self.begin(me)

    def end(self, me: Creature) -> None:
        self.target.pursuers.pop(me, None)

    def _has_lost(self, me: Creature) -> bool:
        return not self.target.present or self.target.actor.place is not me.actor.place

    def _halt(self, me: Creature) -> None:
        me.motion.stop()
        self.seen_at, self.under_way = None, False


class Chase(_Pursuit):
    """Closes on the victim, to melee range or to a given gap."""

    kind = MoveKind.CHASE

    def __init__(self, target: Unit, gap_yards: float | None, angle: float | None) -> None:
        super().__init__(target)
        self.gap_yards, self.angle = gap_yards, angle
        self.recheck_ms = 0
        self.backing_to: float | None = None
        """The gap that it will keep, once it has backed away."""
        self.renews_leash = False
        """It is held up, which renews its leash on every tick, also on those with no update."""

    def begin(self, me: Creature) -> None:
        super().begin(me)
        self.renews_leash = False

    def update(self, me: Creature) -> bool:
        if self._has_lost(me):
            return False
        target, now_ms = self.target, me.world.ms
        held_up = me.held or me.actor.target is not target.actor
        self._mind_leash(me, held_up and me.chases and not _is_in_a_short_cast(me))
        if held_up or not me.chases:
            self._halt(me)
            return True
        gap_yards = _CONTACT_YARDS if self.gap_yards is None else self.gap_yards
        goal_yards = me.reach + target.reach + gap_yards
        if self.under_way and now_ms >= self.recheck_ms:
            self.recheck_ms = now_ms + _RECHECK_MS
            placed = self.backing_to is None and self.angle is None
            if placed and me.yards_to(target) <= goal_yards and me.has_sight_of(target):
                me.motion.stop()
        if self.under_way and not me.motion.legs:
            self._arrive(me)
        elif self.backing_to is None and self.seen_at != target.spot:
            self.seen_at = target.spot
            self._choose_line(me, goal_yards)
        return True

    def back_away(self, me: Creature, yards: float) -> None:
        """Put a gap between itself and the victim, and keep it."""
        target = self.target
        goal = geometry.towards(target.spot, me.spot, target.reach + _BODY_RADIUS_YARDS + yards)
        me.motion.go([goal], walks=False)
        self.backing_to, self.under_way = yards, True

    def _mind_leash(self, me: Creature, renews: bool) -> None:
        if renews:
            me.leash_ms = me.world.ms
        elif self.renews_leash:
            me.leash_ms = max(me.leash_ms, me.world.ms - TICK_MS)
        self.renews_leash = renews

    def _choose_line(self, me: Creature, goal_yards: float) -> None:
        target, yards = self.target, me.yards_to(self.target)
        if not me.has_sight_of(target):
            goal, self.seen_at = target.spot, target.spot
        elif self.angle is not None and self._is_out_of_place(me, self.angle, goal_yards):
            side = geometry.direction(target.orientation + self.angle)
            goal = target.spot + side * (goal_yards - me.reach)
        elif yards > goal_yards + 1e-6:
            goal = geometry.towards(target.spot, me.spot, goal_yards)
        else:
            if self.under_way:
                me.motion.stop()
            return
        me.motion.go([goal], walks=False)
        self.under_way = True

    def _is_out_of_place(self, me: Creature, angle: float, goal_yards: float) -> bool:
        """Two that chase each other keep no angle."""
        target = self.target
        if isinstance(target, Creature) and target.actor.target is me.actor:
            return False
        off = geometry.bearing(target.spot, me.spot) - target.orientation - angle
        askew = abs(math.remainder(off, math.tau)) > math.pi / 4
        return askew or me.yards_to(target) > goal_yards

    def _arrive(self, me: Creature) -> None:
        self.under_way = False
        me.actor.orientation = geometry.bearing(me.spot, self.target.spot)
        if self.backing_to is not None:
            self.gap_yards = me.chase_yards = self.backing_to
            self.backing_to = self.seen_at = None
            return
        if self.seen_at != self.target.spot:
            me.stir()
        elif me.actor.place.standing[me.actor.at] > 1:
            self._step_aside(me)
        me.brain.arrived(self.kind, _NO_POINT)

    def _step_aside(self, me: Creature) -> None:
        """Make room for another on the same field, as the server's creatures do round a victim."""
        place, (x, y) = me.actor.place, me.actor.at
        most_yards = max(me.yards_to(self.target), me.melee_yards(self.target) - _CONTACT_YARDS)
        turn = me.order % len(DIRECTIONS)
        for step in DIRECTIONS[turn:] + DIRECTIONS[:turn]:
            field = x + step[0], y + step[1]
            if field not in place.standing and place.grid.can_step((x, y), step):
                spot = me.spot_of(field)
                if geometry.distance(spot, self.target.spot) <= most_yards:
                    me.motion.go([spot], walks=False)
                    return


class Follow(_Pursuit):
    """Keeps a place beside someone."""

    kind = MoveKind.FOLLOW

    def __init__(self, target: Unit, gap_yards: float, angle: float) -> None:
        super().__init__(target)
        self.gap_yards, self.angle = gap_yards, angle

    def update(self, me: Creature) -> bool:
        if self._has_lost(me):
            return False
        target = self.target
        if me.held:
            self._halt(me)
        elif self._has_drifted():
            self.seen_at = target.spot
            offset = geometry.direction(target.orientation + self.angle)
            goal = target.spot + offset * (me.reach + self.gap_yards)
            me.motion.go([goal], target.walking, self._pace(me))
            self.under_way = True
        elif self.under_way and not me.motion.legs:
            self.under_way = False
            me.actor.orientation = target.orientation
            me.brain.arrived(self.kind, _NO_POINT)
        return True

    def _has_drifted(self) -> bool:
        if self.seen_at is None:
            return True
        slack = 0.25 + (2 * self.gap_yards if isinstance(self.target, Creature) else 0)
        yards = geometry.distance(self.seen_at, self.target.spot)
        return yards * yards > slack

    def _pace(self, me: Creature) -> float:
        """Out of combat it keeps step with another creature."""
        target = self.target
        if me.actor.threat or not isinstance(target, Creature):
            return 0
        motion = target.motion
        return motion.yards_per_s if motion.legs else motion.speed(target.walking)


def chase(
    me: Creature, target: Unit, gap_yards: float | None = None, angle: float | None = None
) -> None:
    """Chase someone. A chase that is under way only changes its aim."""
    under_way = me.motion.top
    if isinstance(under_way, Chase):
        under_way.end(me)
        under_way.target, under_way.gap_yards, under_way.angle = target, gap_yards, angle
        under_way.begin(me)
        me.stir()
    elif target is not me:
        me.motion.start(Chase(target, gap_yards, angle))


def follow(me: Creature, target: Unit, gap_yards: float, angle: float) -> None:
    """Follow someone, at an angle from where they look."""
    if target is not me:
        me.motion.start(Follow(target, gap_yards, angle))


def _is_in_a_short_cast(me: Creature) -> bool:
    cast = me.actor.cast
    return cast is not None and cast.spell.rooted and cast.spell.cast_ms <= _SHORT_CAST_MS
