"""Finding the nearest of a crowd without measuring the distance to each of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from heapq import heapify, heappop
from typing import TYPE_CHECKING

from drypull_core.space.geometry import Point

if TYPE_CHECKING:
    from drypull_core.engine.actor import Actor

SECTOR_FIELDS = 8


class Sectors:
    """Actors, filed under the square of the map that each stands in."""

    def __init__(self, actors: Iterable[Actor]) -> None:
        self._filed: dict[Point, list[Actor]] = {}
        for actor in actors:
            self.add(actor, actor.at)

    def add(self, actor: Actor, at: Point) -> None:
        """File an actor under a field."""
        self._filed.setdefault(_sector(at), []).append(actor)

    def remove(self, actor: Actor, at: Point) -> None:
        """Take out an actor that was filed under a field."""
        sector = _sector(at)
        self._filed[sector].remove(actor)
        if not self._filed[sector]:
            del self._filed[sector]

    def move(self, actor: Actor, start: Point, end: Point) -> None:
        """Follow an actor from one field to another."""
        if (
            start[0] // SECTOR_FIELDS != end[0] // SECTOR_FIELDS
            or start[1] // SECTOR_FIELDS != end[1] // SECTOR_FIELDS
        ):
            self.remove(actor, start)
            self.add(actor, end)

    def nearest_first(self, at: Point, limit2: int) -> Iterator[Actor]:
        """Like the function of this name, going outwards one ring of sectors at a time."""
        found: list[tuple[int, int, Actor]] = []
        for actors, certain2 in self._rings(at, limit2):
            if actors:
                found += _measured(actors, at, limit2)
                heapify(found)
            while found and found[0][0] <= certain2:
                yield heappop(found)[2]

    def _rings(self, at: Point, limit2: int) -> Iterator[tuple[list[Actor], int]]:
        """Yield each ring's actors, and the squared distance within which none is left."""
        (x, y), filed = _sector(at), self._filed
        ring = 0
        while (2 * ring + 1) ** 2 < len(filed):
            certain2 = (ring * SECTOR_FIELDS) ** 2
            yield [each for key in _ring(x, y, ring) for each in filed.get(key, ())], certain2
            if certain2 >= limit2:
                return
            ring += 1
        # By now there are fewer occupied sectors than there are to look at.
        outer: dict[int, list[Actor]] = {}
        for (other_x, other_y), actors in filed.items():
            if (away := max(abs(other_x - x), abs(other_y - y))) >= ring:
                outer.setdefault(away, []).extend(actors)
        for away in sorted(outer):
            yield outer[away], (away * SECTOR_FIELDS) ** 2
        yield [], limit2


def nearest_first(actors: Iterable[Actor], at: Point, limit2: int) -> Iterator[Actor]:
    """Yield those within a squared distance of a field, nearest first. Ties go by entry."""
    found = _measured(actors, at, limit2)
    heapify(found)  # Most callers stop at the first, so the rest need no sorting.
    while found:
        yield heappop(found)[2]


def _measured(actors: Iterable[Actor], at: Point, limit2: int) -> list[tuple[int, int, Actor]]:
    x, y = at
    found = []
    for each in actors:
        other_x, other_y = each.at
        dx, dy = other_x - x, other_y - y
        if (away2 := dx * dx + dy * dy) <= limit2:
            found.append((away2, each.number, each))
    return found


def _sector(at: Point) -> Point:
    return at[0] // SECTOR_FIELDS, at[1] // SECTOR_FIELDS


def _ring(x: int, y: int, ring: int) -> list[Point]:
    """Return the sectors that are exactly `ring` steps from one."""
    if not ring:
        return [(x, y)]
    rows = [(x + n, y + side) for side in (-ring, ring) for n in range(-ring, ring + 1)]
    return rows + [(x + side, y + n) for side in (-ring, ring) for n in range(1 - ring, ring)]
