"""Walking, pushes, areas, warps and gates."""

from typing import Literal

from drypull_core.feed.events.base import ActorName, Event, GateName, MapName, Point, SpellName

REASONS = {
    "blocked": "that field cannot be walked on",
    "no_path": "there is no way there",
    "frozen": "frozen",
    "immobile": "cannot walk",
    "safezone": "a safezone prevents it",
    "class_limit": "the class goes no further",
    "wall": "a wall is in the way",
    "edge": "the map ends there",
    "none_missing": "none is missing",
}
ABOUT = ("push",)

Obstacle = Literal["wall", "safezone", "edge", "class_limit"]


class Moved(Event, frozen=True, tag="moved"):
    """An actor walked one field."""

    actor: ActorName
    to: Point

    log = "{actor} steps to {to}"
    topic = "detail"


class Teleported(Event, frozen=True, tag="teleported"):
    """An actor was put somewhere without walking."""

    actor: ActorName
    to: Point
    map: MapName
    start: Point
    start_map: MapName

    log = "{actor} appears in {map} at {to}"


class Pushed(Event, frozen=True, tag="pushed"):
    """A push ran its course, even if it was stopped at once."""

    actor: ActorName
    source: ActorName
    start: Point
    end: Point
    stopped_by: Obstacle | None
    """Null when it went the full distance."""

    log = "{source} pushes {actor} from {start} to {end}[, stopped by the {stopped_by}]"
    topic = "combat"


class AreaHit(Event, frozen=True, tag="area_hit"):
    """An area spell landed, or its channel ticked. What it did to each target follows."""

    caster: ActorName
    spell: SpellName
    map: MapName
    at: Point
    """The centre."""
    shape: Literal["circle", "square", "cone"]
    reach2: int
    """The greatest squared distance that it hit, in fields; for a square, along the longer axis."""
    toward: Point | None = None
    """The way that a cone opens, as an offset about 1000 long."""
    degrees: int = 0
    """A cone's whole angle."""

    log = "{caster}'s {spell} covers a {shape} around {at}"
    topic = "detail"


class GateDenied(Event, frozen=True, tag="gate_denied"):
    """A plugin turned a player away at a gate."""

    actor: ActorName
    gate: GateName
    text: str

    log = "{actor} is turned away: {text}"
