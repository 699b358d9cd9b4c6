"""Whom a spell reaches, and whom it passes over."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal

from msgspec import Struct, field

from drypull_core.engine.actor import Actor
from drypull_core.schema.effects import Effect
from drypull_core.space.areas import Vector
from drypull_core.space.geometry import Point

_ONE = Decimal(1)


class Hit(Struct):
    """One target of one effect."""

    target: Actor
    missed: bool = False
    hop: int | None = None
    origin: Actor | None = None
    factor: Decimal = _ONE
    hidden: bool = False
    """A chain went through the target, but the caster could not see it."""
    immune_to: str | None = None
    reflected: bool = False
    evaded: bool = False

    @property
    def lands(self) -> bool:
        """Whether the effect applies to the target."""
        return not (self.missed or self.hidden or self.immune_to or self.reflected or self.evaded)


class Spared(Struct):
    """Someone who was passed over, and why."""

    actor: Actor
    reason: str
    detail: str


class Reach(Struct):
    """Where one effect goes."""

    effect: Effect
    place: Point
    """Where the spell is aimed, once the effect's `spot` has moved it."""
    hits: Sequence[Hit] = ()
    centre: Point | None = None
    """Its area's."""
    direction: Vector = (0, 0)
    """The way that its cone opens."""
    about: str = ""
    spared: Sequence[Spared] = ()
    damage: tuple[int, int] | None = None
    """Rolled once for all its targets, as an exact fraction, so that a chain rounds only once."""
    healing: int = 0
    off_map: bool = False
    """The place is only the nearest to one that lies beyond this map."""


class Plan(Struct):
    """All of a spell's targets, chosen before any is touched."""

    reaches: list[Reach] = field(default_factory=list)
    centre: Point | None = None
    """The place that clients are told of."""
    place: Point | None = None
    """The field that it is aimed at, when it has one besides its targets."""
    by_target: dict[Actor, list[tuple[Reach, Hit]]] = field(default_factory=dict)
    """Each target's effects. Targets are in the order in which they were first reached."""

    def add(self, reach: Reach) -> None:
        """Take in one more effect."""
        self.reaches.append(reach)
        for hit in reach.hits:
            self.by_target.setdefault(hit.target, []).append((reach, hit))

    def landed(self) -> list[Actor]:
        """Return those to whom at least one effect applies."""
        landed = []
        for target, own in self.by_target.items():
            for _, hit in own:
                if hit.lands:
                    landed.append(target)
                    break
        return landed

    def missed(self) -> list[Actor]:
        """Return those whom the spell misses."""
        return [each for each, own in self.by_target.items() if own[0][1].missed]
