"""The keys under `waygate.`."""

from decimal import Decimal
from typing import Annotated, Literal

from msgspec import Meta, field

from drypull_core.schema.base import Amount, Count, Ms, Point, Spec

Continent = Literal["Eastern Kingdoms", "Kalimdor", "Outland", "Northrend"]
Side = Literal["Alliance", "Horde", "Neutral"]

MOST_ID = 999_999
Id = Annotated[int, Meta(ge=1, le=MOST_ID)]


class Destination(Spec, frozen=True):
    """One row of the destinations table."""

    name: str
    """Its line in the menu."""
    continent: Continent
    """The page that lists it."""
    map: Count
    """The id of the server's map."""
    x: Decimal
    """The stone's world position, in yards."""
    y: Decimal
    """See `x`."""
    id: Id | None = None
    """What attunements refer to; numbered from 75 when left out."""
    zone: str = ""
    """The zone whose visitors sense the stone; the name when left out."""
    faction: Side = "Neutral"
    """Who may travel there."""
    orientation: Decimal = Decimal(0)
    """The side of the stone on which a traveller arrives, in radians from +x."""


class Extra(Spec, frozen=True):
    """A row to add, or the columns of one to change."""

    name: str | None = None
    """Its line in the menu."""
    continent: str | None = None
    """Eastern Kingdoms, Kalimdor, Outland or Northrend."""
    map: Count | None = None
    """The id of the server's map."""
    x: Decimal | None = None
    """The stone's world position, in yards."""
    y: Decimal | None = None
    """See `x`."""
    zone: str | None = None
    """The zone whose visitors sense the stone."""
    faction: str | None = None
    """Alliance, Horde or Neutral."""
    orientation: Decimal | None = None
    """The side of the stone on which a traveller arrives, in radians from +x."""


class Resident(Spec, frozen=True):
    """Someone who lives on the network's maps, made from the template of the same key."""

    map: str
    """The map."""
    at: Point
    """The field."""
    respawn_ms: Ms = 30_000
    """How long after its death it is back."""


class Stop(Spec, frozen=True):
    """A map that has a flight master even with no destination on it."""

    continent: Continent
    """The page of a flight master's menu that lists it."""
    name: str = ""
    """The map's name while no destination gives it one."""


class WaygateSettings(Spec, frozen=True):
    """The Waygate network."""

    enable: bool = True
    """False turns off the command, the stones and the hints."""
    require_intro_quest: bool = True
    """Whether the command and the stones wait for `intro_quest`."""
    debug: bool = False
    """A character with the `gm` rank travels anywhere, at once and free."""
    channel_ms: Ms = 3500
    """The wait between the pick and the journey."""
    move_tolerance_yards: Amount = Decimal(2)
    """How far from where the wait began a traveller may be when it ends."""
    portal_ms: Ms = 15_000
    """How long the portal stays."""
    cost_per_yard: Amount = Decimal("0.02")
    """Copper for each yard of the straight line, on one world map."""
    cross_map_cost_copper: Count = 5000
    """The cost between world maps."""
    min_cost_copper: Count = 25
    """The least that a journey costs."""
    channel_visual_kit: Count = 267
    """The rune circle; 0 is off."""
    attune_visual_kit: Count = 3394
    """The flash on attuning; 0 is off."""
    unlock_sound: Count = 1519
    """The sound on attuning; 0 is off."""
    stone_entry_base: Count = 913_000
    """A stone's entry is this plus its destination's id."""
    destinations: tuple[Destination, ...] = ()
    """The path of a CSV file with a row for each destination."""
    extra: dict[str, Extra] = field(default_factory=dict)
    """Rows to add or change, by id."""
    attuned: dict[str, tuple[Id, ...]] = field(default_factory=dict)
    """The ids that each character has attuned at the start, or from a `gm config` on."""
    intro_quest: str | None = None
    """The quest that wakes the network."""
    dormant_text: str = "The waygate network is dormant."
    """What `.waygate` says until then. A stone shows the `menu` of `templates.waygate_stone`."""
    hint_text: str = "You sense a waygate stone somewhere nearby..."
    """What a character is told on entering a zone with an unattuned stone."""
    tip_text: str = (
        "Tip: say .waygate anywhere to travel to a stone that you have attuned. "
        "Put it in a macro to have it on your action bar."
    )
    """What follows a character's first attunement."""
    residents: dict[str, Resident] = field(default_factory=dict)
    """The people and creatures that come with the network, placed at the start."""
    stops: dict[str, Stop] = field(default_factory=dict)
    """Other maps that flights reach, by key. They are laid out at the start."""
    roads: tuple[tuple[Id, Id], ...] = ()
    """Pairs of destinations, joined at the start from the first's east edge to the other's west."""
    chart_shift: dict[str, Point] = field(default_factory=dict)
    """Yards added to a zone's position on the chart, for one that its world map holds apart."""
