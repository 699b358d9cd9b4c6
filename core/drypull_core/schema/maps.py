"""Maps, and the ways between them."""

from decimal import Decimal

from drypull_core.schema.base import Amount, MapKey, Point, Spec


class MapSpec(Spec, frozen=True):
    """A grid of fields."""

    rows: str = ""
    """A line a row: `.` floor, `#` wall, `~` blocks walking but not sight, `s` safezone."""
    terrain: str = ""
    """A MU Online `.att` file, in place of `rows`."""
    name: str = ""
    """Shown above the map; made from the key when left out."""
    yards_per_field: Amount = Decimal(1)
    """The side of one field."""
    zone: str = ""
    """The zone that the map lies in."""
    world_map: int | None = None
    """The id of the server's map that this one is a piece of."""
    origin: Point = (0, 0)
    """The world position of field 0, 0, in yards."""
    world_origin: tuple[Decimal, Decimal] | None = None
    """For SQL: the server's `[X, Y]` at field 0, 0. North is up: x runs to −Y, and y to −X."""


class Gate(Spec, frozen=True):
    """Walking onto its area takes a player to another place."""

    map: MapKey
    """The map that the gate is on."""
    area: tuple[int, int, int, int]
    """`[x1, y1, x2, y2]`, both corners included."""
    to_map: MapKey
    """The map that it leads to."""
    to: Point
    """The field that it leads to."""
    name: str = ""
    """Shown on the screen; made from the key when left out."""
