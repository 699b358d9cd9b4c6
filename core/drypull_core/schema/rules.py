"""The numbers and switches of the general rules."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from drypull_core.schema.base import Amount, Count, Ms, Percent, Positive, Spec
from drypull_core.support import limits

Period = Annotated[int, Meta(ge=limits.TICK_MS, le=60_000)]


class RangeRules(Spec, frozen=True):
    """How distances are held against a spell's limits."""

    reach_yards: Amount = Decimal(0)
    """Everyone's combat reach. Ranges and hops gain it twice, and a chain's pool once."""
    inclusive: bool = True
    """Whether a distance exactly at the limit is within it."""
    landing_slack_pct: Percent = 0
    """How much further, as a share of its range, a target may be when a cast lands."""
    landing_slack_yards: Amount = Decimal(3)
    """The most that `landing_slack_pct` adds."""
    areas_gain_reach: bool = False
    """An area's radius gains `reach_yards`, and a range to a field gains it only once."""


class ChainRules(Spec, frozen=True):
    """How every chain picks and weakens."""

    pool: Literal["targets", "hops"] = "targets"
    """The pool's radius is `jump_yards` times the number of these."""
    needs_caster_sight: bool = False
    """A pick that the caster cannot see takes nothing, yet uses its hop and anchors the next."""
    decay: Literal["every_hop", "landed_hits"] = "every_hop"
    """What advances the factor."""
    rounding: Literal["exact", "float32"] = "exact"
    """`float32` keeps the factor and the product in single precision, and truncates."""


class PushbackRules(Spec, frozen=True):
    """What direct hits cost a casting player."""

    ladder_ms: tuple[Ms, ...] = (1000, 800, 600, 400, 200)
    """The cost of each successive hit; the last repeats. Empty turns pushback off."""
    channel_pct: Percent | None = None
    """A channel loses this share of its length instead."""
    most_hits: Count | None = None
    """Hits after this many cost nothing."""


class DefenceRules(Spec, frozen=True):
    """How a rating becomes a cut in damage."""

    armor_base: Positive = 400
    """Armor cuts armor / (armor + `armor_base` + `armor_per_level` × the attacker's level)."""
    armor_per_level: Count = 85
    """See `armor_base`."""
    steep_from_level: Positive | None = None
    """Each of the attacker's levels above this counts five and a half times against armor."""
    rounds_up: bool = False
    """What gets through a rating is rounded up, and it is applied after `damage_taken_pct`."""
    resistance_per_level: Positive = 5
    """Resistance reaches the cap at this much for each of the attacker's levels."""
    cap_pct: Percent = 75
    """The most that a rating cuts."""


class ThreatRules(Spec, frozen=True):
    """Who a creature attacks, and when a fight is over."""

    heal_pct: Count = 50
    """Threat for healing, as a share of the health restored, split between the foes."""
    switch_pct: Count = 110
    """A creature turns to someone whose threat is over this share of its victim's."""
    ranged_switch_pct: Count | None = None
    """The share that it takes from outside the reach of a swing, when that is more."""
    players_hold_threat: bool = True
    """When false, healing an NPC draws no player into a fight with its healer."""
    assist_yards: Amount = Decimal(10)
    """Idle friends who see a creature attacked this close join in."""
    timeout_ms: Period = 6000
    """Combat in which nobody hunts ends after this long with no blow."""


class SpellRules(Spec, frozen=True):
    """How every spell is aimed and lands."""

    strict_aim: bool = False
    """A wrongly aimed spell fails: no row turns one on its caster, and a heal needs a friend."""
    areas_need_sight: bool = False
    """An area spares those who cannot see its centre."""
    channels_need_sight: bool = True
    """A running channel is broken off when a wall comes between."""
    combat_before_damage: bool = False
    """A target enters combat before a spell hurts it, and so even when that kills it."""
    damage_last: bool = False
    """A spell's auras and other effects come before its damage lands, without changing it."""
    evading_avoids: bool = False
    """A harmful spell does not hit an evading creature at all, rather than only do it no harm."""
    late_start: bool = False
    """With no cast time, a channel begins and a missile sets off one tick after the cast."""


