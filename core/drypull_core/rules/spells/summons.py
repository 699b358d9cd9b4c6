"""Summoned creatures."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core.engine.actor import Actor
from drypull_core.engine.place import Place
from drypull_core.engine.world import World
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import lifecycle, threat
from drypull_core.schema.effects import Summon
from drypull_core.space.geometry import Point


@dataclass(slots=True)
class Summoned:
    """How a spell brought an actor in."""

    spec: Summon | None = None


def summons_of(world: World, summoner: Actor) -> list[Actor]:
    """Return the living creatures that `summoner` brought in."""
    return [each for each in world.actors.values() if each.summoner is summoner and each.alive]


def missing(world: World, caster: Actor, spec: Summon) -> int:
    """Return how many creatures the summon would bring in now."""
    if not spec.refill:
        return spec.count
    alive = sum(each.template == spec.template for each in summons_of(world, caster))
    return max(spec.count - alive, 0)


def owner_of(actor: Actor) -> Actor | None:
    """Return the summoner of a creature that is not wild."""
    spec = actor.state[Summoned].spec
    return actor.summoner if spec is not None and spec.role != "wild" else None


def pet_of(world: World, actor: Actor) -> Actor | None:
    """Return an actor's living pet."""
    for each in summons_of(world, actor):
        if (spec := each.state[Summoned].spec) is not None and spec.role == "pet":
            return each
    return None


def summon(world: World, caster: Actor, spec: Summon, place: Point) -> None:
    """Bring creatures in on free fields near the caster, or near the spell's place."""
    count = missing(world, caster, spec)
    if not count:
        world.why("summon", spec.template, "none_missing", f"{spec.count} are alive", caster)
        return
    first = caster.place.grid.nearest_free(place) if spec.around == "target" else None
    fields = free_fields(caster.place, first or caster.at, spec.radius_fields)
    for number in range(count):
        if first is not None and (not number or not fields):
            at = first
            fields = [each for each in fields if each != first]
        elif fields:
            at = fields.pop(world.dice.below(caster.key, "summon", len(fields)))
        else:
            world.why("summon", spec.template, "no_room", f"around {caster.name}", caster)
            return
        if not _bring_in(world, caster, spec, at):
            return


def dismiss(world: World, summoner: Actor, killer: Actor | None = None) -> None:
    """Send away, on the next tick, the summons that end with their summoner."""
    for each in summons_of(world, summoner):
        if (spec := each.state[Summoned].spec) is not None and spec.ends_with_summoner:
            world.after(0, lifecycle.despawn, world, each)


def _bring_in(world: World, caster: Actor, spec: Summon, at: Point) -> bool:
    """Bring one creature in. Return False when the world is full."""
    newcomer = moments.SUMMONING(world, caster, spec.template, at, spec.lifetime_ms)
    if newcomer is not None:
        newcomer.state[Summoned].spec = spec
        moments.SUMMONED(world, caster, newcomer)
        return True
    newcomer = lifecycle.spawn(world, spec.template, caster.map, at, caster)
    if newcomer is None:
        return False
    newcomer.state[Summoned].spec = spec
    if spec.lifetime_ms:
        world.after(spec.lifetime_ms, lifecycle.despawn, world, newcomer)
    if caster.threat and spec.joins_fight:
        foe = world.dice.pick(caster.key, "summon", list(caster.threat))
        threat.add(world, newcomer, foe, 0)
    moments.SUMMONED(world, caster, newcomer)
    return True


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
