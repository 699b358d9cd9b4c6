"""Maps, and the ways between them."""

from decimal import Decimal

from drypull_core.schema.actors import Template
from drypull_core.schema.base import Amount, Count, MapKey, Point, Positive, Spec, TemplateKey
from drypull_core.space.grid import Grid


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
    to: Point = (0, 0)
    """The field that it leads to. A gate needs this or `to_area`."""
    name: str = ""
    """Shown on the screen; made from the key when left out."""
    to_area: tuple[int, int, int, int] | None = None
    """`[x1, y1, x2, y2]`: a player arrives on a random walkable field of this."""
    min_level: Count = 0
    """It turns away a player of a lower level."""


class Spawn(Spec, frozen=True):
    """An area in which some of one template appear, as `TEMPLATE_1` and on, on random fields."""

    template: TemplateKey
    """What appears. Its `respawn_ms` brings each back, somewhere in the area."""
    area: tuple[int, int, int, int]
    """`[x1, y1, x2, y2]`, both corners included."""
    map: MapKey = ""
    """May be left out when there is only one."""
    count: Count = 1
    """How many."""
    wave: Count = 0
    """With a number, they wait for `gm wave` with that number."""
    respawns: bool = True
    """When false they appear once, whatever the template's `respawn_ms`."""
    max_health: Positive | None = None
    """In place of the template's."""

    def has_room(self, grid: Grid, spec: Template) -> bool:
        """Tell whether the area has a field on which its template may appear."""
        return any(spec.may_spawn_on(grid, at) for at in grid.fields_in(self.area))
