"""Auras: their start, their ticks, their end, and what they add up to."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from drypull_core.engine import timers
from drypull_core.engine.actor import ActiveAura, Actor, key_of
from drypull_core.feed.events.combat import AuraApplied, AuraRemoved
from drypull_core.rules.combat import damage
from drypull_core.rules.movement import walking
from drypull_core.rules.spells import casting
from drypull_core.support.limits import period_ms, whole_ticks

if TYPE_CHECKING:
    from drypull_core.engine.world import World

Modifier = Literal["haste_pct", "speed_pct", "damage_done_pct", "damage_taken_pct"]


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
        casting.cancel_all(world, actor, "stunned")


def remove(world: World, actor: Actor, key: str) -> None:
    """End an aura, if the actor has it."""
    active = actor.auras.pop(key, None)
    if active is None:
        return
    if active.timer is not None:
        active.timer.cancel()
    _recount(actor)
    world.emit(AuraRemoved(actor.key, key))


def remove_all(world: World, actor: Actor) -> None:
    """End every aura."""
    for key in list(actor.auras):
        remove(world, actor, key)


def scale_pct(actor: Actor, modifier: Modifier) -> int:
    """Return what the actor's auras, multiplied together, make of 100."""
    pct = 100
    for active in actor.auras.values():
        pct = pct * (100 + getattr(active.aura, modifier)) // 100
    # Nothing slows a clock to a standstill.
    return pct if pct or modifier.startswith("damage") else 1


def hastened(actor: Actor, duration_ms: int) -> int:
    """Return a swing's, shot's or cast's time after haste, in whole ticks."""
    return whole_ticks(-(-duration_ms * 100 // scale_pct(actor, "haste_pct")))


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
