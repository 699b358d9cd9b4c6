"""Regaining mana."""

from dataclasses import dataclass

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor
from drypull_core.engine.timers import Timer
from drypull_core.engine.world import World
from drypull_core.rules.basics import values


@dataclass(slots=True)
class Regeneration:
    """The wait for an actor's next gain of mana."""

    timer: Timer | None = None


def keep_regenerating(world: World, actor: Actor) -> None:
    """Make sure that an actor who is short of mana will regain some."""
    if actor.spec.mana_regen and actor.mana < actor.spec.max_mana:
        regeneration = actor.state[Regeneration]
        if regeneration.timer is None:
            wait_ms = world.content.rules.regen_ms
            regeneration.timer = world.schedule(wait_ms, timers.AURAS, _regenerate, actor)


def _regenerate(world: World, actor: Actor) -> None:
    actor.state[Regeneration].timer = None
    if actor.alive:
        mana = min(actor.mana + actor.spec.mana_regen, actor.spec.max_mana)
        values.change(world, actor, "mana", mana)
        keep_regenerating(world, actor)
