"""Updating the creatures and objects that are due, once the rules' own timers have run."""

from __future__ import annotations

from drypull_core.azerothcore.creatures import (
    life,
    objects,
    sight,
)
from drypull_core.azerothcore.creatures.roster import roster_of
from drypull_core.azerothcore.creatures.units import Body, Creature, GameObject
from drypull_core.engine import hooks
from drypull_core.engine.hooks import Wiring
from drypull_core.engine.world import World
from drypull_core.rules.combat import lifecycle


def connect(wiring: Wiring) -> None:
    """Add these listeners."""
    wiring.on(hooks.THINKING, _run_tick)


def _run_tick(world: World) -> None:
    roster = roster_of(world)
    roster.run_tick(_update)
    if not world.ms % sight.LULL_PERIOD_MS and world.content.player is not None:
        sight.lull_the_unwatched(roster)
    while roster.leaving:
        body = roster.leaving[0]
        if body.present:
            lifecycle.despawn(world, body.actor)
        roster.forget(body)
        roster.leaving.remove(body)


def _update(body: Body) -> None:
    asleep = body.roster.asleep
    if asleep and body in asleep and (body.actor.threat or body.always_active or not body.alive):
        del asleep[body]
    if (asleep and body in asleep) or body.switched_off:
        body.brain.rest()
    elif isinstance(body, Creature):
        life.update(body)
    elif isinstance(body, GameObject):
        objects.update(body)
