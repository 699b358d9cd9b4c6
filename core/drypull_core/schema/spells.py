"""Spells, their effects, and auras."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta

from drypull_core.schema.base import (
    Amount,
    AuraKey,
    Count,
    Fields,
    Ms,
    Percent,
    Roll,
    School,
    Spec,
    TemplateKey,
)
from drypull_core.support import limits

Actors = Annotated[int, Meta(ge=1, le=limits.ACTORS)]


class Chain(Spec, frozen=True):
    """Hops from the primary target to others, weaker each time."""

    targets: Actors = 3
    """Hits in all, the primary included."""
    jump_yards: Amount = Decimal(10)
    """The longest hop."""
    factor: Amount = Decimal(1)
    """Each hit is this times the one before."""
    from_caster: bool = False
    """Measure the pool and every hop from the caster."""
    pick: Literal["nearest", "most_hurt"] = "nearest"
    """`most_hurt` takes whoever misses the most health, and nobody at full health."""


class Area(Spec, frozen=True):
    """Hits everyone around a point who is alive and outside a safezone."""

    radius_yards: Amount = Decimal(0)
    """How far it reaches."""
    radius_fields: Fields | None = None
    """The radius in fields, in place of `radius_yards`."""
    shape: Literal["circle", "square"] = "circle"
    """A square measures along the longer axis."""
    inclusive: bool = True
    """Whether someone exactly at the radius is hit."""
    around: Literal["target", "caster"] = "target"
    """The centre. A ground spell's target is its field."""
    players_only: bool = False
    """Leave NPCs out."""


class Push(Spec, frozen=True):
    """Moves each target straight away from the caster."""

    distance_fields: Fields
    """The full distance."""
    limited_distance_fields: Fields | None = None
    """The most that a class outside `fully_pushed_classes` goes."""
    fully_pushed_classes: tuple[int, ...] = ()
    """The classes that `limited_distance_fields` does not hold back."""


class Summon(Spec, frozen=True):
    """Brings creatures in around the caster."""

    template: TemplateKey
    """What to summon."""
    count: Actors = 1
    """How many."""
    refill: bool = False
    """Summon only as many as bring the caster's living summons back to `count`."""
    radius_fields: Fields = 3
    """How far from the caster they may appear."""


class Spell(Spec, frozen=True):
    """Anything that is cast. Its effects apply in the order of the keys here."""

    name: str = ""
    """Shown in the log; made from the key when left out."""
    id: Count = 0
    """The server's spell id, which addons see."""
    school: School = "physical"
    """Armor cuts physical damage, and resistance every other school's."""
    target: Literal["enemy", "friend", "self", "ground"] = "enemy"
    """What it is cast on. With an `area`, only `friend` hits friends."""
    range_yards: Amount = Decimal(30)
    """The longest distance to the target. A neighbouring field is always in range."""
    min_range_yards: Amount = Decimal(0)
    """The shortest distance to the target."""
    helpful: bool = False
    """It does its targets no harm, so it starts no fight."""
    prevented_by: Literal["silence", "pacify", "nothing"] = "silence"
    """What keeps a caster from casting it, besides a stun, fear or confusion."""
    needs_sight: bool = True
    """Whether a wall between the caster and the target stops it."""
    cast_ms: Ms = 0
    """The cast time, before haste."""
    channel_ms: Ms = 0
    """The length of the channel that follows the cast. Effects then land on each tick."""
    tick_ms: Ms = 1000
    """The time between a channel's ticks."""
    repeat_ms: Ms = 0
    """Makes it an auto-repeat shot, with this time between shots."""
    cooldown_ms: Ms = 0
    """Counted from when the spell goes."""
    gcd: bool = True
    """Whether it starts, and waits for, the global cooldown."""
    mana: Count = 0
    """Paid when the spell goes."""
    item: Count = 0
    """The id of the item that it is cast from."""
    usable_in_combat: bool = True
    """When false, a cast in combat fails with `in_combat`."""
    damage_aborts: bool = False
    """A direct hit ends the cast instead of pushing it back."""
    chain: Chain | None = None
    """Makes it a chain."""
    area: Area | None = None
    """Makes it hit an area."""
    damage: Roll = 0
    """Flat damage."""
    weapon_factor: Amount = Decimal(0)
    """Adds one roll of the caster's attack damage, times this."""
    threat_factor: Amount = Decimal(1)
    """Threat for each point of damage."""
    heal: Roll = 0
    """Flat healing."""
    heal_current_pct: Percent = 0
    """Heals this share of the target's current health."""
    interrupt: bool = False
    """Cancels the target's cast or channel."""
    taunt: bool = False
    """Puts the caster at the top of the target's threat."""
    push: Push | None = None
    """Pushes each target, even one that it misses."""
    aura: AuraKey | None = None
    """Applied to each target that it hits."""
    summon: Summon | None = None
    """Summons creatures."""
    teleport_home: bool = False
    """Takes the caster back to where they entered the world."""
    effect: str | None = None
    """A plugin's spell effect, run on each target that it hits."""


class Aura(Spec, frozen=True):
    """A lasting effect on an actor. Applying it again restarts it."""

    name: str = ""
    """Shown on the screen; made from the key when left out."""
    duration_ms: Ms = 0
    """0 lasts until death."""
    harmful: bool = False
    """Shown as a debuff."""
    school: School = "physical"
    """The school of its damage."""
    tick_ms: Ms = 1000
    """The time between ticks of `damage` and `heal`."""
    damage: Roll = 0
    """Damage on each tick."""
    heal: Roll = 0
    """Healing on each tick."""
    haste_pct: Annotated[int, Meta(ge=-90, le=1000)] = 0
    """Speeds up swings, shots and casts."""
    speed_pct: Annotated[int, Meta(ge=-90, le=1000)] = 0
    """Changes walking speed."""
    damage_done_pct: Annotated[int, Meta(ge=-100, le=10_000)] = 0
    """Changes the damage that the bearer deals."""
    damage_taken_pct: Annotated[int, Meta(ge=-100, le=10_000)] = 0
    """Changes the damage that the bearer takes; -100 is invincible."""
    stuns: bool = False
    """The bearer cannot walk, swing, cast or be pushed."""
    freezes: bool = False
    """The bearer cannot walk or be pushed."""
