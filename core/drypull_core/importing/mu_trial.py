"""`import openmu --scenario`: a player on the first map, strong enough for its usual monster."""

from __future__ import annotations

from statistics import median_low

from drypull_core.importing.pack import Pack
from drypull_core.space.geometry import Point, Rectangle
from drypull_core.space.grid import Grid
from drypull_core.support.errors import BadInput
from drypull_core.support.keys import Table, title_for

_HITS_TO_KILL = 4
_HITS_TO_DIE = 60
_HITS_A_MISS = 5


def add_scenario(pack: Pack, arrival: Rectangle | None) -> None:
    """Place `hero` where the map's players arrive, or else by its first monsters."""
    if not pack.data.get("maps"):
        pack.table("maps")["field"] = {"rows": "\n".join(["." * 31] * 21)}
    key, entry = next(iter(pack.data["maps"].items()))
    at = _start(pack, key, Grid(entry["rows"]), arrival)
    pack.table("actors")["hero"] = _hero(pack) | {"map": key, "at": list(at)}
    pack.data |= {
        "title": entry.get("name", title_for(key)),
        "description": "Tab picks a monster, and f goes for it.",
        "player": "hero",
    }


def _start(pack: Pack, key: str, grid: Grid, arrival: Rectangle | None) -> Point:
    spawns = [each for each in pack.data.get("spawns", {}).values() if each["map"] == key]
    whole_map = 0, 0, grid.width - 1, grid.height - 1
    x1, y1, x2, y2 = arrival or (spawns[0]["area"] if spawns else whole_map)
    gates = [each["area"] for each in pack.data.get("gates", {}).values() if each["map"] == key]
    on_gates = {at for area in gates for at in grid.fields_in(area)}
    at = grid.nearest_free(((x1 + x2) // 2, (y1 + y2) // 2), on_gates)
    if at is None:
        raise BadInput(f"{key} has no field on which a player could stand")
    return at


def _hero(pack: Pack) -> Table:
    foes = [each for each in pack.data.get("templates", {}).values() if "attack_damage" in each]

    def usual(key: str) -> int:
        values = (each.get(key, 0) for each in foes)
        return int(median_low([max(n) if isinstance(n, list) else n for n in values] or [0]))

    levels = (each.get("min_level", 0) for each in pack.data.get("gates", {}).values())
    damage = usual("defence") + usual("max_health") // _HITS_TO_KILL + 1
    return {
        "team": "party",
        "ai": "none",
        "level": max(usual("level"), *levels, 1),
        "max_health": max(usual("attack_damage") * _HITS_TO_DIE, 100),
        "attack_damage": [damage, damage + damage // 4 + 1],
        "attack_rate": usual("defence_rate") * _HITS_A_MISS + 10,
        "defence_rate": usual("attack_rate") // _HITS_A_MISS,
        "swing_ms": 800,
        "speed_yards": 5,
    }
