"""The stage's player character. Only the level is fitted, so a tougher boss takes longer."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from drypull_core.azerothcore.conversion import factions, templates
from drypull_core.azerothcore.quests.characters import HORDE_RACES, RACES
from drypull_core.azerothcore.quests.definition import Quest
from drypull_core.azerothcore.tables import base_stats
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
_CLASSES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 11)


def quests_for(tables: EmbeddedTables, leads: Sequence[Row], picked: Sequence[int]) -> list[Quest]:
    """Return the quests that the hero should be able to take. `leads` are `creature_template`s."""
    given = (tables.rows("creature_queststarter", id=row.integer("entry")) for row in leads)
    ids = picked or [row.integer("quest") for rows in given for row in rows]
    return [quest for each in ids if (quest := Quest.read(tables, each))]


def side_for(tables: EmbeddedTables, leads: Sequence[Row], quests: Sequence[Quest]) -> str:
    """Return `horde` where only they can talk to the first pick, or take its quests."""
    if leads and leads[0].integer("npcflag"):
        faction = leads[0].integer("faction")
        friends = [s for s in ("alliance", "horde") if factions.is_friendly(tables, faction, s)]
        if len(friends) == 1:
            return friends[0]
    masks = [quest.row.integer("allowableraces") for quest in quests]
    return "horde" if _best_of(RACES, masks) in HORDE_RACES else "alliance"


def content(
    leads: Sequence[Row],
    quests: Sequence[Quest],
    side: str,
    own_spells: Sequence[str],
) -> Table:
    """Return the template `hero` and its spells."""
    levels = [templates.level_of(row) for row in leads]
    levels += [quest.row.integer("minlevel") for quest in quests]
    highest = [quest.addon.integer("maxlevel") or MAX_LEVEL for quest in quests]
    level = min(max(levels, default=MAX_LEVEL), max(highest, default=MAX_LEVEL), MAX_LEVEL) or 1
    races = [race for race in RACES if (race in HORDE_RACES) == (side == "horde")]
    race = _best_of(races, [quest.row.integer("allowableraces") for quest in quests])
    unit_class = _best_of(_CLASSES, [quest.addon.integer("allowableclasses") for quest in quests])
    stats = base_stats.estimate(level)
    health = int(stats.health) * _TIMES_A_CREATURES_HEALTH
    blow = max(int(stats.health) // _SWINGS_A_KILL, 4)
    spells = _spells(blow, health)
    template = {
        "name": "Hero", "glyph": "He", "team": "party", "ai": "damage", "level": level,
        "class": unit_class, "faction": side, "race": RACES[race], "copper": _COPPER,
        "max_health": health, "max_mana": _MANA, "armor": int(stats.armor),
        "attack_damage": [blow * 4 // 5, blow * 6 // 5],
        "spells": [*own_spells, *spells][:_BAR_SLOTS],
    }  # fmt: skip
    return {"templates": {KEY: template}, "spells": spells}


def _spells(blow: int, health: int) -> Table:
    return {
        "hero_strike": {
            "name": "Strike", "range_yards": 5, "cooldown_ms": 4000, "damage": blow * 2
        },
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


def _best_of(numbers: Iterable[int], masks: Sequence[int]) -> int:
    """Return the first race or class that the most masks allow."""
    return max(numbers, key=lambda number: sum(mask >> (number - 1) & 1 for mask in masks))
