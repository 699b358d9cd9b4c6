"""What spells leave in the world: missiles, lasting areas, and changes to auras."""

from typing import Literal

from drypull_core.feed.events.base import ActorName, AuraName, Event, MapName, Point, SpellName

REASONS = {
    "too_close": "too close",
    "silenced": "silenced",
    "pacified": "pacified",
    "feared": "feared",
    "confused": "confused",
    "locked_out": "that school is locked",
    "forbidden": "the spell's conditions forbid it",
    "caster_unfit": "the caster is not as the spell needs",
    "target_unfit": "the target is not as the spell needs",
    "nothing_to_dispel": "there is nothing to dispel",
    "immune": "immune",
    "reflected": "reflected",
    "uninterruptible": "that cast cannot be interrupted",
    "out_of_cone": "outside the cone",
    "too_many_targets": "it takes only so many",
    "anchored": "it cannot be moved",
    "endless_triggers": "spells keep triggering one another",
    "unmodelled": "drypull cannot run this",
}
ABOUT = ("spell", "aura", "dispel")


class MissileLaunched(Event, frozen=True, tag="missile_launched"):
    """A missile set off. Its effects come when it lands."""

    caster: ActorName
    spell: SpellName
    target: ActorName | None
    """Null when it flies to a field."""
    map: MapName
    start: Point
    end: Point
    lands_ms: int

    log = ("{caster}'s {spell} flies at {target}", "{caster}'s {spell} flies to {end}")
    topic = "detail"


class GroundPlaced(Event, frozen=True, tag="ground_placed"):
    """An area now lasts on the ground. Whoever stands in it gains its aura."""

    number: int
    """Counts such areas, from 1."""
    caster: ActorName
    spell: SpellName
    aura: AuraName
    map: MapName
    at: Point
    """The centre."""
    shape: Literal["circle", "square"]
    reach2: int
    """As in `area_hit`."""
    ends_ms: int | None

    log = "{caster}'s {spell} covers the ground at {at}"
    topic = "combat"


class GroundEnded(Event, frozen=True, tag="ground_ended"):
    """An area on the ground is gone."""

    number: int
    spell: SpellName
    at: Point

    log = "{spell} fades from the ground at {at}"
    topic = "combat"


class AuraChanged(Event, frozen=True, tag="aura_changed"):
    """An aura lost stacks, or some of what it can absorb."""

    actor: ActorName
    aura: AuraName
    stacks: int
    absorb: int
    """What it can still absorb."""
    copy: int = 0
    """As in `aura_applied`."""

    log = (
        "{actor}'s {aura} can absorb {absorb} more{absorb?}",
        "{actor}'s {aura} falls to {stacks}",
    )
    topic = "detail"


class Charged(Event, frozen=True, tag="charged"):
    """A caster rushed to its target."""

    actor: ActorName
    spell: SpellName
    start: Point
    end: Point

    log = "{actor}'s {spell} takes them from {start} to {end}"
    topic = "combat"
