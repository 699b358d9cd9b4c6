"""One effect of a spell: whom it reaches, and what it does to them."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import astuple

from drypull_core.schema.base import (
    Amount,
    AuraKey,
    Count,
    Fields,
    Ms,
    Percent,
    Roll,
    Spec,
    SpellKey,
    TemplateKey,
)
from drypull_core.support import limits

Actors = Annotated[int, Meta(ge=1, le=limits.ACTORS)]
Change = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Side = Literal["enemy", "friend", "party", "any"]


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
    in_front: bool = False
    """Take only those who are in front of the caster and one jump from the primary, as a cleave."""


class Area(Spec, frozen=True):
    """Hits everyone around a point who is alive and outside a safezone."""

    radius_yards: Amount = Decimal(0)
    """How far it reaches."""
    radius_fields: Fields | None = None
    """The radius in fields, in place of `radius_yards`."""
    shape: Literal["circle", "square", "cone"] = "circle"
    """A square measures along the longer axis. A cone opens from the caster, the way it faces."""
    inclusive: bool = True
    """Whether someone exactly at the radius is hit."""
    around: Literal["target", "caster"] = "target"
    """The centre. A ground spell's target is its field, and `spot` moves it."""
    players_only: bool = False
    """Leave NPCs out."""
    degrees: Annotated[int, Meta(ge=1, le=360)] = 90
    """A cone's whole angle."""
    behind: bool = False
    """The cone opens behind the caster."""
    max_targets: Actors | None = None
    """When more than this many are inside, that many are drawn."""


class Push(Spec, frozen=True):
    """Moves each target straight away from the caster."""

    distance_fields: Fields
    """The full distance."""
    limited_distance_fields: Fields | None = None
    """The most that a class outside `fully_pushed_classes` goes."""
    fully_pushed_classes: tuple[int, ...] = ()
    """The classes that `limited_distance_fields` does not hold back."""


class Summon(Spec, frozen=True):
    """Brings creatures in."""

    template: TemplateKey
    """What to summon."""
    count: Actors = 1
    """How many."""
    refill: bool = False
    """Summon only as many as bring the caster's living summons back to `count`."""
    radius_fields: Fields = 3
    """How far from the centre they may appear."""
    around: Literal["caster", "target"] = "caster"
    """The centre. With `target`, the first one appears on that very field."""
    lifetime_ms: Ms = 0
    """How long they stay; 0 is for good."""
    ends_with_summoner: bool = False
    """They leave when the summoner dies, evades or leaves."""
    joins_fight: bool = True
    """They attack one of the summoner's foes."""
    role: Literal["wild", "ally", "guardian", "pet", "totem"] = "wild"
    """For a server's creature: an ally takes its summoner's faction, and the rest are owned too."""


class Spot(Spec, frozen=True):
    """Moves the place at which a spell is aimed, for this effect and those after it."""

    origin: Literal["target", "caster", "place", "nearest", "channel_target", "home"] = "target"
    """Where to measure from. `place` is where the spell is aimed so far."""
    yards: Amount = Decimal(0)
    """How far from the origin."""
    degrees: Annotated[int, Meta(ge=-360, le=360)] = 0
    """Which way, to the left of where the caster or target faces."""
    any_direction: bool = False
    """Draw the direction."""
    scatter_yards: Amount = Decimal(0)
    """Then go up to this far in any direction."""
    world: tuple[Decimal, Decimal] | None = None
    """The server's `[X, Y]`, in place of the origin. The map needs a `world_origin`."""
    world_map: Count | None = None
    """The server's id of the map that `world` is on. Nobody is teleported to another."""


class Trigger(Spec, frozen=True):
    """Casts another spell, at once and for free."""

    spell: SpellKey
    """The spell."""
    by: Literal["caster", "target"] = "caster"
    """Who casts it. For an aura, `caster` is its source and `target` its bearer."""
    on: Literal["target", "caster"] = "target"
    """Whom it is aimed at."""
    once: bool = False
    """Cast it once, at the spell's own target and place, and not for each whom the effect hits."""
    at_launch: bool = False
    """Cast it as the spell goes, before any effect and without waiting for a missile."""
    amount: Change | None = None
    """The amount of each of its effects, in place of their own."""
    own_credit: bool = False
    """With `by = "target"`: what it does counts as the target's doing, not the caster's."""


class Dispel(Spec, frozen=True):
    """Takes harmful auras off a friend, or helpful ones off an enemy."""

    tags: tuple[str, ...]
    """The auras that it can take, such as `magic` or `poison`."""
    count: Actors = 1
    """How many stacks it takes."""
    whole: bool = False
    """Take every such aura, helpful or harmful, with all its stacks."""


class Growth(Spec, frozen=True):
    """How an amount depends on the caster's level."""

    from_level: Count
    """The level at which it is as written."""
    per_level: Decimal = Decimal(0)
    """Added for each level above that. With 0, a server's spell grows as its creature's damage."""
    levels: Annotated[tuple[int, int], "span"] = (0, 255)
    """The caster's level counts as no less, and no more, than these."""


_DAMAGE_KEYS = frozenset({
    "to", "side", "objects", "chain", "area", "number", "amount_key", "growth", "damage",
    "weapon_factor", "threat_factor", "tags",
})  # fmt: skip
"""The keys of an effect that choose its targets and hurt them, and do no more."""


