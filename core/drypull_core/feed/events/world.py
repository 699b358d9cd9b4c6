"""Refusals, reasons, and what plugins show of themselves."""

from typing import Literal

from drypull_core.feed.events.base import About, ActorName, Event, GateName, MapName, Point, Reason

REASONS = {
    "unknown_name": "it names something that is not there",
    "bad_value": "that value cannot be used",
}


class Refused(Event, frozen=True, tag="refused"):
    """The game turned a command down."""

    actor: ActorName | None
    command: str
    """The command's first word, such as `move`."""
    reason: Reason
    detail: str

    log = (
        "{actor} cannot {command}: {reason}[ ({detail})]",
        "{command} is refused: {reason}[ ({detail})]",
    )
    topic = "why"


class Why(Event, frozen=True, tag="why"):
    """A rule passed someone or something over. Verifying does not compare these."""

    about: About
    subject: str
    """An actor's key, or the key or text of whatever else was passed over."""
    reason: Reason
    detail: str
    actor: ActorName | None
    """Whose action it was."""

    log = "  why not {subject}: {reason}[, {detail}]"
    topic = "why"


class State(Event, frozen=True, tag="state"):
    """Where a world event stands. The screen shows it until the next with the same key."""

    key: str
    title: str
    value: str | None
    """Null takes it off the screen."""
    text: str
    ends_ms: int | None
    """The end of its countdown."""
    closed_gates: tuple[GateName, ...]

    log = ("{title}: {value}[, {text}]", "{title} is over")


class Progress(Event, frozen=True, tag="progress"):
    """An actor began a wait that is not a cast, or ended it when `ends_ms` is null."""

    actor: ActorName
    label: str
    ends_ms: int | None

    log = ("{ends_ms?}{actor}: {label}", "{actor}'s wait is over")
    topic = "detail"


class Visual(Event, frozen=True, tag="visual"):
    """Something to draw or play. It changes nothing."""

    kind: str
    """`shadow`, `ring`, `rune`, `flash`, `gesture` or `sound`; any other is drawn as a flash."""
    map: MapName
    at: Point
    actor: ActorName | None
    radius_fields: int
    duration_ms: int
    kit: int
    """The client's id for the visual or sound, or 0."""

    log = "{kind}[ {kit}][ on {actor}] at {at}"
    topic = "detail"


class Configured(Event, frozen=True, tag="configured"):
    """`gm config` changed the content."""

    key: str
    value: str
    """As TOML."""

    log = "{key} is now {value}"


class MapAdded(Event, frozen=True, tag="map_added"):
    """A plugin made a map, or drew one again, while the world ran."""

    map: MapName
    name: str
    rows: str
    yards_per_field: str

    log = "The map {name} is drawn"
    topic = "detail"


class TerrainChanged(Event, frozen=True, tag="terrain_changed"):
    """A rectangle of a map became another kind of field."""

    map: MapName
    area: tuple[int, int, int, int]
    """`[x1, y1, x2, y2]`, both corners included."""
    terrain: str
    """`floor`, `wall`, `water` or `safezone`."""

    log = "{map}: {area} becomes {terrain}"


class Ended(Event, frozen=True, tag="ended"):
    """The fight was decided. The world runs on."""

    outcome: Literal["won", "lost"]

    log = "The fight is {outcome}"
