"""Channels, from the moment that their spell goes."""

from __future__ import annotations

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, Cast, key_of
from drypull_core.engine.world import World
from drypull_core.feed.events.casts import ChannelStarted, ChannelUpdated
from drypull_core.rules.combat import damage, threat
from drypull_core.rules.spells import cast_checks, effects
from drypull_core.support.limits import period_ms, whole_ticks


def start(world: World, caster: Actor, went: Cast, plan: effects.Plan) -> None:
    """Begin channelling. Whoever the spell missed is missed by every tick."""
    key, spell = went.key, went.spell
    missed = tuple(hit.target for hit in plan.hits if hit.missed)
    if spell.area is not None or went.target not in missed:
        total_ms, tick_ms = whole_ticks(spell.channel_ms), period_ms(spell.tick_ms)
        caster.cast = channel = Cast(
            key, spell, went.target, went.at, world.ms, total_ms, world.ms + total_ms,
            channelling=True, next_tick_ms=world.ms + tick_ms, missed=missed,
        )  # fmt: skip
        world.emit(ChannelStarted(caster.key, key, total_ms, tick_ms, key_of(went.target), went.at))
        _await_next(world, caster, channel)
    effects.explain(world, caster, plan)
    for hit in plan.hits:
        if hit.missed:
            damage.miss(world, caster, hit.target, key)
        else:
            threat.add(world, hit.target, caster, 0)


def shorten(world: World, caster: Actor, channel: Cast, loss_ms: int) -> None:
    """Take time off the end. The ticks keep their times, and one due right now still lands."""
    channel.ends_ms = max(channel.ends_ms - loss_ms, world.ms)
    remaining_ms = channel.ends_ms - world.ms
    if not remaining_ms:
        _wake(world, caster)
        return
    target = key_of(channel.target)
    world.emit(ChannelUpdated(caster.key, channel.key, remaining_ms, target, False, ""))
    if channel.next_tick_ms > world.ms:
        _await_next(world, caster, channel)


def cancel(world: World, caster: Actor, channel: Cast, detail: str) -> None:
    """Break a channel off. One whose last tick kills its target has simply run out."""
    if channel.ends_ms <= world.ms < channel.next_tick_ms:
        _end(world, caster)
    else:
        _end(world, caster, cancelled=True, detail=detail)


def _end(world: World, caster: Actor, cancelled: bool = False, detail: str = "") -> None:
    channel, caster.cast = caster.cast, None
    assert channel is not None
    if channel.timer is not None:
        channel.timer.cancel()
    target = key_of(channel.target)
    world.emit(ChannelUpdated(caster.key, channel.key, 0, target, cancelled, detail))


def _await_next(world: World, caster: Actor, channel: Cast) -> None:
    if channel.timer is not None:
        channel.timer.cancel()
    wait_ms = min(channel.next_tick_ms, channel.ends_ms) - world.ms
    channel.timer = world.schedule(wait_ms, timers.CASTS, _wake, caster)


def _wake(world: World, caster: Actor) -> None:
    channel = caster.cast
    assert channel is not None
    if channel.next_tick_ms == world.ms:
        channel.next_tick_ms += period_ms(channel.spell.tick_ms)
        aim = channel.target or channel.at
        if reason := cast_checks.aim_fault(world, caster, channel.spell, aim, landing=True):
            _end(world, caster, cancelled=True, detail=world.scenario.catalog.reasons[reason])
            return
        effects.carry_out(world, caster, channel, effects.plan(world, caster, channel))
    if caster.cast is not channel:
        return
    if channel.ends_ms <= world.ms:
        _end(world, caster)
    else:
        _await_next(world, caster, channel)
