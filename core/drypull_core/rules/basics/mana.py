"""Spending and regaining mana."""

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
    spent_ms: int | None = None
    """When it last paid for a spell."""
    entered_ms: int = 0


def on_entering(world: World, actor: Actor) -> None:
    """Start an actor's clock."""
    if actor.spec.npc and world.content.rules.creatures.idle_mana_gains:
        actor.state[Regeneration].entered_ms = world.ms
    keep_regenerating(world, actor)


def spend(world: World, actor: Actor, amount: int) -> None:
    """Pay for a spell. Its `cast_went` tells clients."""
    actor.mana -= amount
    if amount:
        actor.state[Regeneration].spent_ms = world.ms
    keep_regenerating(world, actor)


def change(world: World, actor: Actor, amount: int) -> int:
    """Give a living actor mana, or take it. Return the change that there was room for."""
    before = actor.mana
    if actor.alive:
        values.change(world, actor, "mana", min(max(before + amount, 0), actor.spec.max_mana))
        keep_regenerating(world, actor)
    return actor.mana - before


def keep_regenerating(world: World, actor: Actor) -> None:
    """Make sure that an actor who is short of mana will regain some."""
    if actor.spec.mana_regen and actor.mana < actor.spec.max_mana:
        regeneration = actor.state[Regeneration]
        if regeneration.timer is None:
            wait_ms = world.content.rules.regen_ms
            if actor.spec.npc and world.content.rules.creatures.idle_mana_gains:
                wait_ms -= (world.ms - regeneration.entered_ms) % wait_ms
            regeneration.timer = world.schedule(wait_ms, timers.AURAS, _regenerate, actor)


def _regenerate(world: World, actor: Actor) -> None:
    actor.state[Regeneration].timer = None
    change(world, actor, _gain(world, actor))


def _gain(world: World, actor: Actor) -> int:
    rules, spec = world.content.rules.creatures, actor.spec
    if not spec.npc:
        return spec.mana_regen
    if rules.idle_mana_gains and not actor.threat:
        return spec.max_mana // rules.idle_mana_gains
    spent_ms = actor.state[Regeneration].spent_ms
    resting = spent_ms is not None and world.ms - spent_ms < rules.mana_rest_ms
    return 0 if resting else spec.mana_regen
