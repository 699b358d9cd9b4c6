"""MU Online's combat: attack and defence rates decide a hit, and defence is subtracted."""

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World

_OUTCLASSED_HIT_PCT = 3
_OVERRATED_DAMAGE_PCT = 30
_LEVELS_PER_LEAST_DAMAGE = 10


def misses(world: World, source: Actor, target: Actor) -> bool:
    """Roll a miss. Its chance is defence rate / attack rate, and 97% when that is 1 or more."""
    attack_rate, defence_rate = source.spec.attack_rate, target.spec.defence_rate
    if defence_rate >= attack_rate:
        return not world.dice.chance(source.key, "miss", _OUTCLASSED_HIT_PCT)
    return world.dice.below(source.key, "miss", attack_rate) < defence_rate


def after_defence(source: Actor, target: Actor, amount: int) -> int:
    """Return what is left of a hit. It is never under a tenth of the attacker's level, or 1."""
    dealt = amount - target.spec.defence
    if target.spec.defence_rate > source.spec.attack_rate:
        dealt = dealt * _OVERRATED_DAMAGE_PCT // 100
    return max(dealt, source.spec.level // _LEVELS_PER_LEAST_DAMAGE, 1)
