"""Going to one place: a point that a script names, the end of a jump, or home."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import geometry, templates
from drypull_core.azerothcore.creatures.flags import MoveKind
from drypull_core.azerothcore.creatures.geometry import Spot
from drypull_core.azerothcore.creatures.motion import IDLE, Mover
from drypull_core.azerothcore.creatures.units import Creature

_SHORTEST_TRIP_YARDS = 0.2
_CHARGE_POINT = 1003


class ToPoint(Mover):
    """Goes to a spot, and tells the script. One that was stopped on the way counts as there."""

    kind = MoveKind.POINT

    def __init__(
        self, point: int, goal: Spot, orientation: float = 0, walks: bool | None = None
    ) -> None:
        self.point, self.goal, self.orientation, self.walks = point, goal, orientation, walks

    def begin(self, me: Creature) -> None:
        if me.held:
            return
        me.motion.stop()
        if geometry.distance(me.spot, self.goal) < 1e-4:
            self.goal += geometry.direction(me.orientation) * _SHORTEST_TRIP_YARDS
        me.motion.go([self.goal], self.walks)

    def update(self, me: Creature) -> bool:
        if me.held:
            me.motion.stop()
            return True
        return bool(me.motion.legs)

    def passed(self, me: Creature) -> None:
        if self.orientation > 0:
            me.actor.orientation = self.orientation

    def take_over(self, me: Creature) -> None:
        me.motion.stop()

    def end(self, me: Creature) -> None:
        if not me.motion.legs:
            me.brain.arrived(self.kind, self.point)


class Charge(ToPoint):
    """Rushes to a spot, at a speed of its own."""

    def __init__(self, goal: Spot, yards_per_s: float) -> None:
        super().__init__(_CHARGE_POINT, goal)
        self.yards_per_s = yards_per_s

    def begin(self, me: Creature) -> None:
        if not me.held:
            me.motion.go([self.goal], yards_per_s=self.yards_per_s)


class Jump(Mover):
    """Leaps to a spot."""

    kind = MoveKind.JUMP

    def __init__(self, goal: Spot, yards_per_s: float) -> None:
        self.goal, self.yards_per_s = goal, yards_per_s

    def begin(self, me: Creature) -> None:
        me.motion.go([self.goal], yards_per_s=self.yards_per_s)

    def update(self, me: Creature) -> bool:
        return bool(me.motion.legs)

    def end(self, me: Creature) -> None:
        me.brain.arrived(self.kind, 0)


class Home(Mover):
    """Runs home, or to where its path or stroll led. The evade ends with it, even if cut short."""

    kind = MoveKind.HOME

    def __init__(self) -> None:
        self.there = self.to_home = False

    def begin(self, me: Creature) -> None:
        idle = me.motion.slots[IDLE]
        way_back = idle.way_back() if idle else None
        self.to_home = way_back is None
        me.rooted, me.chases = templates.is_always_rooted(me), True
        me.motion.go([me.home if way_back is None else way_back], walks=False)

    def update(self, me: Creature) -> bool:
        self.there = not me.motion.legs
        return not self.there

    def end(self, me: Creature) -> None:
        me.actor.evading = False
        if self.there:
            if self.to_home:
                me.actor.orientation = me.home_orientation
            templates.load_addon(me)
            me.brain.reached_home()
