"""Spells and auras."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, field

from drypull_core.schema.base import (
    Amount,
    AuraKey,
    Count,
    Ms,
    Percent,
    Roll,
    School,
    Spec,
    SpellKey,
)
from drypull_core.schema.effects import Change, Effect, Growth, Trigger

Haste = Annotated[int, Meta(ge=-10_000, le=10_000)]
Scale = Annotated[int, Meta(ge=-100, le=10_000)]
Chance = Annotated[int, Meta(ge=-100, le=100)]
Occasion = Literal[
    "swing", "melee_spell", "ranged_spell", "harmful_spell", "helpful_spell", "tick", "kill"
]


class Needs(Spec, frozen=True):
    """What must be true of a caster, or of a target."""

    aura: AuraKey | None = None
    """It has this aura."""
    no_aura: AuraKey | None = None
    """It lacks this aura."""
    tags: tuple[str, ...] = ()
    """It has an aura with one of these tags."""
    no_tags: tuple[str, ...] = ()
    """It has no aura with any of these tags."""
    health_pct: Annotated[tuple[Percent, Percent], "span"] = (0, 100)
    """Its health, from and to."""
    npc: bool | None = None
    """It is an NPC, or with false a player."""
    creature_types: tuple[str, ...] = ()
    """Its `creature_type` is one of these, or it has none."""
    not_caster: bool = False
    """A target is not the caster."""
    out_of_combat: bool = False
    """It is not fighting."""
    facing: Literal["caster", "away"] | None = None
    """A target faces the caster, or has its back to it."""


class Spell(Effect, frozen=True):
    """Anything that is cast. It has every key of an effect too, and those are its first effect."""

    name: str = ""
    """Shown in the log; made from the key when left out."""
    id: Count = 0
    """The server's spell id, which addons see."""
    school: School = "physical"
    """Armor cuts physical damage, and resistance every other school's."""
    other_schools: tuple[School, ...] = ()
    """Further schools that it counts as, for auras, immunities and lockouts."""
    attack_class: Literal["magic", "melee", "ranged", "none"] = "magic"
    """Only `magic` is reflected or hastened by `cast_haste_pct`, and only `melee` is avoided."""
    target: Literal["enemy", "friend", "self", "ground", "any"] = "enemy"
    """What it is cast on. With an `area`, only `friend` hits friends."""
    range_yards: Amount = Decimal(30)
    """The longest distance to the target. A neighbouring field is always in range."""
    min_range_yards: Amount = Decimal(0)
    """The shortest distance to the target."""
    range_kind: Literal["plain", "melee", "ranged", "unlimited"] = "plain"
    """`melee` gains a yard and no reach; `ranged` adds the reach of a swing to its least range."""
    needs_sight: bool = True
    """Whether a wall between the caster and the target stops it."""
    cast_ms: Ms = 0
    """The cast time, before haste."""
    channel_ms: Ms = 0
    """The length of the channel that follows the cast. Effects then land on each tick."""
    tick_ms: Ms = 1000
    """The time between a channel's ticks."""
    channel_holds_auras: bool = False
    """The channel's effects land once, as it begins, and its auras end when it does."""
    rooted: bool = True
    """When false, a channel goes on while the caster walks or casts instant spells."""
    repeat_ms: Ms = 0
    """Makes it an auto-repeat shot, with this time between shots."""
    next_swing: bool = False
    """It waits for the caster's next swing, and takes its place."""
    resets_swing: bool = False
    """When it goes, the caster's swings start their wait again."""
    missile_speed_yards: Amount = Decimal(0)
    """Makes it a missile, which flies this far in a second."""
    cooldown_ms: Ms = 0
    """Counted from when the spell goes."""
    cooldown_group: str = ""
    """Spells of one group share `group_cooldown_ms`."""
    group_cooldown_ms: Ms = 0
    """How long it holds back every spell of its group."""
    gcd: bool = True
    """Whether it starts, and waits for, the global cooldown."""
    gcd_ms: Ms | None = None
    """The global cooldown that it starts, in place of `rules.gcd_ms`."""
    mana: Count = 0
    """Paid when the spell goes."""
    mana_pct: Count = 0
    """Adds this share of the caster's `base_mana` to the cost."""
    paid_in: Literal["mana", "health", "other"] = "mana"
    """What the cost is taken from. `other`, such as rage, is free to players, and NPCs lack it."""
    item: Count = 0
    """The id of the item that it is cast from."""
    usable_in_combat: bool = True
    """When false, a cast in combat fails with `in_combat`."""
    usable_while: tuple[Literal["dead", "stunned", "feared", "confused"], ...] = ()
    """The states of the caster that do not stop it."""
    prevented_by: Literal["silence", "pacify", "nothing"] = "silence"
    """What else keeps a caster from casting it."""
    caster_needs: Needs | None = None
    """What must be true of the caster."""
    target_needs: Needs | None = None
    """What must be true of its target, and of whoever an area or a chain takes."""
    hits_dead: bool = False
    """It may be aimed at the dead, and reaches them."""
    damage_aborts: bool = False
    """A direct hit ends the cast instead of pushing it back."""
    pushback: bool = True
    """Whether hits push it back."""
    interruptible: bool = True
    """Whether an `interrupt` stops it."""
    helpful: bool = False
    """It does its targets no harm, so it starts no fight."""
    provokes: bool = True
    """When false it starts no fight, even by doing damage."""
    cast_threat: Change = 0
    """Threat for the cast itself, split between its targets."""
    spell_tags: tuple[str, ...] = ()
    """Whoever is immune to one of these, or to its school, is spared the whole spell."""
    ignores_immunity: Literal["none", "schools", "all"] = "none"
    """The immunities that it goes through."""
    ignores_armor: bool = False
    """Its damage is not mitigated. Nor are the ticks of an aura with the tag `bleed`."""
    bonus_done_factor: Amount = Decimal(1)
    """How much of its caster's `damage_done` and `healing_done` it gains."""
    bonus_taken_factor: Amount = Decimal(1)
    """How much of its target's `damage_taken` and `healing_taken` it gains."""
    npc_bonus_taken_factor: Amount | None = None
    """Takes the place of that for its damage when an NPC casts it."""
    shares_damage: bool = False
    """Its damage is split evenly between those whom it hits."""
    cast_as: SpellKey | None = None
    """Another spell that is cast in its place, such as its version for a harder mode."""
    effects: dict[str, Effect] = field(default_factory=dict)
    """Its effects in order, each with its own targets."""

    @cached_property
    def is_one_blow(self) -> bool:
        """Whether all that it does to each of its targets is to damage them, once and at once."""
        if self.effects or self.chain or self.growth or not self.only_damages:
            return False
        unusual = self.channel_ms or self.missile_speed_yards or self.cast_threat or self.helpful
        return bool(self.damage or self.weapon_factor) and not unusual


