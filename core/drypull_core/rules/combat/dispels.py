"""Taking auras off by their tags."""

from __future__ import annotations

from drypull_core.engine.actor import ActiveAura, Actor
from drypull_core.engine.world import World
from drypull_core.rules.combat import auras
from drypull_core.schema.effects import Dispel


def removable(caster: Actor, target: Actor, spec: Dispel) -> list[ActiveAura]:
    """Return the auras that a dispel could take: a friend's harmful, or another's helpful."""
    friendly = target is caster or caster.is_friend_of(target)
    return [
        active
        for active in target.every_aura()
        if not active.tags.isdisjoint(spec.tags) and (spec.whole or active.aura.harmful == friendly)
    ]


def dispel(world: World, caster: Actor, target: Actor, spec: Dispel) -> None:
    """Take stacks off, one at a time and from any of the auras, or say that there are none."""
    if not removable(caster, target, spec):
        world.why("dispel", target.key, "nothing_to_dispel", " or ".join(spec.tags), caster)
    elif spec.whole:
        auras.end_each(world, target, removable(caster, target, spec))
    else:
        for _ in range(spec.count):
            if choices := removable(caster, target, spec):
                auras.unstack(world, target, world.dice.pick(caster.key, "dispel", choices), 1)
