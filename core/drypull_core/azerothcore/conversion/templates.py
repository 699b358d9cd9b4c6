"""`creature_template` and `gameobject_template` as templates, with the server's arithmetic."""

from __future__ import annotations

from decimal import Decimal

from drypull_core.azerothcore.conversion import factions
from drypull_core.azerothcore.conversion.references import entry_in_mode
from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.spells import casters
from drypull_core.azerothcore.tables import base_stats
from drypull_core.azerothcore.tables.base_stats import MAX_AMOUNT, BaseStats, scaled
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.schema.actors import SERVER_AI
from drypull_core.schema.tags import SCHOOLS
from drypull_core.support import limits
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath, Table

RUN_YARDS = 7
SWING_MS = 2000

_ATTACK_POWER_A_DAMAGE = 14
_HIGHEST_ROLL = 1.5


class Templates:
    """A template for each creature and object that the server has loaded."""

    def __init__(self, tables: EmbeddedTables, selection: Selection, mode: int) -> None:
        self.data: Table = {}
        self.findings: list[Finding] = []
        self.origins: dict[KeyPath, Origin] = {}
        self._tables, self._selection = tables, selection
        for own in tables.rows("creature_template"):
            # In a harder mode it keeps its name and its script, and takes another row's figures.
            other = tables.first("creature_template", entry=entry_in_mode(own, mode) or None)
            row = other or own
            self._add("creature", own, _creature(tables, own, row, self._stats(row)))
        for row in tables.rows("gameobject_template"):
            self._add("object", row, _object(row))
        # A spell may name a template that the server has dropped. It then summons nothing.
        for kind, entries in (
            ("creature", selection.spells.creatures), ("object", selection.spells.objects)
        ):  # fmt: skip
            for entry in sorted(entries):
                missing = {
                    "entry": entry,
                    "ai": SERVER_AI,
                    "team": "neutral",
                    "object": kind == "object",
                }
                self.data.setdefault(f"{kind}_{entry}", missing)

    def _add(self, kind: str, row: Row, template: Table) -> None:
        key = f"{kind}_{row.integer('entry')}"
        self.data[key] = template
        self.origins["templates", key] = self._origin(kind, row)

    def _origin(self, kind: str, row: Row) -> Origin:
        table = "creature_template" if kind == "creature" else "gameobject_template"
        return self._selection.taken[table][row.integer("entry"),].origin

    def _stats(self, row: Row) -> BaseStats:
        level, unit_class = level_of(row), row.integer("unit_class") or base_stats.WARRIOR
        table, expansion = "creature_classlevelstats", row.integer("exp")
        if found := self._tables.first(table, level=level, **{"class": unit_class}):
            return base_stats.from_row(found, expansion if expansion in (0, 1, 2) else 0)
        source = self._selection.tables
        if source.is_whole(table) and source.rows(table, level=1):
            return base_stats.NO_STATS
        if (origin := self._origin("creature", row)).file:
            words = (
                f"{table} has no level {level} of class {unit_class}, so the health, mana and"
                f" damage of {row.text('name')} are estimates"
            )
            self.findings.append(Finding("stand_in", "made_up_stats", words, origin))
        return base_stats.estimate(level, unit_class)


def _creature(tables: EmbeddedTables, own: Row, row: Row, stats: BaseStats) -> Table:
    entry, swing_ms = own.integer("entry"), row.integer("baseattacktime") or SWING_MS
    friendly = factions.is_friendly(tables, row.integer("faction"), "alliance")
    template = {
        "name": own.text("name") or f"Creature {entry}",
        "entry": entry,
        "ai": SERVER_AI,
        "npc": True,
        "team": "neutral" if friendly else "enemy",
        "level": level_of(row),
        "class": row.integer("unit_class"),
        "max_health": max(1, scaled(stats.health, row.real("healthmodifier", 1))),
        "max_mana": scaled(stats.mana, row.real("manamodifier", 1)),
        "armor": scaled(stats.armor, row.real("armormodifier", 1)),
        "attack_damage": _swing_damage(
            stats, swing_ms, row.real("damagemodifier", 1), row.real("basevariance", 1)
        ),
        "swing_ms": min(swing_ms, limits.RUN_MS),
        "speed_yards": _yards(RUN_YARDS * row.real("speed_run", 1)),
        "aggro_yards": _yards(row.real("detection_range", 20)),
    }
    resistances = tables.rows("creature_template_resistance", creatureid=entry)
    if resistance := {
        SCHOOLS[each.integer("school")]: max(0, each.integer("resistance"))
        for each in resistances
        if 0 < each.integer("school") < len(SCHOOLS)
    }:
        template["resistance"] = resistance
    return template | casters.template_keys(tables, row, int(stats.mana))


def _object(row: Row) -> Table:
    entry = row.integer("entry")
    name = row.text("name") or f"Object {entry}"
    return {
        "name": name, "entry": entry, "ai": SERVER_AI, "object": True, "team": "neutral",
        "speed_yards": 0,
    }  # fmt: skip


def level_of(row: Row) -> int:
    """Return a creature's level: the lowest that the server would draw."""
    return max(1, min(row.integer("minlevel", 1), row.integer("maxlevel", 1)))


def _swing_damage(
    stats: BaseStats, swing_ms: int, modifier: float = 1, variance: float = 1
) -> list[int]:
    """Return the least and most that a swing deals before armor."""
    from_power = stats.attack_power / _ATTACK_POWER_A_DAMAGE * variance
    rolls = (stats.damage, stats.damage * _HIGHEST_ROLL)
    amounts = ((roll + from_power) * modifier * swing_ms / 1000 for roll in rolls)
    return sorted(int(max(0, min(amount, MAX_AMOUNT))) for amount in amounts)


def _yards(distance: float) -> Decimal:
    return round(Decimal(max(0, min(distance, 10_000))), 2).normalize() + 0