class Effect(Spec, frozen=True, dict=True):
    """Whom a spell reaches and what it does. These apply in the order of the keys here."""

    to: Literal[
        "target", "caster", "summoner", "owner", "pet", "channel_target", "nearest", "hit", "nobody"
    ] = "target"
    """Whom it reaches, when it has no `area`. `hit` is everyone whom the effects before it did."""
    side: Side | None = None
    """Whom an area, a chain or `nearest` takes: friends for a `friend` spell, and else enemies."""
    objects: bool = False
    """An area or `nearest` takes objects, in place of creatures and players."""
    spot: Spot | None = None
    """Moves the place at which the spell is aimed."""
    chain: Chain | None = None
    """Makes it a chain."""
    area: Area | None = None
    """Makes it hit an area."""
    tags: tuple[str, ...] | None = None
    """Whoever is immune to one of these is spared it. When left out, they follow from its keys."""
    number: Count = 0
    """The server's number for the effect, from 1, by which conditions choose its targets."""
    amount_key: str = ""
    """The key whose amount `growth` or a trigger's `amount` changes; else the first with one."""
    growth: Growth | None = None
    """Makes its amount depend on the caster's level."""
    mana_drain: Roll = 0
    """Mana taken from the target."""
    burn_factor: Amount = Decimal(0)
    """Damage for each point of mana taken."""
    damage: Roll = 0
    """Flat damage."""
    weapon_factor: Amount = Decimal(0)
    """Adds one roll of the caster's attack damage, times this."""
    leech_factor: Amount = Decimal(0)
    """The caster gains this much of the health, or else the mana, that it took."""
    threat_factor: Amount = Decimal(1)
    """Threat for each point of damage."""
    heal: Roll = 0
    """Flat healing."""
    heal_current_pct: Percent = 0
    """Heals this share of the target's current health."""
    heal_max_pct: Count = 0
    """Heals this share of the target's full health."""
    mana_gain: Roll = 0
    """Mana given to the target."""
    mana_gain_pct: Count = 0
    """Gives this share of the target's full mana."""
    interrupt: bool = False
    """Cancels the target's cast or channel."""
    lockout_ms: Ms = 0
    """How long the school of a spell that it interrupts cannot be cast."""
    taunt: bool = False
    """Puts the caster at the top of the target's threat."""
    match_threat: bool = False
    """Raises the caster's threat to the highest that the target holds."""
    threat: Change = 0
    """Added to the caster's threat with the target."""
    threat_pct: Annotated[int, Meta(ge=-100, le=10_000)] = 0
    """Changes the caster's threat with the target by this share."""
    push: Push | None = None
    """Pushes each target, even one that it misses."""
    knockback_yards: Amount = Decimal(0)
    """Throws each target this far from the caster, or from the spell's place if it has a `spot`."""
    knockback_ms: Ms = 0
    """How long a server's creature is in the air. Anyone else lands at once."""
    pull: bool = False
    """Draws each target to the caster."""
    teleport: bool = False
    """Puts each target at the spell's place."""
    charge: bool = False
    """The caster rushes to its target, or to the spell's place."""
    dispel: Dispel | None = None
    """Takes auras off by their tags."""
    remove_aura: AuraKey | None = None
    """Taken off each target that it hits."""
    caster_loses: AuraKey | None = None
    """Taken off the caster, whomever it hits."""
    aura: AuraKey | None = None
    """Applied to each target that it hits."""
    aura_part: str | None = None
    """The one of the aura's `parts` that this effect brings; all of them when left out."""
    lasts: bool = False
    """The `area` stays on the ground for as long as the `aura`, which whoever stands in it has."""
    radiates_yards: Amount = Decimal(0)
    """Those of its `side` who are this close to a bearer of the `aura` have it too."""
    extra_swings: Annotated[int, Meta(ge=0, le=100)] = 0
    """The target swings this many more times, at once."""
    give_item: Count = 0
    """The id of an item to give each player."""
    kill_credit: Count = 0
    """Counts, for each player, as a kill of the creature with this entry."""
    quest_credit: Count = 0
    """Completes, for each player, the event of the quest from SQL with this id."""
    kill: bool = False
    """Kills each target."""
    trigger: Trigger | None = None
    """Casts another spell."""
    summon: Summon | None = None
    """Summons creatures."""
    teleport_home: bool = False
    """Takes the caster back to where they entered the world."""
    effect: str | None = None
    """A plugin's spell effect, run on each target that it hits."""
    unmodelled: str = ""
    """What the server does here and drypull cannot. A run that reaches it says so."""

    @cached_property
    def written_keys(self) -> frozenset[str]:
        """The effect's keys that are not at their defaults."""
        defaults = zip(Effect.__struct_fields__, _EFFECT_DEFAULTS, strict=True)
        return frozenset(key for key, default in defaults if getattr(self, key) != default)

    @cached_property
    def only_damages(self) -> bool:
        """Whether the rules can pass over all that it might do besides damage."""
        return self.written_keys <= _DAMAGE_KEYS


_EFFECT_DEFAULTS = astuple(Effect())
