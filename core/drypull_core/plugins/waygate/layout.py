"""The content that follows from the table: maps, stones, flight masters, flights and roads."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal, InvalidOperation
from typing import Any, NamedTuple

from drypull_core.plugins.waygate import towns
from drypull_core.plugins.waygate.settings import Destination, WaygateSettings
from drypull_core.plugins.waygate.table import CONTINENTS, SETTINGS, Table
from drypull_core.space.geometry import Point, distance2
from drypull_core.space.grid import Grid
from drypull_core.support.errors import unknown
from drypull_core.support.keys import KeyFault

STONE, PORTAL, FLIGHT_MASTER = "waygate_stone", "waygate_portal", "flight_master"
_BYSTANDER = {"team": "neutral", "ai": "none", "speed_yards": 0}
_TEMPLATES = {
    STONE: _BYSTANDER | {"name": "Waygate Stone", "glyph": "◢◣", "object": True},
    PORTAL: _BYSTANDER | {"name": "Waygate Portal", "glyph": "()", "entry": 911_001},
    FLIGHT_MASTER: _BYSTANDER | {"name": "Flight Master", "glyph": "Fl", "level": 55},
}
_FLIGHT_MASTER_OFFSET = (0, -5)

Data = Mapping[str, Any]


class _Stop(NamedTuple):
    master: str
    continent: str
    world_map: int | None
    position: Point


def map_key(number: int) -> str:
    """Return the key of a destination's map."""
    return f"dest_{number}"


def stone_key(number: int) -> str:
    """Return the key of a destination's stone."""
    return f"stone_{number}"


def derive(table: Table, settings: WaygateSettings, data: Data) -> dict[str, dict[str, Any]]:
    """Return the network as tables of content, around whatever `data` itself says of it."""
    roads = [
        pair
        for pair in settings.roads
        if all(end in table and "rows" not in _own(data, "maps", map_key(end)) for end in pair)
    ]
    made: dict[str, dict[str, Any]] = {"maps": {}, "actors": {}, "flights": {}}
    for key, resident in settings.residents.items():
        made["actors"][key] = {"template": key, "map": resident.map, "at": list(resident.at)}
    continents: dict[str, str] = {}
    for number, row in table.items():
        openings = (any(pair[side] == number for pair in roads) for side in (1, 0))
        _add_destination(made, data, number, row, towns.rows_for(number, *openings))
        made["actors"][stone_key(number)]["entry"] = settings.stone_entry_base + number
        continents[map_key(number)] = row.continent
    for key, other in settings.stops.items():
        if other.name and key not in continents and _own(data, "maps", key):
            made["maps"][key] = {"name": other.name}
        continents.setdefault(key, other.continent)
    stops = [_add_stop(made, data, key, continent) for key, continent in continents.items()]
    stops.sort(key=lambda stop: CONTINENTS.index(stop.continent))
    for stop in stops:
        made["flights"][stop.master] = {"region": stop.continent, "links": []}
    for start, end in _flights(stops):
        made["flights"][start.master]["links"].append(end.master)
    return made | {"templates": _TEMPLATES, "gates": dict(_gates(table, roads))}


def check_names(settings: WaygateSettings, data: Data, made: Data) -> None:
    """Refuse a setting that names something which is neither in `data` nor `made`."""
    named = [
        (("intro_quest",), "quests", settings.intro_quest),
        *((("attuned", key), "actors", key) for key in settings.attuned),
        *((("stops", key), "maps", key) for key in settings.stops),
        *((("residents", key), "templates", key) for key in settings.residents),
        *(
            (("residents", key, "map"), "maps", each.map)
            for key, each in settings.residents.items()
        ),
    ]
    for path, kind, key in named:
        known = [*made.get(kind, ()), *(own if isinstance(own := data.get(kind), dict) else ())]
        if key is not None and key not in known:
            raise KeyFault((*SETTINGS, *path), unknown(kind[:-1], key, known).cause)


