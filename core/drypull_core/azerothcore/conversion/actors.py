"""Spawns as actors: their keys, and their places on the maps that a user has drawn."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import msgspec

from drypull_core.azerothcore.conversion.references import Thing
from drypull_core.azerothcore.conversion.selection import SPAWN_TABLES, Selection
from drypull_core.azerothcore.conversion.sites import Placed, placed_by, spawn_rows
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.positions import field_at
from drypull_core.schema.maps import MapSpec
from drypull_core.space.geometry import Point
from drypull_core.space.grid import Grid
from drypull_core.support.keys import Table


class Standing(NamedTuple):
    """Someone who is placed, and on which field."""

    placed: Placed
    map: str
    at: Point


def key_of(entry: Thing) -> str:
    """Return the key of a creature's or an object's template."""
    return f"{entry.kind}_{entry.id}"


def actors_for(standing: Iterable[Standing], held: EmbeddedTables) -> Table:
    """Return the actors. The first of an entry has its template's key, and the rest add a guid."""
    actors: Table = {}
    for placed, map_key, at in standing:
        template = key_of(placed.entry)
        table = "creature" if placed.entry.kind == "creature" else "gameobject"
        # The server spawns nothing whose template or spawn is missing or dropped.
        has_spawn = not placed.guid or held.rows(table, guid=placed.guid)
        if has_spawn and held.rows(f"{table}_template", entry=placed.entry.id):
            key = template if template not in actors else f"{template}_guid_{placed.guid}"
            actors[key] = {"template": template, "map": map_key, "at": list(at)}
            if placed.guid:
                actors[key]["guid"] = placed.guid
    return actors


def entries_in(others: Table, table: str) -> dict[str, Table]:
    """Return one table of the other layers, which are not checked yet, less what is malformed."""
    entries = others.get(table)
    if not isinstance(entries, dict):
        return {}
    return {key: each for key, each in entries.items() if isinstance(each, dict)}


def spawns_named_in(others: Table) -> list[Thing]:
    """Return the spawns that the user's own actors and templates stand for, by their `guid`."""
    found = []
    for own in (*entries_in(others, "actors").values(), *entries_in(others, "templates").values()):
        if type(guid := own.get("guid")) is int and 0 < guid < 2**32:
            is_object = str(own.get("template")).startswith("object_")
            found.append(Thing("object_spawn" if is_object else "spawn", guid))
    return found


def on_drawn_maps(
    selection: Selection, leads: Sequence[Thing], others: Table, mode: int
) -> list[Standing]:
    """Return the needed spawns that lie on the user's maps, and select those.

    A spawn that the user places by its `guid` is left to them, and so is an entry that they place.
    """
    own = [each for each in entries_in(others, "actors").values() if "guid" not in each]
    by_hand = {str(each.get("template")) for each in own}
    maps, done, standing = list(_located_maps(others)), set(spawns_named_in(others)), []
    counted = -1
    while maps and counted != (counted := len(selection.things)):
        spawns = [thing for thing in selection.things if thing.kind in SPAWN_TABLES]
        for thing in dict.fromkeys([*leads, *spawns, *selection.sought_by([*leads, *spawns])]):
            for spawn, row in spawn_rows(selection, thing, mode):
                placed = placed_by(spawn, row)
                for key, spec, grid in maps:
                    at = field_at(spec, *placed.position)
                    here = spec.world_map in (None, row.integer("map")) and grid.inside(at)
                    if here and spawn not in done and key_of(placed.entry) not in by_hand:
                        done.add(spawn)
                        standing.append(Standing(placed, key, grid.nearest_free(at) or at))
                        selection.add([spawn])
    return standing


def _located_maps(others: Table) -> Iterator[tuple[str, MapSpec, Grid]]:
    for key, given in entries_in(others, "maps").items():
        try:
            spec = msgspec.convert(given, MapSpec)
        except msgspec.ValidationError:
            continue  # The loader reports this, with its line.
        rows = spec.rows.split()
        is_sound = spec.rows.isascii() and len(set(map(len, rows))) == 1
        if spec.world_origin is not None and is_sound and spec.yards_per_field > 0:
            yield key, spec, Grid(spec.rows)
