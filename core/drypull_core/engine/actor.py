"""An actor's state. The rules change it, and emit an event for whatever a client can see."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING, Protocol

from msgspec import Struct
from msgspec.structs import astuple, replace

from drypull_core.engine.sectors import nearest_first
from drypull_core.engine.state import States
from drypull_core.engine.timers import Timer
from drypull_core.schema.actors import Template
from drypull_core.schema.effects import Effect
from drypull_core.schema.spells import Aura, AuraPart, Spell
from drypull_core.space.geometry import Point

if TYPE_CHECKING:
    from drypull_core.engine.place import Place

_HOSTILE_TEAM = {"party": "enemy", "enemy": "party"}


class Cast(Struct, eq=False):
    """A cast, a channel or an auto-repeat shot under way."""

    key: str
    spell: Spell
    target: Actor | None
    at: Point | None
    started_ms: int
    total_ms: int
    ends_ms: int
    channelling: bool = False
    next_tick_ms: int = 0
    hits_taken: int = 0
    missed: tuple[Actor, ...] = ()
    timer: Timer | None = None
    triggered: bool = False
    by_aura: bool = False
    free: bool = False
    amounts: tuple[int | None, ...] = ()
    """Those that replace its effects' own, by each effect's `number`."""
    source: Actor | None = None
    """Whose doing it counts as, when that is not its caster."""
    held: list[tuple[Actor, ActiveAura]] = []
    """The auras that it has applied."""

    def __reduce__(self) -> tuple[object, ...]:
        # Its timer may lead back to it, so that is set only once the copy exists.
        untimed = astuple(replace(self, timer=None))
        return Cast, untimed, (None, {"timer": self.timer})

    def amount_for(self, effect: Effect) -> int | None:
        """Return the amount that replaces an effect's own, if any does."""
        index = max(effect.number - 1, 0)
        return self.amounts[index] if index < len(self.amounts) else None

    @property
    def ticking(self) -> bool:
        """Whether it is a channel whose effects land on each tick."""
        return self.channelling and not self.spell.channel_holds_auras


@dataclass(slots=True, eq=False)
class ActiveAura:
    """An aura on an actor."""

    key: str
    aura: Aura
    source: Actor | None
    spell: str | None
    stacks: int = 1
    parts: tuple[AuraPart, ...] = ()
    """What it does to this actor, with the amounts that its source gave it."""
    tags: frozenset[str] = frozenset()
    started_ms: int = 0
    ends_ms: int | None = None
    clock_ms: int = 0
    """Its ticks count from then."""
    ticked_ms: int = 0
    """No tick up to then is still due."""
    timer: Timer | None = None
    done_pct: int | None = None
    """Its source's `damage_done_pct`, where that is fixed when it is applied."""
    absorb: int = 0
    """What it can still soak up."""
    damage_taken: int = 0
    procs: int = 0
    proc_ready_ms: int = 0
    proccing: bool = False
    removed: bool = False
    others: list[ActiveAura] = field(default_factory=list)
    """On the copy that is in `Actor.auras`: the later copies, which other casters gave."""

    def does(self, key: str) -> bool:
        """Tell whether any of its parts has this switch on, such as `stuns`."""
        return any(getattr(part, key) for part in self.parts)


@dataclass(slots=True, eq=False)
class Walk:
    """Where an actor is going."""

    path: list[Point] = field(default_factory=list)
    """The fields still to walk, the next one last."""
    heading_for: Point | None = None
    on_arrival: Callable[[], None] | None = None
    ready_ms: int = 0
    """When it may take its next step."""
    served: tuple[object, ...] = ()
    """What steering last found to be near enough and in sight, so as not to look again."""
    timer: Timer | None = None


class Sides(Protocol):
    """Who may fight whom, on a map where that is more than a matter of teams."""

    def may_attack(self, attacker: Actor, target: Actor) -> bool:
        """Tell whether one may aim a blow or a harmful spell at the other, dead or alive."""

    def shield(self, attacker: Actor, target: Actor) -> str | None:
        """Return what keeps one from aiming at the other, their sides apart, in words."""

    def may_fight(self, one: Actor, other: Actor) -> bool:
        """Tell whether the two can be in combat with each other."""

    def are_friends(self, one: Actor, other: Actor) -> bool:
        """Tell whether one may help the other."""


