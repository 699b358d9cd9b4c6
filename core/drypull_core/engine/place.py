"""A map while the world runs: its grid, and who is on it."""

from __future__ import annotations

from bisect import insort
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING

from drypull_core.engine.sectors import Sectors, nearest_first
from drypull_core.schema.maps import MapSpec
from drypull_core.schema.rules import Rules
from drypull_core.space.geometry import NEIGHBOUR2, Point
from drypull_core.space.grid import Grid, limit2

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor, Sides

_CROWD = 128
"""Up to this many, measuring the distance to each is quicker than filing them."""


class Place:
    """One map. Its grid is built only when a rule first needs it."""

    def __init__(self, key: str, spec: MapSpec, rules: Rules, settled: set[Actor]) -> None:
        self.key = key
        self.spec = spec
        self.teams: dict[str, list[Actor]] = {"party": [], "enemy": [], "neutral": []}
        """Each team's actors, dead ones included, in order of entry into the world."""
        self.sides: Sides | None = None
        """Set where factions decide who fights, in place of teams."""
        self.standing: dict[Point, int] = {}
        """How many actors are on each occupied field. They block nobody; AI avoids them."""
        self.settled = settled
        """The world's."""
        self.unhurt: set[str] = set()
        """Teams in which a healer has found nobody to heal, until one of them is hurt or joins."""
        self._sectors: dict[str, Sectors] = {}
        self.adopt(rules)

    @cached_property
    def grid(self) -> Grid:
        """The terrain."""
        return Grid(self.spec.rows, self.spec.yards_per_field, self.standing)

    def adopt(self, rules: Rules) -> None:
        """Forget all that followed from other rules."""
        self._rules = rules
        self.melee2 = max(limit2(rules.melee_yards, self.spec.yards_per_field), NEIGHBOUR2)
        """The greatest squared distance of a swing, for those with no range of their own."""
        self.settled.clear()
        self.unhurt.clear()

    def redraw(self, spec: MapSpec) -> None:
        """Take other terrain."""
        self.spec = spec
        self.adopt(self._rules)
        vars(self).pop("grid", None)

    def everyone(self) -> list[Actor]:
        """Return all actors here, in order of entry."""
        return sorted(chain.from_iterable(self.teams.values()), key=entry_order)

    def nearest_first(self, team: str, at: Point, within2: int) -> Iterable[Actor]:
        """Return a team's actors within a squared distance, nearest first. Ties go by entry."""
        actors = self.teams[team]
        if len(actors) <= _CROWD:
            return nearest_first(actors, at, within2)
        if team not in self._sectors:
            self._sectors[team] = Sectors(actors)
        return self._sectors[team].nearest_first(at, within2)

    def add(self, actor: Actor) -> None:
        """Put an actor on this map, at its own `at`."""
        insort(self.teams[actor.spec.team], actor, key=entry_order)
        self.unhurt.clear()
        self.standing[actor.at] = self.standing.get(actor.at, 0) + 1
        if sectors := self._sectors.get(actor.spec.team):
            sectors.add(actor, actor.at)

    def remove(self, actor: Actor) -> None:
        """Take an actor off this map."""
        self.teams[actor.spec.team].remove(actor)
        self.settled.clear()
        if left := self.standing.pop(actor.at) - 1:
            self.standing[actor.at] = left
        if sectors := self._sectors.get(actor.spec.team):
            sectors.remove(actor, actor.at)

    def shift(self, actor: Actor, to: Point) -> None:
        """Move an actor to another field of this map."""
        start, standing = actor.at, self.standing
        actor.at = to
        if left := standing.pop(start) - 1:
            standing[start] = left
        standing[to] = standing.get(to, 0) + 1
        self.settled.clear()
        if self._sectors and (sectors := self._sectors.get(actor.spec.team)):
            sectors.move(actor, start, to)


entry_order: Callable[[Actor], int] = attrgetter("number")
"""The sort key that settles every tie."""
