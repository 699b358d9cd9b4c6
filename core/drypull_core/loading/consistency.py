"""Errors that no single key shows: between keys, and against the maps."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import Any

from drypull_core.loading import spell_faults
from drypull_core.schema import Content
from drypull_core.schema.actors import AiRow, Template
from drypull_core.schema.maps import MapSpec
from drypull_core.space.geometry import Point, Rectangle
from drypull_core.space.grid import LEGEND, Grid
from drypull_core.support import limits
from drypull_core.support.errors import unknown
from drypull_core.support.keys import KeyFault, KeyPath

_KEY = re.compile(r"\w[\w-]{0,99}")
_STRANGE_FIELD = re.compile(f"[^{re.escape(LEGEND)}]")
_KEYED_TABLES = (
    "maps",
    "gates",
    "spells",
    "auras",
    "templates",
    "actors",
    "menus",
    "quests",
    "spawns",
)


def check_size(data: Mapping[str, Any]) -> None:
    """Refuse more actors than a world holds, before any work is spent on them."""
    actors, templates = data.get("actors"), data.get("templates")
    if not isinstance(actors, dict):
        return
    if len(actors) > limits.ACTORS:
        raise KeyFault(("actors",), f"{len(actors)} is over the limit of {limits.ACTORS}")
    uses = Counter(str(each.get("template")) for each in actors.values() if isinstance(each, dict))
    known = templates if isinstance(templates, dict) else {}
    inherited = sum(count * _size(known.get(key)) for key, count in uses.items())
    if inherited > limits.INHERITED_VALUES:
        cause = f"they take {inherited} values from their templates, over the limit of"
        raise KeyFault(("actors",), f"{cause} {limits.INHERITED_VALUES}")


def _size(value: Any) -> int:
    inner = value.values() if isinstance(value, dict) else value
    return 1 + sum(map(_size, inner)) if isinstance(value, dict | list | tuple) else 1


def faults(
    content: Content, data: Mapping[str, Any], brains: Collection[str], effects: Collection[str]
) -> Iterator[KeyFault]:
    """Yield every such error. `data` tells which keys were written rather than inherited."""
    for table in _KEYED_TABLES:
        for key in getattr(content, table):
            if not _KEY.fullmatch(key):
                yield KeyFault((table, key), "a key may hold only letters, digits, _ and -")
    broken = False
    for key, spec in content.maps.items():
        for fault in _map_faults(key, spec):
            broken = True
            yield fault
    if not broken:
        yield from _placement_faults(content, data)
    for key, template in content.templates.items():
        yield from template_faults(("templates", key), template, brains)
    for key, actor in content.actors.items():
        for fault in template_faults(("actors", key), actor, brains):
            if fault.path[2] in data["actors"][key]:
                yield fault
    yield from spell_faults.faults(content, effects)


def template_faults(path: KeyPath, spec: Template, brains: Collection[str]) -> Iterator[KeyFault]:
    """Yield what is wrong among one template's or actor's keys."""
    if spec.ai not in brains:
        yield KeyFault((*path, "ai"), unknown("ai", spec.ai, brains).cause)
    if (spec.health or 0) > spec.max_health:
        yield KeyFault((*path, "health"), f"is over max_health, {spec.max_health}")
    if (spec.mana or 0) > spec.max_mana:
        yield KeyFault((*path, "mana"), f"is over max_mana, {spec.max_mana}")
    rows = spec.ai_rows
    for key, row in rows.items():
        where = (*path, "ai_rows", key)
        if row.when == "missing_aura" and row.aura is None:
            yield KeyFault(where, "a missing_aura row needs `aura`")
        if row.then is not None and row.then not in rows:
            yield KeyFault((*where, "then"), unknown("row", row.then, rows).cause)
    for key in _looping(rows):
        yield KeyFault(
            (*path, "ai_rows", key, "then"), "these rows link to one another without end"
        )


def _looping(rows: Mapping[str, AiRow]) -> Iterator[str]:
    """Yield each row that its own `then` leads back to."""
    seen: set[str] = set()
    for first in rows:
        key: str | None = first
        trail = []
        while key is not None and key in rows and key not in seen:
            seen.add(key)
            trail.append(key)
            key = rows[key].then
        if key is not None and key in trail:
            yield from trail[trail.index(key) :]


def _map_faults(key: str, spec: MapSpec) -> Iterator[KeyFault]:
    path, rows, side = ("maps", key, "rows"), spec.rows.split("\n"), limits.MAP_SIDE_FIELDS
    if not spec.yards_per_field:
        yield KeyFault(("maps", key, "yards_per_field"), "must be more than 0")
    if not spec.rows:
        yield KeyFault(("maps", key), "a map needs `rows` or `terrain`")
        return
    width = len(rows[0])
    if width > side or len(rows) > side:
        yield KeyFault(path, f"{width} × {len(rows)} is over the limit of {side} × {side} fields")
        return
    for y, row in enumerate(rows):
        if found := _STRANGE_FIELD.search(row):
            cause = f"{found[0]!r} at {found.start()},{y} is not one of {' '.join(LEGEND)}"
            yield KeyFault(path, cause, y + 1)
        elif len(row) != width:
            yield KeyFault(path, f"row {y} has {len(row)} fields, but row 0 has {width}", y + 1)


def _placement_faults(content: Content, data: Mapping[str, Any]) -> Iterator[KeyFault]:
    rows = {key: spec.rows.split("\n") for key, spec in content.maps.items()}
    grid = cache(lambda key: Grid(content.maps[key].rows))

    def blocked(path: KeyPath, map_key: str, at: Point, fixed: bool = False) -> Iterator[KeyFault]:
        (x, y), lines = at, rows[map_key]
        inside = 0 <= y < len(lines) and 0 <= x < len(lines[0])
        if inside and (fixed or lines[y][x] in ".s"):
            return
        size = f"{len(lines[0])} × {len(lines)}"
        cause = f"{x},{y} is blocked" if inside else f"{x},{y} is outside the {size} map"
        free = grid(map_key).nearest_free(at)
        hint = f"; the nearest free field is [{free[0]}, {free[1]}]" if free else ""
        yield KeyFault(path, cause + hint)

    for key, actor in content.actors.items():
        if not actor.map:
            cause = f"needs a `map`: {', '.join(list(rows)[:12])}" if rows else "there is no map"
            yield KeyFault(("actors", key), cause)
        elif "at" not in data["actors"][key]:
            yield KeyFault(("actors", key), "the key 'at' is missing")
        else:
            yield from blocked(("actors", key, "at"), actor.map, actor.at, actor.never_walks)
    for key, gate in content.gates.items():
        if "to" in data["gates"][key]:
            yield from blocked(("gates", key, "to"), gate.to_map, gate.to)
        elif gate.to_area is None:
            yield KeyFault(("gates", key), "the key 'to' is missing")
        elif not grid(gate.to_map).walkable(gate.to) or not _is_upright(gate.to_area):
            yield KeyFault(("gates", key, "to_area"), "it holds no field that can be stood on")
        if not _is_upright(gate.area):
            yield KeyFault(("gates", key, "area"), "the top left corner comes first")
    yield from _spawn_faults(content, grid)
    for key, menu in content.menus.items():
        for name, option in menu.options.items():
            if to := option.teleport:
                yield from blocked(("menus", key, "options", name, "teleport"), to.map, to.at)


def _spawn_faults(content: Content, grid: Callable[[str], Grid]) -> Iterator[KeyFault]:
    at_start = len(content.actors) + sum(
        each.count for each in content.spawns.values() if not each.wave
    )
    if at_start > limits.ACTORS:
        yield KeyFault(("spawns",), f"{at_start} actors is over the limit of {limits.ACTORS}")
    for key, spawn in content.spawns.items():
        if not spawn.map:
            yield KeyFault(("spawns", key), f"needs a `map`: {', '.join(list(content.maps)[:12])}")
        elif not _is_upright(spawn.area):
            yield KeyFault(("spawns", key, "area"), "the top left corner comes first")
        elif not spawn.has_room(grid(spawn.map), content.templates[spawn.template]):
            cause = "it holds no field for it: a walker needs floor, and an enemy no safezone"
            yield KeyFault(("spawns", key, "area"), cause)


def _is_upright(area: Rectangle) -> bool:
    return area[0] <= area[2] and area[1] <= area[3]