class Proc(Spec, frozen=True):
    """What an aura does when its bearer hits, or is hit."""

    dealing: tuple[Occasion, ...] = ()
    """What the bearer does that sets it off."""
    taking: tuple[Occasion, ...] = ()
    """What is done to the bearer that sets it off."""
    chance_pct: Percent = 100
    """The chance each time."""
    cooldown_ms: Ms = 0
    """The least time between two."""
    charges: Count = 0
    """The aura ends after this many; 0 is never."""


class AuraPart(Spec, frozen=True):
    """What an aura does. Amounts and changes are multiplied by its stacks."""

    tags: tuple[str, ...] | None = None
    """What immunities, dispels and `needs` know it by. When left out, they follow from its keys."""
    amount_key: str = ""
    """The key whose amount `growth` or a trigger's `amount` changes; else the first with one."""
    growth: Growth | None = None
    """Makes its amount depend on the caster's level."""
    players_only: bool = False
    """It does nothing to an NPC."""
    tick_ms: Ms = 1000
    """The time between ticks of `damage`, `heal`, mana and `trigger`."""
    damage: Roll = 0
    """Damage on each tick."""
    damage_max_pct: Count = 0
    """Damage on each tick, as a share of the bearer's full health. Only a shield lessens it."""
    heal: Roll = 0
    """Healing on each tick."""
    heal_max_pct: Count = 0
    """Healing on each tick, as a share of the bearer's full health."""
    mana_gain: Roll = 0
    """Mana given on each tick."""
    mana_gain_pct: Count = 0
    """Mana given on each tick, as a share of the bearer's full mana."""
    mana_drain: Roll = 0
    """Mana taken on each tick."""
    burn_factor: Amount = Decimal(0)
    """Damage for each point of mana taken."""
    leech_factor: Amount = Decimal(0)
    """Its source gains this much of the health, or else the mana, that a tick took."""
    trigger: Trigger | None = None
    """A spell that is cast on each tick."""
    proc_trigger: Trigger | None = None
    """A spell that the bearer casts on the other party when the aura's `proc` goes off."""
    proc_damage: Roll = 0
    """Damage to the other party when the aura's `proc` goes off."""
    thorns: Roll = 0
    """Damage to whoever swings at the bearer."""
    schools: tuple[School, ...] = ()
    """The schools that its changes to damage and defence, `absorb` and `reflect_pct` apply to."""
    absorb: Roll = 0
    """It soaks up this much damage, and then ends."""
    reflect_pct: Percent = 0
    """The chance that a harmful magic spell hits its caster instead."""
    haste_pct: Annotated[int, Meta(ge=-90, le=1000)] = 0
    """Speeds up swings, shots and casts."""
    swing_haste_pct: Haste = 0
    """Speeds up swings alone. -50 makes them take half as long again."""
    cast_haste_pct: Haste = 0
    """Speeds up casts alone."""
    speed_pct: Annotated[int, Meta(ge=-100, le=1000)] = 0
    """Changes walking speed."""
    strongest_only: bool = False
    """Of parts with this key, only the greatest rise and fall in speed or healing taken count."""
    damage_done: Change = 0
    """Added to each direct hit that the bearer deals."""
    damage_done_pct: Scale = 0
    """Changes the damage that the bearer deals."""
    damage_taken: Change = 0
    """Added to each direct hit that the bearer takes."""
    damage_taken_pct: Scale = 0
    """Changes the damage that the bearer takes; -100 is invincible."""
    healing_done: Change = 0
    """Added to each direct heal that the bearer casts."""
    healing_done_pct: Scale = 0
    """Changes the healing that the bearer does."""
    healing_taken: Change = 0
    """Added to each direct heal that the bearer gets."""
    healing_taken_pct: Scale = 0
    """Changes the healing that the bearer gets."""
    attack_power: Change = 0
    """Every 14 add a point of damage to a swing for each second of its `swing_ms`."""
    attack_damage_pct: Scale = 0
    """Changes the bearer's attack damage."""
    defence: Change = 0
    """Added to the bearer's armor and resistance ratings, by `schools`."""
    defence_pct: Scale = 0
    """Changes those ratings."""
    max_health: Change = 0
    """Added to the bearer's full health."""
    gives_health: bool = False
    """Its `max_health` is given and taken as health too. Otherwise the bearer keeps its share."""
    max_health_pct: Scale = 0
    """Changes the bearer's full health."""
    crit_pct: Chance = 0
    """Added to the bearer's chance of a critical hit."""
    crit_taken_pct: Chance = 0
    """Added to the chance that a hit on the bearer is critical."""
    miss_pct: Chance = 0
    """Added to the chance that the bearer's swings and melee or ranged spells miss."""
    spell_miss_pct: Chance = 0
    """Added to the chance that the bearer's other spells miss."""
    avoid_pct: Chance = 0
    """Added to the chance that swings and melee spells miss the bearer."""
    threat_pct: Scale = 0
    """Changes the threat that the bearer's damage causes, by `schools`."""
    cost_pct: Scale = 0
    """Changes what the bearer's spells cost, by `schools`."""
    immune_to: tuple[str, ...] = ()
    """Schools, tags, spells' keys, or `fire_damage` and the like, that cannot touch the bearer."""
    stuns: bool = False
    """The bearer cannot walk, swing, cast or be pushed."""
    freezes: bool = False
    """The bearer cannot walk or be pushed."""
    silences: bool = False
    """The bearer cannot cast what is `prevented_by` silence."""
    pacifies: bool = False
    """The bearer cannot swing, or cast what is `prevented_by` pacify."""
    fears: bool = False
    """The bearer runs from its source, and cannot swing or cast."""
    confuses: bool = False
    """The bearer wanders, and cannot swing or cast."""
    taunts: bool = False
    """The bearer attacks its source, whatever the threat."""