@dataclass(slots=True, eq=False)
class Actor:
    """A player, a creature or an object.

    Its fields are what several mechanics read. What only one needs is in `state`.
    """

    key: str
    number: int
    template: str | None
    spec: Template
    place: Place
    at: Point
    home: tuple[str, Point]
    health: int
    mana: int
    copper: int
    flags: tuple[str, ...]
    items: tuple[int, ...]
    builtin_ai: str | None
    """Its `spec.ai`, or None where that names a plugin's brain."""
    summoner: Actor | None = None
    alive: bool = True
    """False once it is dead, or has left the world."""
    controlled: bool = False
    flying: bool = False
    facing: Point = (0, 1)
    exact: tuple[float, float] | None = None
    """Where it is between fields, for one that moves as a server's creature does."""
    orientation: float | None = None
    """Where such an actor looks, in radians from north towards west."""
    bulk_yards: Decimal = Decimal(0)
    """How much further its body reaches than `rules.range.reach_yards`, or less far."""
    pose: str | None = None
    walk: Walk = field(default_factory=Walk)
    target: Actor | None = None
    threat: dict[Actor, int] = field(default_factory=dict)
    """Each foe's threat. Foes always hold each other, and an actor with any is in combat."""
    evading: bool = False
    phase: int = 0
    auras: dict[str, ActiveAura] = field(default_factory=dict)
    aura_keys: frozenset[str] = frozenset()
    """Every key that a part of its auras sets, so that a rule can skip looking for any other.

    It may still hold those of auras that have ended.
    """
    stunned: bool = False
    frozen: bool = False
    feared: bool = False
    confused: bool = False
    silenced: bool = False
    pacified: bool = False
    """It cannot swing."""
    cast: Cast | None = None
    state: States = field(default_factory=States)

    def __repr__(self) -> str:
        return f"<Actor {self.key}>"

    @property
    def name(self) -> str:
        """The name that people read."""
        return self.spec.name

    @property
    def map(self) -> str:
        """The key of the map that it is on."""
        return self.place.key

    @property
    def in_combat(self) -> bool:
        """Whether it has any foe."""
        return bool(self.threat)

    def every_aura(self) -> Iterator[ActiveAura]:
        """Yield all its auras, with each caster's copy."""
        for active in self.auras.values():
            yield active
            yield from active.others

    def copies(self, key: str) -> list[ActiveAura]:
        """Return its copies of one aura, oldest first."""
        first = self.auras.get(key)
        return [] if first is None else [first, *first.others]

    def is_enemy_of(self, other: Actor) -> bool:
        """Tell whether the two may fight."""
        if self.place.sides is not None:
            return self.place.sides.may_attack(self, other)
        hostile = _HOSTILE_TEAM.get(self.spec.team) == other.spec.team
        return hostile and not (self.spec.object or other.spec.object)

    def why_not_aim_at(self, other: Actor) -> str:
        """Return a refused target's name, with the reason where more than teams is behind it."""
        sides = self.place.sides
        return (sides.shield(self, other) if sides else None) or other.name

    def is_friend_of(self, other: Actor) -> bool:
        """Tell whether it may help the other."""
        if self.place.sides is not None:
            return self.place.sides.are_friends(self, other)
        return self.spec.team == other.spec.team and not other.spec.object

    def enemies(self) -> list[Actor]:
        """Return its enemies on this map, dead ones included, in order of entry."""
        if self.place.sides is not None:
            return [each for each in self.place.everyone() if self.is_enemy_of(each)]
        team = _HOSTILE_TEAM.get(self.spec.team)
        return [each for each in self.place.teams[team] if not each.spec.object] if team else []

    def rivals_within(self, limit2: int) -> Iterable[Actor]:
        """Return its enemies within a squared distance, and their objects, nearest first."""
        if self.place.sides is not None:
            return nearest_first(self.enemies(), self.at, limit2)
        team = _HOSTILE_TEAM.get(self.spec.team)
        return self.place.nearest_first(team, self.at, limit2) if team else ()

    def friends(self) -> list[Actor]:
        """Return its team on this map, itself and dead ones included, in order of entry."""
        if self.place.sides is not None:
            return [each for each in self.place.everyone() if self.is_friend_of(each)]
        return [each for each in self.place.teams[self.spec.team] if not each.spec.object]


def key_of(actor: Actor | None) -> str | None:
    """Return the key by which an event names an actor, or None for nobody."""
    return None if actor is None else actor.key
