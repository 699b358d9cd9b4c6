"""Terrain that changes while the world runs."""

from __future__ import annotations

from itertools import pairwise

import msgspec

from drypull_core.engine.actor import Actor
from drypull_core.engine.verbs import stage
from drypull_core.engine.world import World
from drypull_core.feed.events.world import TerrainChanged
from drypull_core.feed.view import with_change
from drypull_core.rules.movement import walking
from drypull_core.space.geometry import Point, Rectangle, heading
from drypull_core.space.grid import TERRAIN, repainted
from drypull_core.support.errors import BadInput, unknown


@stage("gm terrain", "MAP X Y X Y floor|wall|water|safezone")
def gm_terrain(world: World, map_key: str, corner: Point, other: Point, terrain: str) -> None:
    """Turn a rectangle of a map, both corners included, into another kind of field."""
    set_terrain(world, map_key, (*corner, *other), terrain)


def set_terrain(world: World, map_key: str, area: Rectangle, terrain: str) -> None:
    """Change the fields of `(x1, y1, x2, y2)`. Walkers find a new way, or leave a new wall."""
    if map_key not in world.places:
        raise unknown("map", map_key, world.places)
    if terrain not in TERRAIN:
        raise unknown("terrain", terrain, TERRAIN)
    place = world.places[map_key]
    (x1, x2), (y1, y2) = sorted(area[::2]), sorted(area[1::2])
    if not (place.grid.inside((x1, y1)) and place.grid.inside((x2, y2))):
        size = f"{place.grid.width} × {place.grid.height}"
        raise BadInput(f"{x1},{y1} to {x2},{y2} reaches outside the {size} map")
    event = TerrainChanged(map_key, (x1, y1, x2, y2), terrain)
    rows = repainted(place.spec.rows, event.area, terrain)
    place.redraw(msgspec.structs.replace(place.spec, rows=rows))
    world.terrain[map_key] = with_change(world.terrain.get(map_key, ()), event)
    world.emit(event)
    for actor in place.everyone():
        _adapt(world, actor)


def _adapt(world: World, actor: Actor) -> None:
    grid, walk = actor.place.grid, actor.walk
    if not grid.walkable(actor.at) and not actor.spec.never_walks and not actor.flying:
        if free := grid.nearest_free(actor.at):
            walking.teleport(world, actor, actor.map, free)
        return
    fields = [actor.at, *reversed(walk.path)]
    if all(grid.can_step(at, heading(at, to)) for at, to in pairwise(fields)):
        return
    (x, y), on_arrival = walk.path[0], walk.on_arrival
    walking.halt(actor)
    reason = walking.walk_to(world, actor, (x, y), on_arrival)
    if reason is not None and actor.controlled:
        world.refuse(actor, "move", reason, f"to {x},{y}")
