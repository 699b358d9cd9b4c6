"""Amounts that depend on the caster's level."""

from __future__ import annotations

from fractions import Fraction
from typing import TypeVar

from msgspec.structs import replace

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.rules.basics import moments
from drypull_core.schema.effects import Effect
from drypull_core.schema.spells import AuraPart
from drypull_core.support import limits

T = TypeVar("T", Effect, AuraPart)

UNSIGNED = (
    "damage", "heal", "mana_gain", "mana_drain", "absorb", "thorns", "proc_damage",
    "damage_max_pct", "heal_max_pct", "mana_gain_pct",
)  # fmt: skip
SIGNED = (
    "threat", "damage_done", "damage_taken", "healing_done", "healing_taken", "attack_power",
    "defence", "max_health",
)  # fmt: skip
"""With `UNSIGNED`, the keys that may grow."""


def grown(world: World, caster: Actor | None, written: T) -> T:
    """Return an effect, or an aura's part, with the amount that this caster gives it."""
    growth = written.growth
    if growth is None or caster is None:
        return written
    level = min(max(caster.spec.level, growth.levels[0]), growth.levels[1])
    bonus = int((level - growth.from_level) * Fraction(growth.per_level))
    factor = None if growth.per_level else moments.LEVEL_FACTOR(world, caster, growth.from_level)
    least = 0 if growth.key in UNSIGNED else -limits.NUMBER

    def scaled(amount: int) -> int:
        return min(max(int((amount + bonus) * (factor or 1)), least), limits.NUMBER)

    amount = getattr(written, growth.key)
    amount = scaled(amount) if isinstance(amount, int) else tuple(map(scaled, amount))
    return replace(written, **{growth.key: amount})
