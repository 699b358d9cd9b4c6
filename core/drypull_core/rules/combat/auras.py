"""Auras: their start, their ticks and their end."""

from __future__ import annotations

from drypull_core.engine import timers
from drypull_core.engine.actor import ActiveAura, Actor, key_of
from drypull_core.engine.world import World
from drypull_core.feed.events.combat import AuraApplied, AuraRemoved
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import damage
from drypull_core.rules.movement import walking
from drypull_core.support.limits import period_ms, whole_ticks


def apply(
    world: World,
    actor: Actor,
    key: str,
    source: Actor | None = None,
    spell: str | None = None,
    duration_ms: int | None = None,
) -> None:
    """Put an aura on a living actor, or start it again."""
    if not actor.alive:
        return
    aura = world.content.auras[key]
    duration_ms = whole_ticks(aura.duration_ms if duration_ms is None else duration_ms)
    ends_ms = world.ms + duration_ms if duration_ms else None
    first_tick_ms = world.ms + period_ms(aura.tick_ms) if aura.damage or aura.heal else None
    if (old := actor.auras.get(key)) and old.timer is not None:
        old.timer.cancel()
    actor.auras[key] = active = ActiveAura(aura, source, spell, world.ms, ends_ms, first_tick_ms)
    world.emit(AuraApplied(actor.key, key, key_of(source), spell, duration_ms, ends_ms))
    _await_next(world, actor, key, active)
    _recount(actor)
    if aura.stuns or aura.freezes:
        walking.halt(actor)
    if aura.stuns:
        moments.STUNNED(world, actor)
    if old is None:
        moments.AURA_GAINED(world, actor, key, source)


def remove(world: World, actor: Actor, key: str) -> None:
    """End an aura, if the actor has it."""
    active = actor.auras.pop(key, None)
    if active is None:
        return
    if active.timer is not None:
        active.timer.cancel()
    _recount(actor)
    world.emit(AuraRemoved(actor.key, key))
    moments.AURA_LOST(world, actor, key, active.source)


def stacks(actor: Actor, key: str) -> int:
    """Return how many stacks of an aura the actor has: 0 when it lacks the aura."""
    return actor.auras[key].stacks if key in actor.auras else 0


def remove_stacks(world: World, actor: Actor, key: str, count: int) -> None:
    """Take stacks off an aura, which ends with its last."""
    if count >= stacks(actor, key):
        remove(world, actor, key)
    else:
        actor.auras[key].stacks -= count


def remove_on_evade(world: World, actor: Actor) -> None:
    """End the auras that do not outlast an evade."""
    remove_all(world, actor)


def remove_all(world: World, actor: Actor) -> None:
    """End every aura."""
    for key in list(actor.auras):
        remove(world, actor, key)


def _recount(actor: Actor) -> None:
    actor.stunned = any(each.aura.stuns for each in actor.auras.values())
    actor.frozen = any(each.aura.freezes for each in actor.auras.values())


def _await_next(world: World, actor: Actor, key: str, active: ActiveAura) -> None:
    times = [ms for ms in (active.next_tick_ms, active.ends_ms) if ms is not None]
    if times:
        active.timer = world.schedule(min(times) - world.ms, timers.AURAS, _wake, actor, key)


def _wake(world: World, actor: Actor, key: str) -> None:
    """Tick, then expire: a tick due at the very end still lands."""
    active = actor.auras[key]
    if active.next_tick_ms == world.ms:
        active.next_tick_ms = world.ms + period_ms(active.aura.tick_ms)
        _tick(world, actor, active)
    if actor.auras.get(key) is not active:
        return
    if active.ends_ms == world.ms:
        remove(world, actor, key)
    else:
        _await_next(world, actor, key, active)


def _tick(world: World, actor: Actor, active: ActiveAura) -> None:
    aura, source, spell = active.aura, active.source, active.spell
    if aura.damage:
        amount = world.dice.roll(actor.key, "aura", aura.damage)
        damage.deal(world, source, actor, amount, spell=spell, school=aura.school, periodic=True)
    if aura.heal:
        amount = world.dice.roll(actor.key, "aura", aura.heal)
        damage.heal(world, source, actor, amount, spell=spell, periodic=True)
