"""Spawn areas, and coming back after death."""

from __future__ import annotations

from dataclasses import dataclass

import msgspec

from drypull_core.engine.actor import Actor
from drypull_core.engine.verbs import stage
from drypull_core.engine.world import World
from drypull_core.rules.basics import control
from drypull_core.rules.combat import lifecycle
from drypull_core.schema.actors import Template
from drypull_core.schema.maps import Spawn
from drypull_core.space.geometry import Point

_QUICK_DRAWS = 20


@dataclass(slots=True)
class Origin:
    """The spawn area that an actor came from, if any."""

    key: str = ""


def populate(world: World) -> None:
    """Fill the spawn areas that wait for no wave."""
    _fill(world, 0)


@stage("gm wave", "N")
def start_wave(world: World, wave: int) -> None:
    """Fill the spawn areas that have this `wave`."""
    if not _fill(world, wave):
        world.refuse(None, "gm wave", "unknown_name", f"no spawn area has wave {wave}")


def on_death(world: World, actor: Actor, killer: Actor | None) -> None:
    """Start the wait for a respawn. A summon never comes back."""
    if actor.spec.respawn_ms is None or actor.summoner is not None or control.is_servers(actor):
        return
    spawn = world.content.spawns.get(actor.state[Origin].key)
    if spawn is None or spawn.respawns:
        world.after(actor.spec.respawn_ms, _respawn, world, actor)


def _fill(world: World, wave: int) -> bool:
    spawns = {key: each for key, each in world.content.spawns.items() if each.wave == wave}
    for key, spawn in spawns.items():
        spec = world.content.templates[spawn.template]
        if spawn.max_health is not None:
            spec = msgspec.structs.replace(spec, max_health=spawn.max_health, health=None)
        for _ in range(spawn.count):
            at = _draw_field(world, key, spawn, spec)
            actor = at and lifecycle.spawn(world, spawn.template, spawn.map, at, spec=spec)
            if not actor:
                break
            actor.state[Origin].key = key
    return bool(spawns)


def _respawn(world: World, body: Actor) -> None:
    """Replace a body by a new actor of the same key, unless it has been taken out of the world."""
    if world.actors.get(body.key) is not body:
        return
    key, (map_key, home) = body.state[Origin].key, body.home
    if spawn := world.content.spawns.get(key):
        at = _draw_field(world, key, spawn, body.spec)
    else:
        at = home if body.spec.never_walks else world.places[map_key].grid.nearest_free(home)
    if at is None:
        return
    lifecycle.despawn(world, body)
    actor = lifecycle.enter(world, body.key, body.spec, body.template, map_key, at)
    actor.state[Origin].key = key
    lifecycle.set_controlled(world, actor, body.controlled)


def _draw_field(world: World, key: str, spawn: Spawn, spec: Template) -> Point | None:
    grid, (x1, y1, x2, y2) = world.places[spawn.map].grid, spawn.area
    for _ in range(_QUICK_DRAWS):
        at = world.dice.roll(key, "spawn", (x1, x2)), world.dice.roll(key, "spawn", (y1, y2))
        if spec.may_spawn_on(grid, at):
            return at
    if fields := [at for at in grid.fields_in(spawn.area) if spec.may_spawn_on(grid, at)]:
        return world.dice.pick(key, "spawn", fields)
    world.why("summon", spawn.template, "no_room", f"in the spawn area {key}")
    return None
