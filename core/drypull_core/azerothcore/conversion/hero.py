"""The stage's player character. Only the level is fitted, so a tougher boss takes longer."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.azerothcore.conversion import base_stats, factions, templates
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.keys import Table

KEY = "hero"
MAX_LEVEL = 80

_TIMES_A_CREATURES_HEALTH = 10
_SWINGS_A_KILL = 10
_MANA = 100_000
_COPPER = 10_000_000
_BAR_SLOTS = 9
_ALLIANCE_RACES = 0b10001001101


def side_for(tables: EmbeddedTables, leads: Sequence[Row]) -> str:
    """Return `horde` where only they can talk to the first pick, or take its quests."""
    if leads and leads[0].integer("npcflag"):
        faction = leads[0].integer("faction")
        friends = [s for s in ("alliance", "horde") if factions.is_friendly(tables, faction, s)]
        if len(friends) == 1:
            return friends[0]
    races = [row.integer("allowableraces") for row in _quests_of(tables, leads)]
    return "horde" if races and all(r and not r & _ALLIANCE_RACES for r in races) else "alliance"


def content(
    tables: EmbeddedTables, leads: Sequence[Row], side: str, own_spells: Sequence[str]
) -> Table:
    """Return the template `hero` and its spells. `leads` are the picks' `creature_template`s."""
    levels = [templates.level_of(row) for row in leads]
    levels += [row.integer("minlevel") for row in _quests_of(tables, leads)]
    level = min(max(levels, default=MAX_LEVEL), MAX_LEVEL)
    stats = base_stats.estimate(level)
    health = int(stats.health) * _TIMES_A_CREATURES_HEALTH
    blow = max(int(stats.health) // _SWINGS_A_KILL, 4)
    spells = _spells(blow, health)
    template = {
        "name": "Hero", "glyph": "He", "team": "party", "ai": "damage", "level": level, "class": 1,
        "faction": side, "race": "human" if side == "alliance" else "orc", "copper": _COPPER,
        "max_health": health, "max_mana": _MANA, "armor": int(stats.armor),
        "attack_damage": [blow * 4 // 5, blow * 6 // 5],
        "spells": [*own_spells, *spells][:_BAR_SLOTS],
    }  # fmt: skip
    return {"templates": {KEY: template}, "spells": spells}


def _spells(blow: int, health: int) -> Table:
    return {
        "hero_strike": {"name": "Strike", "range_yards": 5, "cooldown_ms": 4000, "damage": blow * 2},
        "hero_bolt": {"name": "Bolt", "school": "arcane", "cast_ms": 1500, "damage": blow},
        "hero_kick": {
            "name": "Kick", "range_yards": 5, "cooldown_ms": 10_000, "gcd": False, "interrupt": True
        },
        "hero_heal": {
            "name": "Heal", "school": "holy", "target": "friend", "cast_ms": 1500,
            "heal": health // 4,
        },
        "hero_stun": {"name": "Stun", "range_yards": 10, "cooldown_ms": 30_000, "aura": "stun"},
    }  # fmt: skip


def _quests_of(tables: EmbeddedTables, leads: Sequence[Row]) -> list[Row]:
    given = (tables.rows("creature_queststarter", id=row.integer("entry")) for row in leads)
    quests = (tables.first("quest_template", id=r.integer("quest")) for rows in given for r in rows)
    return [row for row in quests if row is not None]