class AuraRules(Spec, frozen=True):
    """How auras from several casters and from areas behave."""

    by_caster: bool = False
    """Each caster has its own copy of an aura that ticks, and replaces another's of any other."""
    fixed_at_start: bool = False
    """An aura's damage goes by its caster's `damage_done_pct` when applied, not on each tick."""
    rounds_once: bool = False
    """Percent changes to damage and healing are multiplied as float32, and rounded down once."""
    idle_heals_tick: bool = True
    """An aura with no duration heals on each tick even when its bearer is at full health."""
    stuns_diminish_ms: Ms = 0
    """A player's stun within this long of the last one's end lasts half as long; a fourth fails."""
    area_update_ms: Period = 500
    """How often a lasting area, or an aura that radiates, looks at who is in it."""


class CreatureRules(Spec, frozen=True):
    """How NPCs cast, where that differs from players."""

    obey_cooldowns: bool = True
    """Whether spells' cooldowns hold them back."""
    finish_casts: bool = True
    """When false, a new cast replaces the one under way, rather than failing."""
    abort_on_damage: bool = True
    """Whether `damage_aborts` ends their casts. It always ends their channels."""
    free_without_mana: bool = True
    """One that has no mana at all casts for free."""
    mana_rest_ms: Ms = 0
    """In combat they regain no mana for this long after spending some."""
    idle_mana_gains: Count = 0
    """Out of combat they fill up in this many gains, which keep time from their entry. 0 is off."""


class PartyRules(Spec, frozen=True):
    """How party AI behaves."""

    follow_yards: Amount = Decimal(8)
    """Out of combat it stays this close to the leader."""
    heal_below_pct: Percent = 70
    """A healer heals someone whose health is under this."""
    healer_reserve_pct: Percent = 80
    """A healer spends mana on anything but healing only while it has this much."""
    healer_stand_off_yards: Amount = Decimal(32)
    """A healer with no attack that it can pay for only comes this close to the target."""
    gate_retry_ms: Period = 5000
    """The time between tries at a gate that turned it away."""


class MuRules(Spec, frozen=True):
    """Where OpenMU differs. `pack:openmu` turns them all on."""

    rated_combat: bool = False
    """`attack_rate` and `defence_rate` decide a hit, and `defence` is subtracted from it."""
    upper_ends_excluded: bool = False
    """A roll of attack damage stays under its most, and an arrival off `to_area`'s far edges."""
    swings_ignore_walls: bool = False
    """A swing needs no line of sight."""
    staging_in_walls: bool = False
    """`gm place` and `gm spawn` may put what never walks on a blocked field, as content may."""


class Rules(Spec, frozen=True):
    """The general rules."""

    think_ms: Period = 250
    """The time between an AI's decisions."""
    gcd_ms: Ms = 1500
    """The global cooldown, for players."""
    regen_ms: Period = 2000
    """The time between gains of mana."""
    melee_yards: Amount = Decimal(5)
    """The reach of a swing. A neighbouring field is always in reach."""
    use_yards: Amount = Decimal(5)
    """How close `use` needs to be."""
    crit_damage_pct: Count = 200
    """A critical hit's share of the ordinary damage."""
    corpse_ms: Ms = 10_000
    """How long a summoned creature's body stays."""
    range: RangeRules = field(default_factory=RangeRules)
    """Distances."""
    chain: ChainRules = field(default_factory=ChainRules)
    """Chains."""
    pushback: PushbackRules = field(default_factory=PushbackRules)
    """Pushback."""
    defence: DefenceRules = field(default_factory=DefenceRules)
    """Armor and resistance."""
    threat: ThreatRules = field(default_factory=ThreatRules)
    """Threat."""
    spells: SpellRules = field(default_factory=SpellRules)
    """Spells."""
    auras: AuraRules = field(default_factory=AuraRules)
    """Auras."""
    creatures: CreatureRules = field(default_factory=CreatureRules)
    """NPCs' casts."""
    mu: MuRules = field(default_factory=MuRules)
    """MU Online."""
    party: PartyRules = field(default_factory=PartyRules)
    """Party AI."""
