"""`import openmu`: from the admin panel's JSON to a pack."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from pathlib import Path

from drypull_core.importing import mu_monsters, mu_trial
from drypull_core.importing.pack import Pack, absent, given
from drypull_core.openmu import documents
from drypull_core.openmu.model import Configuration, EnterGate, GameMap, SpawnArea
from drypull_core.openmu.terrain import SIDE, read_terrain
from drypull_core.schema.actors import Template
from drypull_core.space.geometry import Rectangle
from drypull_core.space.grid import Grid
from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

_TOWN_FIELDS = 3
"""A shopkeeper may stand this deep among a town's blocked fields."""
_ELSEWHERE = "elsewhere"
_OPEN_GROUND = "\n".join(["." * SIDE] * SIDE)
_ONCE = ("OnceAtEventStart", "OnceAtWaveStart")
_IN_WAVES = ("AutomaticDuringWave", "OnceAtWaveStart")


def import_openmu(
    paths: Sequence[Path],
    terrain_paths: Sequence[Path] = (),
    map_numbers: Sequence[int] = (),
    sha256: Collection[str] = (),
    scenario: bool = False,
) -> Pack:
    """Return the pack: the exported maps, or else the configuration's, and their monsters."""
    pack, configuration = Pack({"include": ["pack:openmu"]}), Configuration()
    for path in paths:
        try:
            data = pack.read_source(path, path.name)
            pack.check_last_source(path, sha256)
            configuration.read(documents.parse(data), path.name)
        except BadInput as error:
            raise error.at(path) from None
    terrains = [_read_terrain(pack, path, sha256) for path in terrain_paths]
    pack.check_all_found(sha256)
    chosen = _choose_maps(configuration, terrains, map_numbers)
    if len(terrains) > len(chosen):
        raise BadInput(
            f"there are {len(terrains)} terrain files for {len(chosen)} maps", "--terrain"
        )
    for game_map, terrain in zip(chosen, terrains, strict=False):
        game_map.terrain = terrain
    converter = _Converter(pack, configuration, chosen)
    for game_map in chosen:
        converter.add_map(game_map)
    for game_map in chosen:
        converter.add_contents(game_map)
    for monster in () if chosen else configuration.monsters.values():
        mu_monsters.add(pack, monster)
    _check_crowd(pack, chosen)
    if scenario:
        arrivals = (gate.area for each in chosen[:1] for gate in each.exits if gate.is_spawn)
        mu_trial.add_scenario(pack, next(arrivals, None))
    return pack


def _read_terrain(pack: Pack, path: Path, sha256: Collection[str]) -> bytes:
    try:
        data = pack.read_source(path, path.name)
        pack.check_last_source(path, sha256)
        read_terrain(data)
    except BadInput as error:
        raise error.at(path) from None
    return data


def _choose_maps(
    configuration: Configuration, terrains: Sequence[bytes], numbers: Sequence[int]
) -> list[GameMap]:
    """An export takes the place of the configuration's map that it shares ids with."""
    maps = configuration.maps
    for export in configuration.exports:
        if own := next((each for each in maps if each.ids & export.ids), None):
            export.number, export.name, export.terrain = own.number, own.name, own.terrain
            maps.remove(own)
    chosen = list(configuration.exports)
    for number in dict.fromkeys(numbers):
        known = {each.number for each in (*maps, *chosen) if each.number is not None}
        if number not in known:
            raise absent("map", number, known)
        chosen += [each for each in maps if each.number == number]
    if chosen or len(maps) < 2 or not terrains:
        return chosen or list(maps)
    for terrain in terrains:
        same = next((each for each in maps if each.terrain == terrain), None)
        if same is None:
            raise BadInput("no map of the configuration has this terrain; add --map", "--terrain")
        chosen.append(same)
    return chosen


def _check_crowd(pack: Pack, chosen: Sequence[GameMap]) -> None:
    count = sum(
        each["count"] for each in pack.data.get("spawns", {}).values() if "wave" not in each
    )
    if count >= limits.ACTORS:
        names = ", ".join(f"{each.number} {each.name}" for each in chosen[:12] if each.name)
        hint = f"; pick fewer maps with --map ({names}, ...)" if len(chosen) > 1 else ""
        raise BadInput(f"{count} monsters is over the limit of {limits.ACTORS - 1}{hint}")