class Aura(AuraPart, frozen=True):
    """A lasting effect on an actor. Applying it again restarts it. It has every key of a part."""

    name: str = ""
    """Shown on the screen; made from the key when left out."""
    duration_ms: Ms = 0
    """0 lasts until death."""
    harmful: bool = False
    """Shown as a debuff."""
    school: School = "physical"
    """The school of its damage."""
    max_stacks: Annotated[int, Meta(ge=1, le=10_000)] = 1
    """Applying it again adds a stack, up to this many. Its damage then keeps its times."""
    casters: Literal["share", "separate", "replace"] | None = None
    """A second caster restarts it, has its own copy, or replaces it. See `rules.auras`."""
    restarts: bool = True
    """When false, applying it again leaves its end as it was."""
    first_tick_at_once: bool = False
    """It also ticks straight after it is applied."""
    group: str = ""
    """It ends the bearer's other auras of this group."""
    caster_group: str = ""
    """It ends the bearer's other auras of this group that are from the same caster."""
    one_bearer: bool = False
    """Its caster keeps it on one actor at a time."""
    ends_on: tuple[
        Literal["damage", "direct_damage", "spell_hit", "cast", "move", "swing"], ...
    ] = ()
    """It ends when the bearer takes damage, is hit by a harmful spell, casts, moves or swings."""
    ends_after_damage_pct: Percent = 0
    """It ends once the bearer has lost this share of its full health."""
    outlasts: tuple[Literal["death", "evade"], ...] = ()
    """What does not end it."""
    purges: bool = False
    """It ends the harmful auras to which it makes the bearer immune."""
    proc: Proc | None = None
    """When its `proc_trigger` and `proc_damage` go off."""
    brings: tuple[AuraKey, ...] = ()
    """Auras that come and go with it."""
    start_triggers: dict[str, Trigger] = field(default_factory=dict)
    """Spells that are cast when the bearer gains it."""
    end_removes: tuple[AuraKey, ...] = ()
    """Auras that are removed when it ends."""
    end_triggers: dict[str, Trigger] = field(default_factory=dict)
    """Spells that are cast when it ends, unless by the bearer's death."""
    parts: dict[str, AuraPart] = field(default_factory=dict)
    """Further things that it does, each with its own `tick_ms`, `schools` and `tags`."""
