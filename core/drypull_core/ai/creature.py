"""The creature AI: notice, chase by threat, and go home when drawn too far."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import Literal

from drypull_core.ai import rows
from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.engine.place import entry_order
from drypull_core.engine.sectors import nearest_first
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import Evaded
from drypull_core.rules.basics import control, moments, values
from drypull_core.rules.combat import auras, lifecycle, melee, threat
from drypull_core.rules.movement import steering, walking
from drypull_core.rules.spells import summons
from drypull_core.schema.actors import SERVER_AI, Template
from drypull_core.space.geometry import distance2
from drypull_core.space.sight import in_sight

_PATH_HOLDS_RATIO = 3
"""A chaser keeps its path while its victim is this many times further off than it has drifted."""


def think(world: World, actor: Actor) -> None:
    """Take one decision."""
    if actor.evading:
        if not actor.walk.path:
            _head_home(world, actor)
        return
    if not actor.threat:
        if actor.spec.aggro_yards:
            _look_around(world, actor)
        if not actor.threat:
            return
    victim = threat.victim(world, actor)
    if victim is None or (actor.spec.leash_yards and _past_leash(actor)):
        evade(world, actor, "no_foes" if victim is None else "leash")
        return
    if actor.target is not victim:
        melee.set_target(world, actor, victim)
    if actor.spec.ai_rows:
        rows.run_due(world, actor)
    if actor.target is victim and actor.cast is None and actor.spec.speed_yards:
        _chase(world, actor, victim)


def on_combat(world: World, actor: Actor, foe: Actor) -> None:
    """Have a creature that enters combat bring its neighbours in."""
    if actor.spec.npc and not actor.controlled and actor.builtin_ai not in ("none", SERVER_AI):
        # A tick later, so that a long line of creatures wakes one by one.
        world.schedule(0, timers.AI, _call_for_help, actor, foe)


def on_new_keys(world: World, actor: Actor, old: Template) -> None:
    """End the evade of an actor that loses this AI: it would never get home, nor be hurt again."""
    if actor.spec.ai != "creature":
        actor.evading = False


def turn_to(world: World, actor: Actor, foe: Actor) -> None:
    """Make a hunting creature attack `foe` now."""
    if control.hunts(actor):
        melee.set_target(world, actor, foe)


def on_no_foes(world: World, actor: Actor) -> None:
    """Send a hostile creature home once nobody is left to fight."""
    if control.hunts(actor) and actor.spec.team == "enemy" and not actor.evading:
        evade(world, actor, "no_foes")


def evade(world: World, actor: Actor, cause: Literal["leash", "no_foes"]) -> None:
    """Drop the fight and walk home. Nothing hurts it on the way, and there it heals in full."""
    actor.evading = True
    world.emit(Evaded(actor.key, cause))
    moments.STOPPING(world, actor, "evaded")
    auras.remove_on_evade(world, actor)
    rows.on_evade(world, actor)
    threat.leave_combat(world, actor)
    for each in summons.summons_of(world, actor):
        world.after(0, lifecycle.despawn, world, each)
    walking.halt(actor)


def _call_for_help(world: World, actor: Actor, foe: Actor) -> None:
    grid = actor.place.grid
    limit2 = grid.limit2(world.content.rules.threat.assist_yards)
    for friend in sorted(_friends_within(actor, limit2), key=entry_order):
        if not friend.threat and control.hunts(friend) and in_sight(grid, friend.at, actor.at):
            threat.add(world, friend, foe, 0)


def _friends_within(actor: Actor, limit2: int) -> Iterable[Actor]:
    if actor.place.sides is not None:
        return nearest_first(actor.friends(), actor.at, limit2)
    near = actor.place.nearest_first(actor.spec.team, actor.at, limit2)
    return [each for each in near if not each.spec.object]


def _chase(world: World, actor: Actor, victim: Actor) -> None:
    walk, goal = actor.walk, victim.at
    if walk.path and walk.heading_for is not None and walk.heading_for != goal:
        drift2 = distance2(walk.heading_for, goal)
        if drift2 * _PATH_HOLDS_RATIO**2 < distance2(actor.at, goal):
            return
    steering.close_in(world, actor, goal, melee.reach2(actor))
    free = walk.ready_ms <= world.ms and not (walk.path or actor.frozen or actor.flying)
    if free and not actor.spec.ai_rows:
        world.settled.add(actor)


def _head_home(world: World, actor: Actor) -> None:
    map_key, at = actor.home
    arrive = partial(_arrive, world, actor)
    if map_key != actor.map or walking.walk_to(world, actor, at, arrive):
        if (map_key, at) != (actor.map, actor.at):
            walking.teleport(world, actor, map_key, at)
        arrive()


def _arrive(world: World, actor: Actor) -> None:
    actor.evading = False
    values.change(world, actor, "health", actor.spec.max_health)
    values.change(world, actor, "mana", actor.spec.max_mana)


def _past_leash(actor: Actor) -> bool:
    return distance2(actor.at, actor.home[1]) > actor.place.grid.limit2(actor.spec.leash_yards)


def _look_around(world: World, actor: Actor) -> None:
    """Attack the nearest enemy in sight within the aggro radius."""
    grid = actor.place.grid
    for each in actor.rivals_within(grid.limit2(actor.spec.aggro_yards)):
        able = each.alive and not each.flying and not each.spec.object
        if able and not grid.safe(each.at) and in_sight(grid, actor.at, each.at):
            threat.add(world, actor, each, 0)
            return
