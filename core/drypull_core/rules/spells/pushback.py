"""What a direct hit does to a cast or a channel."""

from __future__ import annotations

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.casts import CastDelayed
from drypull_core.rules.spells import casting, channels
from drypull_core.support.limits import whole_ticks


def on_hurt(world: World, actor: Actor, source: Actor | None, dealt: int, periodic: bool) -> None:
    """Delay a player's cast, or shorten their channel. Creatures are not pushed back."""
    cast, rules = actor.cast, world.content.rules.pushback
    if cast is None or periodic or not dealt:
        return
    steady = actor.spec.npc and not world.content.rules.creatures.abort_on_damage
    if cast.spell.damage_aborts and (cast.channelling or not steady):
        casting.cancel(world, actor, "took damage")
        return
    spent = rules.most_hits is not None and cast.hits_taken >= rules.most_hits
    if actor.spec.npc or not rules.ladder_ms or spent or not cast.spell.pushback:
        return
    cost_ms = whole_ticks(rules.ladder_ms[min(cast.hits_taken, len(rules.ladder_ms) - 1)])
    cast.hits_taken += 1
    if cast.channelling:
        if rules.channel_pct is not None:
            cost_ms = whole_ticks(cast.total_ms * rules.channel_pct // 100)
        channels.shorten(world, actor, cast, cost_ms)
        return
    # A cast never has more than its full time left.
    delay_ms = min(cost_ms, world.ms + cast.total_ms - cast.ends_ms)
    cast.ends_ms += delay_ms
    world.emit(CastDelayed(actor.key, cast.key, delay_ms, cast.ends_ms))
    if delay_ms:
        casting.await_landing(world, actor, cast)
