"""Amounts that depend on the cast: on the caster's level, or on what a script or trigger gives."""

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

_UNSIGNED = (
    "damage", "heal", "mana_gain", "mana_drain", "absorb", "thorns", "proc_damage",
    "damage_max_pct", "heal_max_pct", "mana_gain_pct", "reflect_pct",
)  # fmt: skip
AMOUNT_KEYS = (
    *_UNSIGNED, "threat", "damage_done", "damage_taken", "healing_done", "healing_taken",
    "attack_power", "defence", "max_health", "speed_pct", "swing_haste_pct", "cast_haste_pct",
    "damage_done_pct", "damage_taken_pct", "healing_done_pct", "healing_taken_pct", "defence_pct",
    "max_health_pct", "threat_pct", "cost_pct", "crit_pct", "crit_taken_pct", "avoid_pct",
)  # fmt: skip
"""The keys that can be an effect's or a part's `amount_key`."""


def grown(world: World, caster: Actor | None, written: T, given: int | None = None) -> T:
    """Return an effect, or an aura's part, with the amount that this cast gives it."""
    growth = written.growth if caster is not None else None
    if growth is None and given is None:
        return written
    key = written.amount_key or next((k for k in AMOUNT_KEYS if getattr(written, k, 0)), None)
    if key is None:
        return written
    bonus, factor = 0, None
    if growth is not None and caster is not None:
        level = min(max(caster.spec.level, growth.levels[0]), growth.levels[1])
        bonus = int((level - growth.from_level) * Fraction(growth.per_level))
        if not growth.per_level:
            factor = moments.LEVEL_FACTOR(world, caster, growth.from_level)
    least = 0 if key in _UNSIGNED else -limits.NUMBER

    def scaled(amount: int) -> int:
        return min(max(int((amount + bonus) * (factor or 1)), least), limits.NUMBER)

    amount = getattr(written, key) if given is None else given
    amount = scaled(amount) if isinstance(amount, int) else tuple(map(scaled, amount))
    return replace(written, **{key: amount})
