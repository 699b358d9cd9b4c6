"""Who stands where, in the server's own positions. `stage` turns each site into a map."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from drypull_core.azerothcore.conversion.references import Thing, is_in_world
from drypull_core.azerothcore.conversion.selection import SPAWN_TABLES, Selection
from drypull_core.azerothcore.tables.rows import Row

Position = tuple[float, float]

NEARBY_YARDS = 250
"""Picks this close share a site, and a spawn this close is brought in when it is needed."""
MAX_SPAWNS_OF_AN_ENTRY = 30

_MAX_REACH_YARDS = 700
_APART_YARDS, _BESIDE_YARDS, _IN_A_ROW = 60, 4, 4


class Placed(NamedTuple):
    """A creature or an object that is there at the start."""

    entry: Thing
    guid: int
    position: Position

    @property
    def things(self) -> list[Thing]:
        """Its entry, and its spawn if it has one."""
        spawn = Thing("spawn" if self.entry.kind == "creature" else "object_spawn", self.guid)
        return [self.entry, spawn] if self.guid else [self.entry]


@dataclass
class Site:
    """A piece of the server's world."""

    centre: Position
    world_map: int | None
    placed: list[Placed] = field(default_factory=list)
    leads: list[Thing] = field(default_factory=list)
    positions: list[Position] = field(default_factory=list)
    """The places that the scripts name, which the ground must reach."""

    def is_near(self, position: Position, world_map: int | None) -> bool:
        same_map = world_map is None or self.world_map in (None, world_map)
        return same_map and math.dist(self.centre, position) <= NEARBY_YARDS

    def holds(self, thing: Thing) -> Placed | None:
        """Return where an entry or a spawn is, if it is here."""
        return next((each for each in self.placed if thing in each.things), None)


def placed_by(spawn: Thing, row: Row) -> Placed:
    """Return what a row of `creature` or `gameobject` puts in the world."""
    _, entry_column, kind = SPAWN_TABLES[spawn.kind]
    position = row.real("position_x"), row.real("position_y")
    return Placed(Thing(kind, row.integer(entry_column)), spawn.id, position)


def spawn_rows(selection: Selection, thing: Thing, mode: int) -> list[tuple[Thing, Row]]:
    """Return a spawn, or an entry's spawns, as far as they exist in one mode of their map."""
    found = []
    for kind, (table, entry_column, entry_kind) in SPAWN_TABLES.items():
        if thing.kind in (kind, entry_kind):
            column = "guid" if thing.kind == kind else entry_column
            rows = selection.tables.rows(table, **{column: thing.id})
            found += [(Thing(kind, row.integer("guid")), row) for row in rows]
    present = [
        (spawn, row)
        for spawn, row in found
        if row.integer("spawnmask", 1) >> mode & 1 and is_in_world(placed_by(spawn, row).position)
    ]
    # The spawns that are selected already are those that the user wrote or picked.
    return sorted(present, key=lambda each: each[0] not in selection.things)


