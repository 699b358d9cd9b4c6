"""What one run of a sweep comes to, and the sink that measures it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from drypull_core.feed.events.actors import Died, Spawned
from drypull_core.feed.events.base import Event, Point
from drypull_core.feed.events.combat import Damage
from drypull_core.feed.events.world import Ended

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor
    from drypull_core.engine.world import World

Outcome = Literal["won", "lost", "undecided"]


class Task(NamedTuple):
    """One run to make."""

    seed: int
    variant: int


class Who(NamedTuple):
    """An actor of the scenario, or all those that are spawned from one template."""

    key: str
    name: str
    team: str


class Death(NamedTuple):
    """Who died, and where."""

    who: Who
    map: str
    at: Point


class Fault(NamedTuple):
    """Something that went wrong in a run."""

    kind: Literal["check", "invariant", "crash", "worker"]
    title: str
    """The same for every run that goes wrong in this way."""
    detail: str
    ms: int = 0
    check: str = ""
    """For an invariant: an `expect` line that fails for as long as the fault is there."""


@dataclass(slots=True)
class Result:
    """One run. Every figure is a whole number, so sums do not depend on their order."""

    task: Task
    outcome: Outcome = "undecided"
    duration_ms: int = 0
    """Until the fight was decided, or else the whole run."""
    deaths: list[Death] = field(default_factory=list)
    damage: Counter[tuple[str, Who]] = field(default_factory=Counter)
    """By spell and target. The spell is empty for a swing."""
    added_maps: dict[str, str] = field(default_factory=dict)
    """The rows of each map that a plugin drew and that someone died on."""
    event_types: set[str] = field(default_factory=set)
    explored: int = 0
    """How many lines the explorer played."""
    faults: tuple[Fault, ...] = ()

    @property
    def crashed(self) -> bool:
        """Whether it was cut short by an exception, or by the death of its process."""
        return any(fault.kind in ("crash", "worker") for fault in self.faults)

    @property
    def party_deaths(self) -> int:
        """How many of the party died."""
        return sum(death.who.team == "party" for death in self.deaths)

    def damage_to(self, team: str) -> int:
        """Return all the damage that one team took."""
        return sum(amount for (_, who), amount in self.damage.items() if who.team == team)


class Meter:
    """A sink that fills in a `Result`."""

    def __init__(self, result: Result) -> None:
        self._result = result
        # An actor may be gone by the end of the tick in which it dies, so each is held on to.
        self._actors: dict[str, tuple[Who, Actor | Spawned]] = {}

    def on_line(self, ms: int, text: str) -> None:
        """Lines measure nothing."""

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Count a batch of events."""
        result = self._result
        if result.outcome == "undecided":
            result.duration_ms = world.ms
        for event in events:
            result.event_types.add(event.type)
            if type(event) is Damage:
                result.damage[event.spell or "", self._actors[event.target][0]] += event.amount
            elif type(event) is Spawned:
                self._on_spawn(world, event)
            elif type(event) is Died:
                who, body = self._actors[event.actor]
                result.deaths.append(Death(who, body.map, body.at))
                if body.map in world.added_maps:
                    result.added_maps[body.map] = world.added_maps[body.map].rows
            elif type(event) is Ended:
                result.outcome = event.outcome

    def _on_spawn(self, world: World, event: Spawned) -> None:
        key = event.actor if event.actor in world.content.actors else event.template or event.actor
        body = world.actors.get(event.actor, event)
        self._actors[event.actor] = Who(key, event.name, event.team), body
