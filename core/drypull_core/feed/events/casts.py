"""The life of a cast."""

from drypull_core.feed.events.base import ActorName, Event, Point, Reason, SpellName

REASONS = {
    "in_combat": "in combat",
    "bad_target": "not a valid target",
    "caster_dead": "the caster is dead",
    "interrupted": "interrupted",
    "no_sight": "no line of sight",
    "moving": "moving",
    "not_ready": "not ready yet",
    "no_power": "not enough mana",
    "out_of_range": "out of range",
    "in_progress": "another cast is in progress",
    "stunned": "stunned",
    "target_dead": "the target is dead",
}


class CastStarted(Event, frozen=True, tag="cast_started"):
    """A cast began. Instants and channels have one too."""

    caster: ActorName
    spell: SpellName
    target: ActorName | None
    cast_ms: int
    """After haste."""
    channel_ms: int
    at: Point | None
    """A ground spell's field."""
    item: int
    repeat: bool
    """An auto-repeat shot: one start, then a `cast_went` for each shot."""
    gcd_ends_ms: int
    self_only: bool = False
    """The spell can be cast on nobody but its caster."""

    log = (
        "{self_only?}{cast_ms?}{caster} begins {spell} ({cast_ms})",
        "{self_only?}{caster} uses {spell}",
        "{cast_ms?}{caster} begins {spell}[ on {target}][ at {at}] ({cast_ms})",
        "{caster} uses {spell}[ on {target}][ at {at}]",
    )
    topic = "casts"


class CastWent(Event, frozen=True, tag="cast_went"):
    """A cast completed. Its effects follow."""

    caster: ActorName
    spell: SpellName
    hits: tuple[ActorName, ...]
    misses: tuple[ActorName, ...]
    target: ActorName | None
    at: Point | None
    """The centre, when it has an area or was cast on the ground."""
    item: int
    repeat: bool
    mana: int
    """What the caster has left."""
    ready_ms: int | None
    """When its cooldown ends, if it has one."""
    in_passing: bool = False
    """It had no `cast_started`, and leaves another cast alone: a trigger, or part of a swing."""

    log = "{caster}'s {spell} goes off[, hitting {hits}][, missing {misses}]"
    topic = "detail"


class CastFailed(Event, frozen=True, tag="cast_failed"):
    """A cast was turned down at the press, or ended before it went."""

    caster: ActorName
    spell: SpellName
    reason: Reason
    started: bool
    """False when it was turned down at the press: onlookers see nothing of that."""
    detail: str
    target: ActorName | None = None

    log = "{caster}'s {spell} fails: {reason}[ ({detail})]"
    topic = "casts"


class CastDelayed(Event, frozen=True, tag="cast_delayed"):
    """A hit pushed a cast back."""

    caster: ActorName
    spell: SpellName
    delay_ms: int
    """The time really added."""
    ends_ms: int

    log = "{caster}'s {spell} is pushed back {delay_ms}"
    topic = "casts"


class ChannelStarted(Event, frozen=True, tag="channel_started"):
    """A channel began, straight after its `cast_went`."""

    caster: ActorName
    spell: SpellName
    duration_ms: int
    tick_ms: int
    target: ActorName | None
    at: Point | None

    log = "{caster} channels {spell}[ on {target}] for {duration_ms}"
    topic = "casts"


class ChannelUpdated(Event, frozen=True, tag="channel_updated"):
    """A channel was shortened, or ended when `remaining_ms` is 0."""

    caster: ActorName
    spell: SpellName
    remaining_ms: int
    target: ActorName | None
    cancelled: bool
    """It was broken off, rather than running out."""
    detail: str

    log = (
        "{remaining_ms?}{caster}'s {spell} is cut to {remaining_ms}",
        "{cancelled?}{caster}'s {spell} is broken off[ ({detail})]",
        "{caster}'s {spell} ends",
    )
    topic = "casts"


class RepeatStopped(Event, frozen=True, tag="repeat_stopped"):
    """An auto-repeat shot stopped."""

    caster: ActorName
    spell: SpellName
    detail: str

    log = "{caster}'s {spell} stops[ ({detail})]"
    topic = "casts"
