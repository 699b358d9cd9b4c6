"""Going anywhere: wandering about, stumbling about, and running away."""

from __future__ import annotations

import math

from drypull_core.azerothcore.creatures import geometry
from drypull_core.azerothcore.creatures.brain import NEVER_MS
from drypull_core.azerothcore.creatures.flags import MoveKind
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import Mover, field_for, random_spot
from drypull_core.azerothcore.creatures.units import Creature, Unit
from drypull_core.support.limits import whole_ticks

_WANDER_REST_MS = (4000, 8000)
_FLIGHT_REST_MS = (800, 1500)
_STUMBLE_REST_MS = (600, 1200)
_SAFE_YARDS, _STUMBLE_YARDS = 28, 2


class _Roam(Mover):
    """Takes short trips, with a rest after each."""

    rest_ms = (0, 0)

    def __init__(self) -> None:
        self.rests_until_ms: int | None = 0
        """None while it is on a trip."""

    def update(self, me: Creature) -> bool:
        if me.held:
            me.motion.stop()
        elif self.rests_until_ms is None:
            if not me.motion.legs:
                rest_ms = me.world.dice.roll(me.actor.key, "roam", self.rest_ms)
                self.rests_until_ms = me.world.ms + whole_ticks(rest_ms)
        elif me.world.ms >= self.rests_until_ms:
            self.rests_until_ms = None
            self.set_off(me)
        return True

    def due_ms(self, me: Creature) -> int:
        return NEVER_MS if self.rests_until_ms is None or me.held else self.rests_until_ms

    def set_off(self, me: Creature) -> None:
        """Begin a trip."""


class Wander(_Roam):
    """Strolls around the spot where it began."""

    kind = MoveKind.WANDER
    rest_ms = _WANDER_REST_MS

    def __init__(self, radius_yards: float) -> None:
        super().__init__()
        self.radius_yards = radius_yards
        self.centre = 0j
        self.goal: Spot | None = None
        """The end of its last stroll, or the centre before its first."""

    def begin(self, me: Creature) -> None:
        self.centre = self.goal = me.spot
        wait_ms = me.world.dice.below(me.actor.key, "roam", _WANDER_REST_MS[0])
        self.rests_until_ms = me.world.ms + whole_ticks(wait_ms)

    def set_off(self, me: Creature) -> None:
        _go_if_open(me, random_spot(me, self.centre, self.radius_yards), walks=True)
        self.goal = me.motion.legs[-1].end

    def pause(self, me: Creature, duration_ms: int) -> None:
        self.rests_until_ms = me.world.ms + whole_ticks(duration_ms or NEVER_MS)

    def resume(self, me: Creature, delay_ms: int) -> None:
        self.rests_until_ms = me.world.ms + whole_ticks(delay_ms)
        me.stir()

    def way_back(self) -> Spot | None:
        return self.goal


class Confused(_Roam):
    """Stumbles about, within a step or two of the spot where it began."""

    kind = MoveKind.CONFUSED
    rest_ms = _STUMBLE_REST_MS

    def begin(self, me: Creature) -> None:
        me.motion.stop()
        self.centre = me.spot

    def set_off(self, me: Creature) -> None:
        _go_if_open(me, random_spot(me, self.centre, _STUMBLE_YARDS), walks=True)


class Flee(_Roam):
    """Runs from someone, and then about."""

    kind = MoveKind.FLEE
    rest_ms = _FLIGHT_REST_MS

    def __init__(self, terror: Unit) -> None:
        super().__init__()
        self.terror = terror

    def begin(self, me: Creature) -> None:
        me.motion.stop()

    def set_off(self, me: Creature) -> None:
        dice, key = me.world.dice, me.actor.key
        gap = max(me.gap_to(self.terror), 0)
        share = dice.roll(key, "roam", (40, 130)) / 100
        if 0.2 < gap < _SAFE_YARDS:
            veer = dice.roll(key, "roam", (-22, 22))
            angle = geometry.bearing(self.terror.spot, me.spot) + math.radians(veer)
        else:
            angle = math.radians(dice.below(key, "roam", 360))
        yards = _SAFE_YARDS - gap if gap < _SAFE_YARDS else 15
        _go_if_open(me, me.spot + geometry.direction(angle) * (yards * share), walks=False)


def _go_if_open(me: Creature, goal: Spot, walks: bool) -> None:
    """Go to the field nearest a spot. One that no walk leads to is a trip of no length."""
    field = field_for(me, goal)
    reachable = me.actor.place.grid.connected(me.actor.at, field)
    me.motion.go([me.spot_of(field) if reachable else me.spot], walks)
