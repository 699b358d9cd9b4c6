"""Filling in what valid data leaves out: templates' keys, names, glyphs and maps."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from drypull_core.support.keys import Table, merged, title_for

_NAMED_TABLES = ("maps", "gates", "spells", "auras", "quests")


def resolved(data: Mapping[str, Any]) -> Table:
    """Return the data with every actor whole and everything named."""
    result = dict(data)
    for table in _NAMED_TABLES:
        result[table] = {key: _named(key, each) for key, each in data.get(table, {}).items()}
    for spec in result["maps"].values():
        spec["rows"] = "\n".join(row.strip() for row in spec.get("rows", "").strip().split("\n"))
    for gate in result["gates"].values():
        if "to_area" in gate and "to" not in gate:
            gate["to"] = _first_floor(result["maps"][gate["to_map"]]["rows"], gate["to_area"])
    templates = {key: _with_pools(each) for key, each in data.get("templates", {}).items()}
    result["templates"] = {key: _filled(key, each) for key, each in templates.items()}
    only_map = next(iter(result["maps"])) if len(result["maps"]) == 1 else ""
    if "spawns" in data:
        result["spawns"] = {key: {"map": only_map} | own for key, own in data["spawns"].items()}
    result["actors"] = {
        key: _filled(
            key, {"map": only_map} | overridden(templates.get(own.get("template"), {}), own)
        )
        for key, own in data.get("actors", {}).items()
    }
    return result


def overridden(template: Mapping[str, Any], own: Mapping[str, Any]) -> Table:
    """Return a template's keys under an actor's own, keeping health and mana within their pools."""
    spec = merged(template, own)
    for now, most in (("health", "max_health"), ("mana", "max_mana")):
        if spec.get(now) is not None and spec[now] > spec.get(most, 0):
            if now in own and most not in own:
                spec[most] = spec[now]
            elif now not in own:
                spec[now] = spec[most]
    if "name" in own and "glyph" not in own:
        spec.pop("glyph", None)
    return spec


def glyph_for(name: str) -> str:
    """Return the two columns that stand for a name on the map."""
    words = name.split() or ["?"]
    if len(words) > 1 and words[-1].isdigit():
        return words[0][0] + words[-1][-1]
    return words[-1][:2]


def _first_floor(rows: str, area: Sequence[int]) -> list[int]:
    """Return a field of an area that can be stood on, or else its first corner."""
    x1, y1, x2, y2 = (max(each, 0) for each in area)
    for y, row in enumerate(rows.split("\n")[y1 : y2 + 1], y1):
        if found := re.search("[.s]", row[x1 : x2 + 1]):
            return [x1 + found.start(), y]
    return list(area[:2])


def _named(key: str, spec: Mapping[str, Any]) -> Table:
    return {**spec, "name": spec.get("name") or title_for(key)}


def _with_pools(template: Mapping[str, Any]) -> Table:
    """A template that gives only `health` means that much in full."""
    spec = dict(template)
    for now, most in (("health", "max_health"), ("mana", "max_mana")):
        if now in spec and most not in spec:
            spec[most] = spec.pop(now)
    return spec


def _filled(key: str, spec: Mapping[str, Any]) -> Table:
    result = _named(key, spec)
    result["glyph"] = spec.get("glyph") or glyph_for(result["name"])
    result.setdefault("npc", spec.get("team") != "party")
    return result
