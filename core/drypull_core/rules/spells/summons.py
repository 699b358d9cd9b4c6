"""Summoned creatures."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.place import Place
from drypull_core.engine.world import World
from drypull_core.rules.combat import lifecycle, threat
from drypull_core.schema.spells import Summon
from drypull_core.space.geometry import Point


def summons_of(world: World, summoner: Actor) -> list[Actor]:
    """Return the living creatures that `summoner` brought in."""
    return [each for each in world.actors.values() if each.summoner is summoner and each.alive]


def missing(world: World, caster: Actor, spec: Summon) -> int:
    """Return how many creatures the summon would bring in now."""
    if not spec.refill:
        return spec.count
    alive = sum(each.template == spec.template for each in summons_of(world, caster))
    return max(spec.count - alive, 0)


def summon(world: World, caster: Actor, spec: Summon) -> None:
    """Bring creatures in on free fields near the caster. They join its fight."""
    count = missing(world, caster, spec)
    if not count:
        world.why("summon", spec.template, "none_missing", f"{spec.count} are alive", caster)
        return
    fields = free_fields(caster.place, caster.at, spec.radius_fields)
    for _ in range(count):
        if not fields:
            world.why("summon", spec.template, "no_room", f"around {caster.name}", caster)
            return
        at = fields.pop(world.dice.below(caster.key, "summon", len(fields)))
        newcomer = lifecycle.spawn(world, spec.template, caster.map, at, caster)
        if newcomer is None:
            return
        if caster.threat:
            foe = world.dice.pick(caster.key, "summon", list(caster.threat))
            threat.add(world, newcomer, foe, 0)


def free_fields(place: Place, centre: Point, radius: int) -> list[Point]:
    """Return the empty fields of a square, outside safezones, that a walk joins to its centre."""
    (x, y), grid = centre, place.grid
    square = (
        (column, row)
        for row in range(max(y - radius, 0), min(y + radius + 1, grid.height))
        for column in range(max(x - radius, 0), min(x + radius + 1, grid.width))
    )
    free = (at for at in square if at not in place.standing and not grid.safe(at))
    return [at for at in free if grid.connected(centre, at)]
