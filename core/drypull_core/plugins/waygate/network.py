"""The network while the world runs: its table, who has attuned what, and where stones stand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from math import floor, isqrt
from typing import Any

import msgspec
from msgspec.structs import replace

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.plugins.waygate import layout, table
from drypull_core.plugins.waygate.settings import Destination, WaygateSettings
from drypull_core.rules.basics import display
from drypull_core.rules.combat import lifecycle
from drypull_core.rules.dialogue.conditions import Unmet
from drypull_core.rules.dialogue.quest_log import quest_state
from drypull_core.rules.staging.restat import restat
from drypull_core.rules.travel.flights import FlightMaster
from drypull_core.schema.flights import FlightPoint
from drypull_core.schema.maps import MapSpec
from drypull_core.space.geometry import Point
from drypull_core.support import limits
from drypull_core.support.errors import BadInput

_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
_EIGHTH_TURN = Fraction("0.78539816339744831")


def arrival_side(orientation: Decimal) -> Point:
    """Return the nearest of eight directions to an angle in radians from +x."""
    return _COMPASS[round(Fraction(orientation) / _EIGHTH_TURN) % len(_COMPASS)]


class Network:
    """What the stones, the portal and travel all ask about."""

    def __init__(self, world: World, settings: WaygateSettings) -> None:
        self.world = world
        self.settings = settings
        self.table = table.by_id(settings.destinations, settings.extra)
        self._rows: Sequence[Destination] = settings.destinations
        self._attuned = {key: set(ids) for key, ids in settings.attuned.items()}

    def attuned(self, actor: Actor) -> set[int]:
        """Return the ids that a character has attuned, to read or change."""
        return self._attuned.setdefault(actor.key, set())

    def debugging(self, actor: Actor) -> bool:
        """Tell whether a character is in debug mode, which needs the setting and the rank."""
        return self.settings.debug and actor.spec.gm

    def dormant_for(self, actor: Actor) -> Unmet | None:
        """Return what a character has yet to do before the network answers."""
        quest = self.settings.intro_quest
        if quest is None or not self.settings.require_intro_quest or self.debugging(actor):
            return None
        if quest_state(actor, quest) == "rewarded":
            return None
        return Unmet("dormant", f'needs "{self.world.content.quests[quest].name}" finished')

    def barred(self, actor: Actor, number: int) -> Unmet | None:
        """Return why a destination is not selectable for a character."""
        row = self.table.get(number)
        if row is None:
            return Unmet("destination_gone", f"id {number}")
        if self.debugging(actor):
            return None
        if number not in self.attuned(actor):
            return Unmet("not_attuned")
        if row.faction != "Neutral" and row.faction.lower() != actor.spec.faction:
            hint = "" if actor.spec.faction else f", and {actor.name} has no faction"
            return Unmet("wrong_faction", f"it is for the {row.faction}{hint}")
        return None

    def cost(self, actor: Actor, row: Destination) -> int:
        """Return the copper that a journey costs from where the character stands."""
        settings, spec = self.settings, actor.place.spec
        if spec.world_map != row.map:
            return max(settings.cross_map_cost_copper, settings.min_cost_copper)
        scale = Fraction(spec.yards_per_field)
        dx = spec.origin[0] + actor.at[0] * scale - Fraction(row.x)
        dy = spec.origin[1] + actor.at[1] * scale - Fraction(row.y)
        # The root is taken last, in whole numbers, so that rounding down is exact.
        copper = isqrt(floor((dx * dx + dy * dy) * Fraction(settings.cost_per_yard) ** 2))
        return max(copper, settings.min_cost_copper)

    def stone(self, number: int) -> Actor | None:
        """Return a destination's stone, if both are there."""
        return self.world.actors.get(layout.stone_key(number)) if number in self.table else None

    def arrival(self, number: int, stone: Actor) -> Point:
        """Return the field in front of a stone, or the nearest free one when that is blocked."""
        dx, dy = arrival_side(self.table[number].orientation)
        front = stone.at[0] + dx, stone.at[1] + dy
        return stone.place.grid.nearest_free(front, (stone.at,)) or stone.at

    def update(self, settings: WaygateSettings, rows: Sequence[Destination] | None = None) -> None:
        """Take new settings or a new table, and bring the maps and stones into line with them."""
        rows = self._rows if rows is None else rows
        before, after = self.table, table.by_id(rows, settings.extra)
        if len(self.world.actors) + 2 * len(after.keys() - before.keys()) > limits.ACTORS:
            raise BadInput(f"its stones would pass the limit of {limits.ACTORS} actors")
        for key, ids in settings.attuned.items():
            if ids != self.settings.attuned.get(key):
                self._attuned[key] = set(ids)
        self.settings, self.table, self._rows = settings, after, rows
        if after != before:
            self._rebuild(before)

    def _rebuild(self, before: table.Table) -> None:
        """A map whose row is gone loses its stone, but keeps its flights so that none is stuck."""
        world, data = self.world, self.world.scenario.data
        old, new = (layout.derive(each, self.settings, data) for each in (before, self.table))
        for number in before:
            stone = world.actors.get(layout.stone_key(number))
            if stone is not None and number not in self.table:
                lifecycle.despawn(world, stone)
        for name, put in (("maps", self._put_map), ("actors", self._put_actor)):
            for key, entry in new[name].items():
                if entry != old[name].get(key):
                    own = data.get(name, {}).get(key, {})
                    put(key, {field: each for field, each in entry.items() if field not in own})
        closed = {key: each for key, each in old["flights"].items() if key not in new["flights"]}
        to_hub = {key: each | {"links": list(new["flights"])[:1]} for key, each in closed.items()}
        for key, entry in (new["flights"] | to_hub).items():
            if key in world.actors and key not in data.get("flights", {}):
                world.actors[key].state[FlightMaster].point = msgspec.convert(entry, FlightPoint)

    def _put_map(self, key: str, entry: Mapping[str, Any]) -> None:
        spec = msgspec.convert(entry, MapSpec)
        if key in self.world.places:
            changes = {field: getattr(spec, field) for field in entry if field != "rows"}
            spec = replace(self.world.places[key].spec, **changes)
        display.add_map(self.world, key, spec)

    def _put_actor(self, key: str, entry: Mapping[str, Any]) -> None:
        world = self.world
        changes = {field: entry[field] for field in ("name", "entry") if field in entry}
        if key in world.actors:
            restat(world, world.actors[key], replace(world.actors[key].spec, **changes))
        elif placed := world.content.actors.get(key):
            spec = replace(placed, **changes)
            lifecycle.enter(world, key, spec, placed.template, placed.map, placed.at)
        else:
            made = replace(world.content.templates[entry["template"]], **changes)
            lifecycle.enter(world, key, made, entry["template"], entry["map"], tuple(entry["at"]))
