"""How party AI keeps out of the areas that its enemies leave on the ground."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.spells import GroundPlaced
from drypull_core.rules.combat import melee
from drypull_core.rules.movement import walking
from drypull_core.space import areas
from drypull_core.space.geometry import Point, distance2

_SEARCH_FIELDS = 12


def step_out(world: World, actor: Actor) -> bool:
    """Leave a harmful area. Return whether that took the actor's turn."""
    dangers = [each for each in world.grounds.values() if _harms(world, each, actor)]
    walk = actor.walk
    if walking.hindrance(actor) or not _is_inside(dangers, actor.at):
        return False
    if walk.path and not _is_inside(dangers, walk.path[0]):
        return True
    (x, y), span = actor.at, range(-_SEARCH_FIELDS, _SEARCH_FIELDS + 1)
    near = ((x + dx, y + dy) for dy in span for dx in span)
    grid, goal = actor.place.grid, (actor.target or actor).at
    safe = (at for at in near if grid.connected(actor.at, at) and not _is_inside(dangers, at))
    best = min(safe, key=lambda at: (distance2(actor.at, at), distance2(goal, at)), default=None)
    if best is None:
        return False
    return walking.walk_to(world, actor, best) is None


def bars(world: World, actor: Actor, target: Actor) -> bool:
    """Tell whether an actor that swings would have to enter a harmful area to reach its target."""
    if not melee.swings(actor.spec) or distance2(actor.at, target.at) <= melee.reach2(actor):
        return False
    dangers = [each for each in world.grounds.values() if _harms(world, each, actor)]
    return actor.spec.ai != "tank" and _is_inside(dangers, target.at)


def _harms(world: World, ground: GroundPlaced, actor: Actor) -> bool:
    caster = world.actors.get(ground.caster)
    hostile = caster is not None and caster.is_enemy_of(actor)
    return hostile and ground.map == actor.map and world.content.auras[ground.aura].harmful


def _is_inside(dangers: list[GroundPlaced], at: Point) -> bool:
    offsets = ((each, (at[0] - each.at[0], at[1] - each.at[1])) for each in dangers)
    return any(areas.distance2(each.shape, offset) <= each.reach2 for each, offset in offsets)