class _Converter:
    """Puts maps, and what is on them, in a pack."""

    def __init__(self, pack: Pack, configuration: Configuration, chosen: Sequence[GameMap]) -> None:
        self._pack, self._configuration = pack, configuration
        self._keys: dict[GameMap, str] = {}
        self._grids: dict[str, Grid] = {}
        maps = (*configuration.maps, *chosen)
        self._exits = {gate.id: (each, gate) for each in maps for gate in each.exits if gate.id}

    def add_map(self, game_map: GameMap) -> str:
        """Add a map's terrain, once, and return its key."""
        if game_map in self._keys:
            return self._keys[game_map]
        name = game_map.name or Path(game_map.file).stem
        key = self._keys[game_map] = self._free_key("maps", name)
        if not game_map.terrain:
            reason = "no file has its terrain, so it is open ground; give --terrain"
            self._pack.stand_in("maps", key, {"rows": _OPEN_GROUND}, reason, Origin(game_map.file))
        else:
            try:
                self._pack.table("maps")[key] = {"rows": read_terrain(game_map.terrain)}
            except BadInput as error:
                raise BadInput(f"the TerrainData of {name}: {error.cause}", game_map.file) from None
        entry = self._pack.table("maps", key)
        self._pack.table("maps")[key] = given(name=game_map.name) | entry
        self._grids[key] = Grid(entry["rows"])
        return key

    def add_contents(self, game_map: GameMap) -> None:
        """Add a map's spawn areas with their monsters, and its gates with where they lead."""
        for number, spawn in enumerate(game_map.spawns, 1):
            self._add_spawn(game_map, number, spawn)
        for gate in game_map.entrances:
            self._add_gate(game_map, gate)

    def _add_spawn(self, game_map: GameMap, number: int, spawn: SpawnArea) -> None:
        pack, map_key, origin = self._pack, self._keys[game_map], Origin(game_map.file)
        key = f"{map_key}_{number}"
        subject = f"spawn area {number} of {map_key}, at {_corners(spawn.area)}"
        if spawn.monster is None:
            pack.note("left out", subject, "it names no monster that the files define", origin)
            return
        if monster := self._configuration.monsters.get(spawn.monster):
            mu_monsters.add(pack, monster)
        else:
            mu_monsters.add_stand_in(pack, spawn.monster, origin)
        template = mu_monsters.key_for(spawn.monster)
        if spawn.trigger == "ManuallyForEvent":
            pack.note(
                "left out", subject, f"an event's code brings it; gm spawn {template}", origin
            )
            return
        fits = self._has_room(map_key, template, spawn.area)
        if not fits and (monster is not None or not self._pin(map_key, template, spawn.area)):
            pack.note("left out", subject, "the server finds no free field there either", origin)
            return
        entry = {"template": template, "map": map_key, "area": [*spawn.area], "count": spawn.count}
        entry |= given(max_health=spawn.max_health)
        if spawn.trigger in _ONCE:
            entry["respawns"] = False
        if spawn.trigger in _IN_WAVES:
            entry["wave"] = wave = max(spawn.wave, 1)
            pack.note(
                "in part", subject, f"it waits for `gm wave {wave}`, which never ends", origin
            )
        elif spawn.trigger != "Automatic":
            reason = f"its trigger is {spawn.trigger}, but it is there from the start"
            pack.note("in part", subject, reason, origin)
        pack.table("spawns")[key] = entry

    def _has_room(self, map_key: str, template: str, area: Rectangle) -> bool:
        keys, grid = self._pack.table("templates", template), self._grids[map_key]
        spec = Template(team=keys.get("team", "enemy"), speed_yards=keys["speed_yards"])
        return any(spec.may_spawn_on(grid, at) for at in grid.fields_in(area))

    def _pin(self, map_key: str, template: str, area: Rectangle) -> bool:
        """Make a stand-in what its place says it is: a town's NPC, or a gate set in a wall."""
        grid, keys = self._grids[map_key], self._pack.table("templates", template)
        x1, y1, x2, y2 = area
        around = x1 - _TOWN_FIELDS, y1 - _TOWN_FIELDS, x2 + _TOWN_FIELDS, y2 + _TOWN_FIELDS
        in_town = any(map(grid.safe, grid.fields_in(around)))
        # A guard has posts both outside the town and in it, each of one field.
        is_a_post = in_town and (x1, y1) == (x2, y2)
        placed = (each["template"] for each in self._pack.table("spawns").values())
        if template in placed and not is_a_post:
            return False
        keys |= {"speed_yards": 0, "ai": "none"}
        if in_town:
            keys["team"] = "neutral"
        return True

    def _add_gate(self, game_map: GameMap, gate: EnterGate) -> None:
        pack, origin = self._pack, Origin(game_map.file)
        subject = f"gate {gate.number} of {self._keys[game_map]}, at {_corners(gate.area)}"
        if not gate.target_id:
            pack.note("left out", subject, "it has no target, so the server lets nobody in", origin)
            return
        if gate.target_id in self._exits:
            target_map, arrival = self._exits[gate.target_id]
            to_map, to_area = self.add_map(target_map), arrival.area
            grid = self._grids[to_map]
            if not any(map(grid.walkable, grid.fields_in(to_area))):
                reason = f"its target, {_corners(to_area)} of {to_map}, is all blocked"
                pack.note("left out", subject, reason, origin)
                return
        else:
            reason = "some gates lead to maps that no file has; add the configuration's JSON"
            room = {"rows": "\n".join(["sssss"] * 5)}
            to_map, to_area = pack.stand_in("maps", _ELSEWHERE, room, reason, origin), (1, 1, 3, 3)
        entry = {"map": self._keys[game_map], "area": [*gate.area], "to_map": to_map}
        entry |= {"to_area": [*to_area]} | given(min_level=gate.level)
        pack.table("gates")[self._free_key("gates", f"gate_{gate.number}")] = entry

    def _free_key(self, table: str, name: str) -> str:
        key = stem = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")[:60] or "map"
        count = 1
        while self._pack.has(table, key) or key == _ELSEWHERE:
            count += 1
            key = f"{stem}_{count}"
        return key


def _corners(area: Rectangle) -> str:
    return "{},{} to {},{}".format(*area)
