"""What a creature of some level and class has before its own modifiers."""

from __future__ import annotations

import math
from itertools import pairwise
from typing import NamedTuple

from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.exact import float32

WARRIOR = 1
MAX_AMOUNT = 2**32 - 1


class BaseStats(NamedTuple):
    """One row of `creature_classlevelstats`, for one expansion."""

    health: float
    damage: float
    armor: float
    attack_power: float
    mana: float = 0


NO_STATS = BaseStats(health=1, damage=0, armor=1, attack_power=0)
"""What the server gives a creature whose level and class have no row."""

# Round figures near a stock warrior's, in the expansion that each level belongs to.
_WARRIORS = {
    1: BaseStats(42, 0.1, 8, 9),
    10: BaseStats(200, 4, 460, 34),
    20: BaseStats(480, 10, 840, 70),
    40: BaseStats(1500, 18, 1900, 136),
    60: BaseStats(3050, 34, 3750, 250),
    70: BaseStats(7000, 105, 6700, 300),
    80: BaseStats(12600, 165, 9700, 640),
    83: BaseStats(13900, 177, 10600, 800),
}
_MANA_A_LEVEL = {2: 45, 8: 100}


def from_row(row: Row, expansion: int) -> BaseStats:
    """Read a row of `creature_classlevelstats`."""
    damage_column = ("damage_base", "damage_exp1", "damage_exp2")[expansion]
    return BaseStats(
        health=row.integer(f"basehp{expansion}"),
        damage=row.real(damage_column),
        armor=row.integer("basearmor"),
        attack_power=row.integer("attackpower"),
        mana=row.integer("basemana"),
    )


def estimate(level: int, unit_class: int = WARRIOR) -> BaseStats:
    """Return stand-in figures, for input without `creature_classlevelstats`."""
    level = max(1, min(level, max(_WARRIORS)))
    low, high = next(pair for pair in pairwise(_WARRIORS) if level <= pair[1])
    share = (level - low) / (high - low)
    pairs = zip(_WARRIORS[low], _WARRIORS[high], strict=True)
    health, damage, armor, power, _ = (under + (over - under) * share for under, over in pairs)
    mana = level * _MANA_A_LEVEL.get(unit_class, 0)
    return BaseStats(round(health), damage, round(armor), round(power), mana)


def scaled(base: float, modifier: float) -> int:
    """Return a stat times its modifier. The server multiplies 32-bit floats, and rounds up."""
    product = float32(float32(base) * float32(max(0, min(modifier, MAX_AMOUNT))))
    return min(math.ceil(product), MAX_AMOUNT)
