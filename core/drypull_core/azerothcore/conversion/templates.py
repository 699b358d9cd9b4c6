"""`creature_template` and `gameobject_template` as templates, with the server's arithmetic."""

from __future__ import annotations

import math
import struct
from decimal import Decimal

from drypull_core.azerothcore.conversion import base_stats
from drypull_core.azerothcore.conversion.base_stats import BaseStats
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support import limits
from drypull_core.support.keys import Table

AI = "worldserver"
RUN_YARDS = 7
SWING_MS = 2000

_ATTACK_POWER_A_DAMAGE = 14
_HIGHEST_ROLL = 1.5
_MAX_AMOUNT = 2**32 - 1
_PLAYERS, _ALLIANCE, _HORDE = 1, 2, 4
_SCHOOLS = ("physical", "holy", "fire", "nature", "frost", "shadow", "arcane")


def creature_template(tables: EmbeddedTables, row: Row, stats: BaseStats) -> Table:
    """Return the template for a row of `creature_template`."""
    entry, swing_ms = row.integer("entry"), row.integer("baseattacktime") or SWING_MS
    template = {
        "name": row.text("name") or f"Creature {entry}",
        "entry": entry,
        "ai": AI,
        "npc": True,
        "team": "neutral" if is_friendly(tables, row.integer("faction")) else "enemy",
        "level": level_of(row),
        "class": row.integer("unit_class"),
        "max_health": max(1, _scaled(stats.health, row.real("healthmodifier", 1))),
        "max_mana": _scaled(stats.mana, row.real("manamodifier", 1)),
        "armor": _scaled(stats.armor, row.real("armormodifier", 1)),
        "attack_damage": swing_damage(
            stats, swing_ms, row.real("damagemodifier", 1), row.real("basevariance", 1)
        ),
        "swing_ms": min(swing_ms, limits.RUN_MS),
        "speed_yards": _yards(RUN_YARDS * row.real("speed_run", 1)),
        "aggro_yards": _yards(row.real("detection_range", 20)),
    }
    resistances = tables.rows("creature_template_resistance", creatureid=entry)
    if resistance := {
        _SCHOOLS[each.integer("school")]: max(0, each.integer("resistance"))
        for each in resistances
        if 0 < each.integer("school") < len(_SCHOOLS)
    }:
        template["resistance"] = resistance
    return template


def object_template(row: Row) -> Table:
    """Return the template for a row of `gameobject_template`."""
    entry = row.integer("entry")
    name = row.text("name") or f"Object {entry}"
    return {
        "name": name, "entry": entry, "ai": AI, "object": True, "team": "neutral", "speed_yards": 0
    }  # fmt: skip


def level_of(row: Row) -> int:
    """Return a creature's level: the lowest that the server would draw."""
    return max(1, min(row.integer("minlevel", 1), row.integer("maxlevel", 1)))


def stats_of(tables: EmbeddedTables, row: Row) -> BaseStats | None:
    """Return a creature's base figures, if the input has them."""
    key = {"level": level_of(row), "class": row.integer("unit_class") or base_stats.WARRIOR}
    found = tables.first("creature_classlevelstats", **key)
    expansion = row.integer("exp")
    return found and base_stats.from_row(found, expansion if expansion in (0, 1, 2) else 0)


def swing_damage(
    stats: BaseStats, swing_ms: int, modifier: float = 1, variance: float = 1
) -> list[int]:
    """Return the least and most that a swing deals before armor."""
    from_power = stats.attack_power / _ATTACK_POWER_A_DAMAGE * variance
    rolls = (stats.damage, stats.damage * _HIGHEST_ROLL)
    amounts = ((roll + from_power) * modifier * swing_ms / 1000 for roll in rolls)
    return sorted(int(max(0, min(amount, _MAX_AMOUNT))) for amount in amounts)


def is_friendly(tables: EmbeddedTables, faction_id: int, side: str = "alliance") -> bool:
    """Tell whether a faction template is a friend of the players of one side."""
    faction = tables.first("factiontemplate_dbc", id=faction_id)
    groups = _PLAYERS | (_ALLIANCE if side == "alliance" else _HORDE)
    if faction is None or faction.integer("enemygroup") & groups:
        return False
    return bool((faction.integer("friendgroup") | faction.integer("factiongroup")) & groups)


def _scaled(base: float, modifier: float) -> int:
    """The server multiplies 32-bit floats, and rounds up."""
    product = _float32(_float32(base) * _float32(max(0, min(modifier, _MAX_AMOUNT))))
    return min(math.ceil(product), _MAX_AMOUNT)


def _float32(number: float) -> float:
    return float(struct.unpack("f", struct.pack("f", number))[0])


def _yards(distance: float) -> Decimal:
    return round(Decimal(max(0, min(distance, 10_000))), 2).normalize() + 0
