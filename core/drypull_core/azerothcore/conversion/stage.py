"""The stage: flat ground around each site, and a hero to play, for a scenario with no map."""

from __future__ import annotations

import math
from collections.abc import Sequence
from decimal import Decimal

from drypull_core.azerothcore.conversion import actors, hero
from drypull_core.azerothcore.conversion.actors import Standing, entries_in, key_of
from drypull_core.azerothcore.conversion.sites import Site
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.positions import field_at
from drypull_core.schema.maps import MapSpec
from drypull_core.space.geometry import Point
from drypull_core.support import limits
from drypull_core.support.keys import Table

MAP = "stage"
YARDS_PER_FIELD = 2

_GROWTH_YARDS, _MARGIN_YARDS = 100, 40
_TALKING_YARDS = 4
_REACH_YARDS = 3
_PARTY_STEPS = [(-x, y) for x in range(1, 40) for y in (0, -1, 1, -2, 2)]


def is_needed(others: Table) -> bool:
    """Tell whether no layer has a map. One that only changes the stage's keys has none."""
    maps = entries_in(others, "maps")
    return not any("rows" in each or "terrain" in each or key != MAP for key, each in maps.items())


def build(
    sites: Sequence[Site], held: EmbeddedTables, templates: Table, others: Table, hostile: set[str]
) -> Table:
    """Return the maps and all who stand on them. `hostile` has the templates that attack a hero."""
    side_yards = entries_in(others, "maps").get(MAP, {}).get("yards_per_field")
    if not isinstance(side_yards, int | Decimal) or not Decimal("0.5") <= side_yards <= 10:
        side_yards = YARDS_PER_FIELD
    maps: Table = {}
    standing, starts = [], {}
    for number, site in enumerate(sites, 1):
        key = MAP if number == 1 else f"{MAP}_{number}"
        maps[key] = _ground(site, Decimal(side_yards))
        spec = MapSpec(**maps[key])
        in_order = dict.fromkeys([*filter(None, map(site.holds, site.leads)), *site.placed])
        here = [Standing(each, key, field_at(spec, *each.position)) for each in in_order]
        size = len(spec.rows.partition("\n")[0]), spec.rows.count("\n") + 1
        here = [each for each in here if all(0 <= each.at[axis] < size[axis] for axis in (0, 1))]
        standing += here
        starts[key] = _start(here, field_at(spec, *site.centre), spec, templates, hostile)
    cast = actors.actors_for(standing, held)
    # The players come first, as a server loads a creature only once a player is near.
    data = {"maps": maps, "actors": _party(others, cast, starts[MAP]) | cast}
    if len(sites) > 1:
        data["gates"] = _gates(starts)
    return data


def _ground(site: Site, side_yards: Decimal) -> Table:
    """It grows in large steps, so that an edit seldom shifts every field of a recorded run."""
    x, y = round(site.centre[0]), round(site.centre[1])

    def fields(distances: list[float]) -> int:
        steps = math.ceil((max([0, *distances]) + _MARGIN_YARDS) / _GROWTH_YARDS)
        return min(int(steps * _GROWTH_YARDS / side_yards), limits.MAP_SIDE_FIELDS // 2 - 1)

    north, south = (fields([sign * (p[0] - x) for p in site.positions]) for sign in (1, -1))
    west, east = (fields([sign * (p[1] - y) for p in site.positions]) for sign in (1, -1))
    ground = {
        "rows": "\n".join(["." * (west + 1 + east)] * (north + 1 + south)),
        "yards_per_field": side_yards,
        "world_origin": [x + north * side_yards, y + west * side_yards],
    }
    return ground if site.world_map is None else ground | {"world_map": site.world_map}


def _start(
    here: Sequence[Standing], centre: Point, spec: MapSpec, templates: Table, hostile: set[str]
) -> Point:
    """Return the nearest field west of the first pick at which nobody attacks the hero."""
    side_yards = float(spec.yards_per_field)
    dangers = []
    for each in here:
        if (key := key_of(each.placed.entry)) in hostile:
            levels_above = templates[key]["level"] - templates[hero.KEY]["level"]
            notice_yards = float(templates[key]["aggro_yards"]) + levels_above + _REACH_YARDS
            dangers.append((each.at, max(notice_yards, 8) / side_yards))
    x, y = here[0].at if here else centre
    x = max(x - math.ceil(_TALKING_YARDS / side_yards), 0)
    while x > 4 and any(math.dist((x, y), at) <= fields for at, fields in dangers):
        x -= 1
    return x, y


def _party(others: Table, cast: Table, start: Point) -> Table:
    """Return the hero, and a place beside them for each of the user's actors that has none."""
    party: Table = {}
    if others.get("player", hero.KEY) == hero.KEY:
        party[hero.KEY] = {"template": hero.KEY, "map": MAP, "at": list(start)}
    own = [key for key in entries_in(others, "actors") if key not in cast and key not in party]
    for number, key in enumerate(own):
        x, y = _PARTY_STEPS[number % len(_PARTY_STEPS)]
        party[key] = {"map": MAP, "at": [max(start[0] + x, 0), max(start[1] + y, 0)]}
    return party


def _gates(starts: dict[str, Point]) -> Table:
    """A gate just north of where the hero starts on each map leads to the next."""
    keys, gates = list(starts), {}
    for key, following in zip(keys, [*keys[1:], keys[0]], strict=True):
        x, y = starts[key][0], max(starts[key][1] - 3, 0)
        way = {"map": key, "area": [x, y, x, y], "to_map": following, "to": list(starts[following])}
        gates[f"to_{following}"] = way
    return gates
