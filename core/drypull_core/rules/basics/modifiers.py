"""What an actor's auras add up to."""

from typing import Literal

from drypull_core.engine.actor import Actor
from drypull_core.support.limits import whole_ticks

Modifier = Literal["haste_pct", "speed_pct", "damage_done_pct", "damage_taken_pct"]


def scale_pct(actor: Actor, modifier: Modifier) -> int:
    """Return what the actor's auras, multiplied together, make of 100."""
    pct = 100
    for active in actor.auras.values():
        pct = pct * (100 + getattr(active.aura, modifier)) // 100
    # Times are divided by haste and by speed, so those two are kept at 1 or more.
    return pct if pct or modifier.startswith("damage") else 1


def hastened(actor: Actor, duration_ms: int) -> int:
    """Return a swing's, shot's or cast's time after haste, in whole ticks."""
    return whole_ticks(-(-duration_ms * 100 // scale_pct(actor, "haste_pct")))
