"""What an actor's auras add up to."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from math import ceil

from drypull_core.engine.actor import Actor
from drypull_core.schema.base import School
from drypull_core.schema.spells import AuraPart, Spell
from drypull_core.support import limits
from drypull_core.support.exact import float32
from drypull_core.support.limits import whole_ticks

_RIVALROUS = ("speed_pct", "healing_taken_pct")
_DIVISORS = ("haste_pct", "speed_pct")


def total(actor: Actor, key: str, schools: Collection[School] = ()) -> int:
    """Return the sum of one key over the actor's auras that cover any of these schools."""
    if key not in actor.aura_keys:
        return 0
    return sum(amount for _, amount in _amounts(actor, key, schools))


def scale_pct(actor: Actor, key: str, schools: Collection[School] = ()) -> int:
    """Return what the actor's auras, multiplied together, make of 100."""
    if key not in actor.aura_keys:
        return 100
    pct = 100
    for change in _changes(actor, key, schools):
        pct = min(pct * max(100 + change, 0) // 100, limits.NUMBER)
    # Times are divided by haste and by speed, so those two are kept at 1 or more.
    return max(pct, 1) if key in _DIVISORS else pct


def scaled_once(actor: Actor, key: str, schools: Collection[School], amount: int) -> int:
    """Return an amount times all of the actor's auras, worked out in single precision."""
    factor = 1.0
    for change in filter(None, _changes(actor, key, schools)):
        factor = float32(factor + float32(float32(factor * max(change, -100)) / 100))
    return amount if factor == 1 else max(int(float32(float32(amount) * factor)), 0)


def hastened(actor: Actor, duration_ms: int, key: str | None = None) -> int:
    """Return a swing's, shot's or cast's time in whole ticks, after `haste_pct` and `key`."""
    if "haste_pct" not in actor.aura_keys and key not in actor.aura_keys:
        return whole_ticks(duration_ms)
    time_ms = Fraction(duration_ms * 100, scale_pct(actor, "haste_pct"))
    for _, pct in _amounts(actor, key, ()) if key else ():
        time_ms *= Fraction(100, 100 + pct) if pct > 0 else Fraction(100 - pct, 100)
    return whole_ticks(min(ceil(time_ms), max(limits.RUN_MS, duration_ms * 100)))


def swing_time_ms(actor: Actor) -> int:
    """Return the time between an actor's swings."""
    if not actor.auras:
        return whole_ticks(actor.spec.swing_ms)
    return hastened(actor, actor.spec.swing_ms, "swing_haste_pct")


def cast_time_ms(actor: Actor, spell: Spell) -> int:
    """Return how long this caster takes over a spell."""
    key = "cast_haste_pct" if spell.attack_class == "magic" else None
    return hastened(actor, spell.cast_ms, key) if spell.cast_ms else 0


def _changes(actor: Actor, key: str, schools: Collection[School]) -> list[int]:
    changes: list[int] = []
    rivals = [0]
    for part, amount in _amounts(actor, key, schools):
        (rivals if part.strongest_only and key in _RIVALROUS else changes).append(amount)
    return [*changes, max(rivals), min(rivals)]


def _amounts(actor: Actor, key: str, schools: Collection[School]) -> Iterator[tuple[AuraPart, int]]:
    for active in actor.every_aura():
        for part in active.parts:
            amount = getattr(part, key)
            if amount and not (schools and part.schools and set(schools).isdisjoint(part.schools)):
                yield part, amount * active.stacks