def _add_destination(
    made: dict[str, dict[str, Any]], data: Data, number: int, row: Destination, rows: str
) -> None:
    own = _own(data, "maps", map_key(number))
    drawn = own.get("rows", rows)
    at = _point(_own(data, "actors", stone_key(number)).get("at")) or _near_centre(drawn, (0, 0))
    scale = _yards_per_field(own)
    made["maps"][map_key(number)] = {
        "name": row.name,
        "zone": row.zone,
        "world_map": row.map,
        "origin": [round(row.x - at[0] * scale), round(row.y - at[1] * scale)],
        "rows": rows,
    }
    made["actors"][stone_key(number)] = {
        "template": STONE,
        "name": f"Waygate Stone: {row.name}",
        "glyph": _own(data, "templates", STONE).get("glyph", _TEMPLATES[STONE]["glyph"]),
        "map": map_key(number),
        "at": list(at),
    }


def _add_stop(made: dict[str, dict[str, Any]], data: Data, key: str, continent: str) -> _Stop:
    spec = {**made["maps"].get(key, {}), **_own(data, "maps", key)}
    master = f"taxi_{key.removeprefix('dest_')}"
    at = _near_centre(spec.get("rows"), _FLIGHT_MASTER_OFFSET)
    made["actors"][master] = {"template": FLIGHT_MASTER, "map": key, "at": list(at)}
    return _Stop(master, continent, spec.get("world_map"), _point(spec.get("origin")) or (0, 0))


def _flights(stops: Sequence[_Stop]) -> Iterator[tuple[_Stop, _Stop]]:
    """Join each land mass by its shortest legs, and the land masses by their first stops."""
    lands: dict[tuple[str, str], list[_Stop]] = {}
    for stop in stops:
        lands.setdefault((stop.continent, str(stop.world_map)), []).append(stop)
    hubs: dict[str, _Stop] = {}
    for (continent, _), land in lands.items():
        hub = hubs.setdefault(continent, land[0])
        if land[0] is not stops[0]:
            yield land[0], stops[0] if hub is land[0] else hub
        yield from _spanning_tree(land)


def _spanning_tree(stops: Sequence[_Stop]) -> Iterator[tuple[_Stop, _Stop]]:
    """Prim's method, since importing networkx would take longer than all of loading."""
    nearest = {
        n: (distance2(stops[0].position, stops[n].position), 0) for n in range(1, len(stops))
    }
    while nearest:
        joined = min(nearest, key=nearest.__getitem__)
        yield stops[joined], stops[nearest.pop(joined)[1]]
        for n, best in nearest.items():
            nearest[n] = min(best, (distance2(stops[joined].position, stops[n].position), joined))


def _gates(table: Table, roads: Sequence[tuple[int, int]]) -> Iterator[tuple[str, Data]]:
    last, y = towns.WIDTH - 1, towns.ROAD_Y
    for west, east in roads:
        for start, end, x, to_x in ((west, east, last, 1), (east, west, 0, last - 1)):
            ends = {"map": map_key(start), "to_map": map_key(end)}
            fields = {"area": [x, y, x, y], "to": [to_x, y]}
            yield f"road_{start}_{end}", {"name": f"Road to {table[end].name}", **ends, **fields}


# The scenario's own keys are not checked yet, so these pass over whatever has the wrong type.


def _own(data: Data, table: str, key: str) -> Data:
    entries = data.get(table)
    entry = entries.get(key) if isinstance(entries, dict) else None
    return entry if isinstance(entry, dict) else {}


def _point(value: object) -> Point | None:
    match value:
        case [int(x), int(y)]:
            return x, y
    return None


def _yards_per_field(own: Data) -> Decimal:
    try:
        scale = Decimal(str(own.get("yards_per_field", 1)))
        return scale if 0 < scale < 10**6 else Decimal(1)
    except InvalidOperation:
        return Decimal(1)


def _near_centre(rows: object, offset: Point) -> Point:
    lines = rows.split() if isinstance(rows, str) and rows.isascii() else []
    if not lines or len(set(map(len, lines))) > 1:
        return 0, 0
    x, y = len(lines[0]) // 2 + offset[0], max(len(lines) // 2 + offset[1], 0)
    return (x, y) if lines[y][x] == "." else Grid(str(rows)).nearest_free((x, y)) or (x, y)
