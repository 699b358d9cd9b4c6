"""Diminishing returns: each stun that players land on someone soon after the last is shorter."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core.engine.actor import ActiveAura, Actor
from drypull_core.engine.world import World

_DIVISORS = (1, 2, 4)
"""Of the first, second and third stun. Later ones do not land."""


@dataclass(slots=True)
class Stuns:
    """How many stuns an actor has had lately."""

    count: int = 0
    ended_ms: int = 0


def shortened_ms(world: World, actor: Actor, source: Actor | None, duration_ms: int) -> int | None:
    """Count a stun, and return how long it lasts, or None when it does not land."""
    reset_ms = world.content.rules.auras.stuns_diminish_ms
    if not (reset_ms and duration_ms) or source is None or source is actor or source.spec.npc:
        return duration_ms
    stuns = actor.state[Stuns]
    still_stunned = any("stun" in active.tags for active in actor.every_aura())
    if not still_stunned and world.ms - stuns.ended_ms > reset_ms:
        stuns.count = 0
    if stuns.count >= len(_DIVISORS):
        return None
    stuns.count += 1
    return max(duration_ms // _DIVISORS[stuns.count - 1], 1)


def on_end(world: World, actor: Actor, active: ActiveAura) -> None:
    """Start the wait after which stuns are long again."""
    if Stuns in actor.state and "stun" in active.tags:
        actor.state[Stuns].ended_ms = world.ms
