"""`mod_waygate_network_locations`, as rows of `waygate.extra`."""

from __future__ import annotations

import itertools
from collections.abc import Collection

from drypull_core.azerothcore.tables.dbc import shortest
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.tables.shapes import DESTINATIONS
from drypull_core.importing.ordered import OrderedTables
from drypull_core.importing.pack import Pack, given
from drypull_core.plugins.waygate import table
from drypull_core.plugins.waygate.settings import MOST_ID
from drypull_core.support.errors import BadInput
from drypull_core.support.keys import Table

_COLUMNS = {
    "id": ("id", "entry"),
    "name": ("name",),
    "zone": ("zone", "zone_name"),
    "continent": ("continent",),
    "map": ("map", "map_id", "mapid"),
    "x": ("position_x", "x", "pos_x"),
    "y": ("position_y", "y", "pos_y"),
    "faction": ("faction",),
    "orientation": ("orientation", "o"),
}
_REQUIRED = ("name", "map", "x", "y")
# Map 530 is not here, since it spans three.
_CONTINENTS = {0: "Eastern Kingdoms", 1: "Kalimdor", 571: "Northrend"}


def add(database: OrderedTables, pack: Pack) -> None:
    """Add every destination, on top of the built-in network."""
    if not (rows := list(database.rows(DESTINATIONS, "id"))):
        return
    columns = _matched(rows[0], pack)
    ids = [row.integer(columns["id"]) for row in rows]
    if len({*ids, *range(1, table.FIRST_FREE_ID)} - {0}) + ids.count(0) > table.MOST_ROWS:
        raise BadInput(f"this is over the limit of {table.MOST_ROWS} destinations", *rows[0].origin)
    free = (number for number in itertools.count(table.FIRST_FREE_ID) if number not in ids)
    pack.data["include"] = ["pack:waygate"]
    extra = pack.table("waygate", "extra")
    for given_id, row in zip(ids, rows, strict=True):
        number = given_id or next(free)
        try:
            if not 1 <= number <= MOST_ID or str(number) in extra:
                raise BadInput(f"the id {number} is used twice, or is not from 1 to {MOST_ID}")
            extra[str(number)] = _destination(number, row, columns, pack)
        except BadInput as error:
            raise error.at(*row.origin) from None
    if changed := sum(0 < each < table.FIRST_FREE_ID for each in ids):
        reason = f"{changed} with ids under {table.FIRST_FREE_ID} replace the built-in ones"
        pack.note("warning", "destinations", reason, rows[0].origin)


def _matched(row: Row, pack: Pack) -> dict[str, str]:
    """Return the table's column for each key; an empty name when it has none."""
    have: Collection[str] = row.positions
    columns = {key: next((n for n in names if n in have), "") for key, names in _COLUMNS.items()}
    if missing := [" or ".join(_COLUMNS[key][:2]) for key in _REQUIRED if not columns[key]]:
        raise BadInput(f"{DESTINATIONS} has no column {', and no '.join(missing)}", *row.origin)
    if unused := [name for name in have if name not in columns.values()]:
        pack.note("in part", DESTINATIONS, f"not used: {', '.join(unused)}", row.origin)
    return columns


def _destination(number: int, row: Row, columns: dict[str, str], pack: Pack) -> Table:
    found: Table = given(**{key: row.text(columns[key]) for key in ("name", "zone", "continent")})
    if row.get(columns["map"]) is not None:
        found["map"] = row.unsigned(columns["map"])
    for key in ("x", "y", "orientation"):
        if row.get(columns[key]) is not None:
            found[key] = shortest(row.real(columns[key]))
            if found[key] is None:
                raise BadInput(f"{columns[key]} is {row.get(columns[key])}, out of its range")
    if "continent" not in found and (continent := _CONTINENTS.get(found.get("map", -1))):
        found["continent"] = continent
        reason = f"it has no continent, so it is listed under its map's, {continent}"
        pack.note("stand-in", f"destination {number}", reason, row.origin)
    # These two are always written, or a built-in row with the same id would lend its own.
    found["faction"] = row.text(columns["faction"]) or "Neutral"
    found.setdefault("zone", found.get("name"))
    return table.checked(found)
