"""Channels, from the moment that their spell goes."""

from __future__ import annotations

from drypull_core.engine import timers
from drypull_core.engine.actor import Actor, Cast, key_of
from drypull_core.engine.world import World
from drypull_core.feed.events.casts import ChannelStarted, ChannelUpdated
from drypull_core.rules.basics import moments
from drypull_core.rules.combat import auras, damage, threat
from drypull_core.rules.spells import aura_fields, cast_checks, effects, targets
from drypull_core.rules.spells.hits import Plan
from drypull_core.support.limits import TICK_MS, period_ms, whole_ticks


def start(world: World, caster: Actor, went: Cast, plan: Plan) -> None:
    """Begin channelling. Whoever the spell missed is missed by every tick."""
    key, spell = went.key, went.spell
    missed = tuple(plan.missed())
    channel = went
    if any(each.effect.area for each in plan.reaches) or went.target not in missed:
        total_ms, tick_ms = whole_ticks(spell.channel_ms), period_ms(spell.tick_ms)
        caster.cast = channel = Cast(
            key, spell, went.target, went.at, world.ms, total_ms, world.ms + total_ms,
            channelling=True, next_tick_ms=world.ms + tick_ms, missed=missed,
            triggered=went.triggered, amounts=went.amounts, source=went.source,
        )  # fmt: skip
        world.emit(ChannelStarted(caster.key, key, total_ms, tick_ms, key_of(went.target), went.at))
        _await_next(world, caster, channel)
    if spell.channel_holds_auras:
        effects.carry_out(world, caster, channel, plan)
        if caster.cast is not channel:
            _let_go(world, channel)
        return
    effects.explain(world, caster, plan)
    for target in plan.by_target:
        if target in missed:
            damage.miss(world, caster, target, key)
        else:
            threat.add(world, target, caster, 0)


def shorten(world: World, caster: Actor, channel: Cast, loss_ms: int) -> None:
    """Take time off the end. The ticks keep their times, and one due right now still lands."""
    channel.ends_ms = max(channel.ends_ms - loss_ms, world.ms)
    remaining_ms = channel.ends_ms - world.ms
    if not remaining_ms:
        _wake(world, caster)
        return
    target = key_of(channel.target)
    world.emit(ChannelUpdated(caster.key, channel.key, remaining_ms, target, False, ""))
    if channel.next_tick_ms > world.ms and channel.ticking:
        _await_next(world, caster, channel)


def cancel(world: World, caster: Actor, channel: Cast, detail: str) -> None:
    """Break a channel off. One whose last tick kills its target has simply run out."""
    if channel.ends_ms <= world.ms and (world.ms < channel.next_tick_ms or not channel.ticking):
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
    if channel.spell.channel_holds_auras:
        caster.state[targets.LastChannel] = targets.LastChannel(channel, world.ms)
        _let_go(world, channel)
    moments.CAST_ENDED(world, caster, channel.key, "interrupted" if cancelled else None)


def _let_go(world: World, channel: Cast) -> None:
    """End what a channel holds. An aura that runs out on this very tick still gets its last one."""
    aura_fields.end_with(world, channel)
    for actor, active in channel.held:
        if active.ends_ms != world.ms:
            auras.end(world, actor, active)


def _await_next(world: World, caster: Actor, channel: Cast) -> None:
    if channel.timer is not None:
        channel.timer.cancel()
    wait_ms = min(channel.next_tick_ms, channel.ends_ms) - world.ms
    if channel.spell.channel_holds_auras:
        wait_ms = TICK_MS
    channel.timer = world.schedule(wait_ms, timers.CASTS, _wake, caster)


def _wake(world: World, caster: Actor) -> None:
    channel = caster.cast
    assert channel is not None
    if channel.spell.channel_holds_auras:
        if channel.ends_ms > world.ms and not _holds_on(world, caster, channel):
            cancel(world, caster, channel, "it has lost its target")
    elif channel.next_tick_ms == world.ms:
        channel.next_tick_ms += period_ms(channel.spell.tick_ms)
        aim = channel.target or channel.at
        reason = cast_checks.aim_fault(world, caster, channel.spell, aim, landing=True)
        if reason == "no_sight" and not world.content.rules.spells.channels_need_sight:
            reason = None
        if reason:
            _end(world, caster, cancelled=True, detail=world.scenario.catalog.reasons[reason])
            return
        effects.carry_out(world, caster, channel, targets.plan(world, caster, channel))
    if caster.cast is not channel:
        return
    if channel.ends_ms <= world.ms:
        _end(world, caster)
    else:
        _await_next(world, caster, channel)


def _holds_on(world: World, caster: Actor, channel: Cast) -> bool:
    """Let go of those who are out of range, and tell whether the channel still has a purpose."""
    others = [(actor, active) for actor, active in channel.held if actor is not caster]
    for actor, active in others:
        if not cast_checks.in_channel_range(world, caster, channel.spell, actor):
            auras.end(world, actor, active)
    own = [active for actor, active in channel.held if actor is caster]
    lost_others = others and all(active.removed for _, active in others)
    return not lost_others and not any(active.removed for active in own)
