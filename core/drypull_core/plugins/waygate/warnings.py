"""What loads, but is probably not what the author meant."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from drypull_core.plugins.waygate import layout, table
from drypull_core.plugins.waygate.network import arrival_side
from drypull_core.plugins.waygate.settings import Destination, WaygateSettings
from drypull_core.schema import Content
from drypull_core.space.grid import Grid
from drypull_core.support.keys import KeyFault, KeyPath


def warnings(settings: WaygateSettings, content: Content) -> Iterator[KeyFault]:
    """Yield each doubt, at the key that is likeliest to settle it."""
    rows = table.by_id(settings.destinations, settings.extra)
    for number, row in rows.items():
        extra = ("extra", str(number)) if str(number) in settings.extra else ("destinations",)
        path = (*table.SETTINGS, *extra)
        yield from _about_stone(content, number, row, path)
        usual, _ = Counter(_world_maps(content, rows, number)).most_common(1)[0]
        if usual != row.map:
            cause = f"{row.name} ({number}) is on map {row.map}, but its zone, {row.zone},"
            yield KeyFault(path, f"{cause} is on map {usual}")


def _world_maps(content: Content, rows: table.Table, number: int) -> list[int]:
    """Return the world map of each piece of a destination's zone, with its own last."""
    own, zone = layout.map_key(number), rows[number].zone
    others = (spec for key, spec in content.maps.items() if key != own and spec.zone == zone)
    return [*(each.world_map for each in others if each.world_map is not None), rows[number].map]


def _about_stone(
    content: Content, number: int, row: Destination, path: KeyPath
) -> Iterator[KeyFault]:
    key = layout.stone_key(number)
    stone = content.actors[key]
    for other, spec in content.actors.items():
        if other != key and spec.npc and (spec.map, spec.at) == (stone.map, stone.at):
            yield KeyFault(("actors", other, "at"), f"{key} stands on top of {spec.name}")
    dx, dy = arrival_side(row.orientation)
    x, y = stone.at[0] + dx, stone.at[1] + dy
    if not Grid(content.maps[stone.map].rows).walkable((x, y)):
        cause = f"the arrival at {row.name} ({number}), {x},{y} of {stone.map}, is blocked"
        yield KeyFault(path, f"{cause}; move {key} or change its orientation")
