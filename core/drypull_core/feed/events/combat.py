"""Blows, healing, threat and auras."""

from decimal import Decimal
from typing import Literal

from drypull_core.feed.events.base import ActorName, AuraName, Event, SpellName
from drypull_core.schema.base import School

REASONS = {
    "dead": "dead",
    "out_of_pool": "outside the pool",
    "out_of_jump": "too far to jump to",
    "not_nearest": "not the nearest",
    "not_most_hurt": "not the most hurt",
    "full_health": "at full health",
    "out_of_radius": "outside the radius",
    "not_player": "not a player",
    "evading": "evading",
    "chance": "the roll went against it",
    "no_target": "there is no target",
    "actor_limit": "the world is full",
    "no_room": "there is no free field",
    "no_attack": "there is nothing to swing with",
    "not_casting": "not casting",
}
ABOUT = ("chain", "area", "ai", "damage", "summon", "swing", "interrupt")


class Swung(Event, frozen=True, tag="swung"):
    """A melee swing. Its `damage` or `missed` follows."""

    actor: ActorName
    target: ActorName
    hand: Literal["main", "off"]
    next_ms: int
    """When this hand may swing again."""

    log = "{actor} swings at {target}"
    topic = "detail"


class Damage(Event, frozen=True, tag="damage"):
    """An actor lost health."""

    source: ActorName | None
    target: ActorName
    spell: SpellName | None
    """Null for a swing."""
    amount: int
    """After mitigation, and not cut to the health that was left."""
    health: int
    """What the target has left."""
    school: School
    mitigated: int
    critical: bool
    periodic: bool
    hop: int | None
    """The hop of a chain, from 0."""
    absorbed: int = 0
    """What shields soaked up, which is not in `amount`."""

    log = tuple(
        f"{lead} for {{amount}}[{{critical?}}, critical][ ({{mitigated}} mitigated)]"
        "[ ({absorbed} absorbed)]"
        for lead in (
            "{source}'s {spell}[ hop {hop}] hits {target}",
            "{source} hits {target}",
            "{target} is hit",
        )
    )
    topic = "combat"


class Missed(Event, frozen=True, tag="missed"):
    """A swing or a spell missed."""

    source: ActorName
    target: ActorName
    spell: SpellName | None

    log = ("{source}'s {spell} misses {target}", "{source} misses {target}")
    topic = "combat"


class Heal(Event, frozen=True, tag="heal"):
    """An actor was healed."""

    source: ActorName | None
    target: ActorName
    spell: SpellName | None
    amount: int
    """Overhealing included."""
    health: int
    overheal: int
    periodic: bool
    hop: int | None

    log = (
        "{source}'s {spell}[ hop {hop}] heals {target} for {amount}[ ({overheal} over)]",
        "{target} is healed for {amount}[ ({overheal} over)]",
    )
    topic = "combat"


class ChainHop(Event, frozen=True, tag="chain_hop"):
    """A chain reached someone. Hop 0 is the primary, and its origin is the caster."""

    caster: ActorName
    spell: SpellName
    hop: int
    origin: ActorName
    target: ActorName
    factor: Decimal

    log = (
        "{hop?}{caster}'s {spell} jumps {origin} → {target} (×{factor})",
        "{caster}'s {spell} strikes {target}",
    )
    topic = "combat"


class Targeted(Event, frozen=True, tag="targeted"):
    """An actor turned to attack someone, or stopped attacking."""

    actor: ActorName
    target: ActorName | None

    log = ("{actor} attacks {target}", "{actor} stops attacking")
    topic = "combat"


class CombatChanged(Event, frozen=True, tag="combat_changed"):
    """An actor entered or left combat."""

    actor: ActorName
    in_combat: bool

    log = ("{in_combat?}{actor} enters combat", "{actor} leaves combat")
    topic = "detail"


class Evaded(Event, frozen=True, tag="evaded"):
    """A creature gave up its fight, and heads home to heal."""

    actor: ActorName
    cause: Literal["leash", "no_foes", "script"]

    log = "{actor} evades ({cause})"
    topic = "combat"


class PhaseChanged(Event, frozen=True, tag="phase_changed"):
    """A creature entered a phase."""

    actor: ActorName
    phase: int

    log = "{actor} enters phase {phase}"
    topic = "combat"


class AuraApplied(Event, frozen=True, tag="aura_applied"):
    """An actor gained an aura, or its aura started again."""

    actor: ActorName
    aura: AuraName
    source: ActorName | None
    spell: SpellName | None
    duration_ms: int
    ends_ms: int | None
    """Null when it lasts until death."""
    stacks: int = 1
    absorb: int = 0
    """The damage that it can soak up."""
    copy: int = 0
    """Where casters each have a copy of it: which one this is, oldest first and from 0."""

    log = "{actor} gains {aura}[ for {duration_ms}]"
    topic = "combat"


class AuraRemoved(Event, frozen=True, tag="aura_removed"):
    """An aura ended."""

    actor: ActorName
    aura: AuraName
    copy: int = 0
    """As in `aura_applied`. The later copies move up."""

    log = "{aura} fades from {actor}"
    topic = "combat"
