"""Who is in the world, and what they are like."""

from typing import Annotated

from drypull_core.feed.events.base import (
    ActorName,
    Event,
    MapName,
    Point,
    SpellName,
    TemplateName,
    names,
)
from drypull_core.schema.base import Faction, Team

Value = int | bool | str | tuple[int | str, ...] | None


class Spawned(Event, frozen=True, tag="spawned"):
    """An actor entered the world."""

    actor: ActorName
    template: TemplateName | None
    number: int
    """Its place in the order of entry, from 0."""
    name: str
    glyph: str
    team: Team
    npc: bool
    object: bool
    map: MapName
    at: Point
    health: int
    max_health: int
    mana: int
    max_mana: int
    level: int
    class_id: int
    faction: Faction | None
    copper: int
    gm: bool
    spells: tuple[SpellName, ...]
    flags: tuple[str, ...]
    items: tuple[int, ...]

    log = "{name} appears at {at}"
    topic = "detail"


class Despawned(Event, frozen=True, tag="despawned"):
    """An actor left the world."""

    actor: ActorName

    log = "{actor} is gone"
    topic = "detail"


class Died(Event, frozen=True, tag="died"):
    """An actor's health reached 0."""

    actor: ActorName
    killer: ActorName | None

    log = "{actor} dies"
    topic = "combat"


class Changed(Event, frozen=True, tag="changed"):
    """One of an actor's visible values was set: by staging, regeneration, an evade or a plugin."""

    actor: ActorName
    key: Annotated[str, names("actor key")]
    """The name that `expect actor` knows it by."""
    value: Value

    log = ("{actor}'s {key} is now {value}", "{actor} has no {key}")
    topic = "detail"


class ControlChanged(Event, frozen=True, tag="control_changed"):
    """An actor was taken from its AI, or given back."""

    actor: ActorName
    controlled: bool

    log = ("{controlled?}{actor} is under a player's control", "{actor} is back with its AI")
    topic = "detail"


class CvarSet(Event, frozen=True, tag="cvar_set"):
    """A player switched a client variable."""

    actor: ActorName
    name: str
    value: int

    log = "{actor} sets {name} to {value}"


class Selected(Event, frozen=True, tag="selected"):
    """A player selected someone, or nobody. Only addons act on it."""

    actor: ActorName
    target: ActorName | None
    log = ("{actor} selects {target}", "{actor} selects nobody")
    topic = "detail"


class Relogged(Event, frozen=True, tag="relogged"):
    """A player logged out and in again."""

    actor: ActorName

    log = "{actor} logs out and in again"