class Planner:
    """Places the picks, and then whatever their scripts look for nearby."""

    def __init__(self, selection: Selection, mode: int) -> None:
        self.selection, self.mode = selection, mode
        self.sites: list[Site] = []

    def place_leads(self, leads: Sequence[Thing]) -> None:
        """Put each at its spawn, or else by the places that its script names."""
        homeless = [lead for lead in leads if not self._place_at_home(lead)]
        if not self.sites:
            self.sites.append(Site((0, 0), None))
        for lead in homeless:
            seeker = next(self._seekers_of(lead), None)
            site = seeker[0] if seeker else self.sites[0]
            position = self._beside(site, seeker[1]) if seeker else self._apart(site)
            self._add(site, lead, position)
            site.leads.append(lead)
        self.sites.sort(key=lambda site: min(map(leads.index, site.leads), default=0))
        for site in self.sites:
            site.leads.sort(key=leads.index)

    def place_the_needed(self) -> None:
        """Bring in the real spawns nearby that are needed, until their scripts need no more."""
        counted = -1
        while counted != (counted := len(self.selection.things)):
            for site in self.sites:
                for spawn, row in self._needed_near(site):
                    if site.holds(spawn) is None:
                        site.placed.append(placed_by(spawn, row))
                        self.selection.add([spawn])

    def place_the_missing(self) -> None:
        """Put whoever a pick looks for beside it, where the input cannot tell where they are."""
        for site in self.sites:
            for lead in site.leads:
                if (seeker := site.holds(lead)) is None:
                    continue
                for sought in self.selection.sought_by([lead]):
                    if site.holds(sought) is None and self._may_be_anywhere(sought):
                        self._add(site, sought, self._beside(site, seeker))

    def measure(self) -> None:
        """Gather the places that each site's ground must reach."""
        for site in self.sites:
            here = [thing for each in site.placed for thing in each.things]
            named = self._named_positions(here) + [each.position for each in site.placed]
            site.positions = [p for p in named if math.dist(p, site.centre) <= _MAX_REACH_YARDS]

    def _place_at_home(self, lead: Thing) -> bool:
        if spawns := spawn_rows(self.selection, lead, self.mode):
            spawn, row = spawns[0]
            placed = placed_by(spawn, row)
            site = self._site_at(placed.position, row.integer("map"))
            if site.holds(spawn) is None:
                site.placed.append(placed)
            self.selection.add([spawn])
        elif named := self._named_positions([lead]):
            # Rounded, so that moving that one place a little does not move the whole stage.
            position = named[0][0] // 10 * 10 - 2, named[0][1] // 10 * 10 + 12
            site = self._site_at(position, None)
            if there := next((each for each in site.placed if each.position == position), None):
                position = self._beside(site, there)
            self._add(site, lead, position)
        else:
            return False
        site.leads.append(lead)
        return True

    def _site_at(self, position: Position, world_map: int | None) -> Site:
        site = next((each for each in self.sites if each.is_near(position, world_map)), None)
        if site is None:
            self.sites.append(site := Site(position, world_map))
        if site.world_map is None:
            site.world_map = world_map
        return site

    def _add(self, site: Site, thing: Thing, position: Position) -> None:
        if thing.kind not in SPAWN_TABLES:
            site.placed.append(Placed(thing, 0, position))
        elif row := self.selection.row(SPAWN_TABLES[thing.kind][0], thing.id):
            site.placed.append(placed_by(thing, row)._replace(position=position))

    def _named_positions(self, things: Sequence[Thing]) -> list[Position]:
        reached = [*things, *(each.thing for each in self.selection.reached_from(things))]
        positions = self.selection.positions
        return [each for thing in dict.fromkeys(reached) for each in positions.get(thing, ())]

    def _needed_near(self, site: Site) -> Iterator[tuple[Thing, Row]]:
        here = [thing for each in site.placed for thing in each.things]
        spawns = [thing for thing in self.selection.things if thing.kind in SPAWN_TABLES]
        for thing in dict.fromkeys([*spawns, *self.selection.sought_by([*site.leads, *here])]):
            near = []
            for spawn, row in spawn_rows(self.selection, thing, self.mode):
                position = placed_by(spawn, row).position
                if site.is_near(position, row.integer("map")):
                    near.append((math.dist(position, site.centre), spawn, row))
            near.sort(key=lambda each: each[:2])
            yield from ((spawn, row) for _, spawn, row in near[:MAX_SPAWNS_OF_AN_ENTRY])

    def _may_be_anywhere(self, thing: Thing) -> bool:
        """Tell whether someone who is sought should be there, though no row says where."""
        if thing.kind in SPAWN_TABLES:
            return not self.selection.tables.rows(SPAWN_TABLES[thing.kind][0], guid=thing.id)
        table = "creature" if thing.kind == "creature" else "gameobject"
        known = self.selection.is_whole(table) or spawn_rows(self.selection, thing, self.mode)
        return not known and thing not in self.selection.summoned

    def _seekers_of(self, thing: Thing) -> Iterator[tuple[Site, Placed]]:
        """Yield those that look for a thing, or that it looks for."""
        wanted = self.selection.sought_by([thing])
        for site in self.sites:
            for each in site.placed:
                own = each.things
                if thing in self.selection.sought_by(own) or any(t in wanted for t in own):
                    yield site, each

    def _apart(self, site: Site) -> Position:
        """Return the next place from which a creature will not notice the others."""
        number = 0
        while True:
            row, column = divmod(number, _IN_A_ROW)
            position = site.centre[0] - row * _APART_YARDS, site.centre[1] - column * _APART_YARDS
            if all(math.dist(position, each.position) >= _APART_YARDS for each in site.placed):
                return position
            number += 1

    def _beside(self, site: Site, other: Placed) -> Position:
        """Return the nearest free place to the east, north or south, away from the hero."""
        steps = sorted(
            ((north, east) for north in range(-8, 9) for east in range(9)),
            key=lambda step: (math.hypot(*step), step),
        )
        x, y = other.position
        places = [(x + north * _BESIDE_YARDS, y - east * _BESIDE_YARDS) for north, east in steps]
        taken = [each.position for each in site.placed]
        free = (p for p in places if all(math.dist(p, each) >= _BESIDE_YARDS for each in taken))
        return next(free, other.position)
