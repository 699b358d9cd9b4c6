"""OpenMU's monster AI: no threat and no leash, and a decision each `swing_ms` while it is watched.

A monster that no enemy is near takes no turns at all, so a full map costs little.
"""

from __future__ import annotations

from dataclasses import dataclass, field

from drypull_core.ai import rows
from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.combat import melee
from drypull_core.rules.movement import walking
from drypull_core.schema.actors import MONSTER_AI, Template
from drypull_core.space.geometry import Point, distance2, fields_apart
from drypull_core.space.paths import find_path

WATCH_FIELDS = 12
"""How far a player sees on a stock server."""
_MAX_DETOUR_FIELDS = 2 * WATCH_FIELDS


@dataclass(slots=True)
class Monsters:
    """Which monsters take turns, and whether anything looks out for the others."""

    awake: set[Actor] = field(default_factory=set)
    looking: bool = False


def on_entry(world: World, actor: Actor, old: Template | None = None) -> None:
    """Start looking for monsters to wake, once the world has one."""
    if actor.builtin_ai == MONSTER_AI and not world.state[Monsters].looking:
        world.state[Monsters].looking = True
        world.after(0, _wake_the_watched, world)


def on_hurt(world: World, actor: Actor, source: Actor | None, dealt: int, periodic: bool) -> None:
    """Turn a monster that has no target on whoever hits it."""
    if actor.spec.ai != MONSTER_AI or actor.target is not None:
        return
    if _is_monster(actor) and source and _keeps(actor, source):
        melee.set_target(world, actor, source)


def _is_monster(actor: Actor) -> bool:
    return actor.builtin_ai == MONSTER_AI and actor.alive and not actor.controlled


def _wake_the_watched(world: World) -> None:
    awake = world.state[Monsters].awake
    for place in world.places.values():
        # The smaller team is the one to go through, whichever of the two the monsters are on.
        few, many = sorted((place.teams["party"], place.teams["enemy"]), key=len)
        for one in few:
            x, y = one.at
            near = [
                each
                for each in many
                if -WATCH_FIELDS <= each.at[0] - x <= WATCH_FIELDS
                and -WATCH_FIELDS <= each.at[1] - y <= WATCH_FIELDS
            ]
            for each in (one, *near) if near else ():
                if each not in awake and _is_monster(each):
                    awake.add(each)
                    world.schedule(each.spec.swing_ms, timers.AI, _take_turn, each)
    world.after(world.content.rules.think_ms, _wake_the_watched, world)


def _take_turn(world: World, actor: Actor) -> None:
    enemies = actor.enemies() if _is_monster(actor) else []
    watchers = [each for each in enemies if fields_apart(actor.at, each.at) <= WATCH_FIELDS]
    if not watchers:
        world.state[Monsters].awake.discard(actor)
        if _is_monster(actor):
            melee.set_target(world, actor, None)
        return
    world.schedule(actor.spec.swing_ms, timers.AI, _take_turn, actor)
    if actor.walk.path or actor.stunned or actor.cast is not None:
        return
    target = actor.target
    if target is None or not _keeps(actor, target):
        able = (each for each in watchers if _can_be_attacked(each))
        target = min(able, key=lambda each: distance2(actor.at, each.at), default=None)
    if target is not None and not _notices(actor, target):
        target = None
    melee.set_target(world, actor, target)
    if target is None:
        _walk_near(world, actor, actor.at, actor.spec.wander_fields)
    elif actor.target is target and not melee.in_reach(actor, target):
        _walk_near(world, actor, target.at, max(actor.spec.attack_range_fields or 1, 1))
    if actor.spec.ai_rows:
        rows.run_due(world, actor)


def _view_fields(actor: Actor) -> int:
    return int(actor.spec.aggro_yards / actor.place.spec.yards_per_field)


def _can_be_attacked(other: Actor) -> bool:
    return other.alive and not other.flying and not other.place.grid.safe(other.at)


def _keeps(actor: Actor, target: Actor) -> bool:
    if target.place is not actor.place or not actor.is_enemy_of(target):
        return False
    return _can_be_attacked(target) and fields_apart(actor.at, target.at) <= _view_fields(actor)


def _notices(actor: Actor, target: Actor) -> bool:
    """It attacks whatever is in reach, and walks towards what is one field beyond its view."""
    near = fields_apart(actor.at, target.at) <= _view_fields(actor) + 1
    return near or melee.in_reach(actor, target)


def _walk_near(world: World, actor: Actor, centre: Point, radius: int) -> None:
    """Walk to a random field around a centre, by a short way that enters no safezone."""
    if not radius or walking.hindrance(actor):
        return
    grid, (x, y) = actor.place.grid, centre
    radius = min(radius, WATCH_FIELDS)
    fields = grid.fields_in((x - radius, y - radius, x + radius, y + radius))
    free = [at for at in fields if grid.walkable(at) and not grid.safe(at) and at != centre]
    path = free and find_path(grid, actor.at, world.dice.pick(actor.key, "walk", free))
    if path and len(path) <= _MAX_DETOUR_FIELDS and not any(map(grid.safe, path)):
        walking.follow(world, actor, path)
