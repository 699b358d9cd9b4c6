"""The way in: which spells exist, what they lead to, and the content that they become."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from drypull_core.azerothcore.spells import spell_keys
from drypull_core.azerothcore.spells.reading import Reading
from drypull_core.azerothcore.spells.reading import spell_key as spell_key
from drypull_core.azerothcore.spells.records import Record, Records
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row, Tables
from drypull_core.support.keys import Table

TABLES = (
    "spell_dbc", "spellcasttimes_dbc", "spellduration_dbc", "spellradius_dbc", "spellrange_dbc",
    "spelldifficulty_dbc", "summonproperties_dbc", "spell_linked_spell", "spell_target_position",
    "spell_threat", "spell_custom_attr", "spell_cooldown_overrides", "spell_jump_distance",
    "spell_script_names", "spell_proc", "creature_immunities", "creature_classlevelstats",
)  # fmt: skip
"""The tables of the world database that spells are read from."""
STAND_IN_AURA_MS = 10_000


@dataclass
class Converted:
    """Some spells, with all those that they trigger or are linked to."""

    data: Table = field(default_factory=lambda: {"spells": {}, "auras": {}})
    """A layer of content. Each spell that it names is in it, if only as a stand-in."""
    findings: list[Finding] = field(default_factory=list)
    spells: set[int] = field(default_factory=set)
    missing: set[int] = field(default_factory=set)
    """Those of `spells` that have no record."""
    creatures: set[int] = field(default_factory=set)
    """The entries that they summon. The content needs a template `creature_N` for each."""
    objects: set[int] = field(default_factory=set)
    """The entries that they summon. The content needs a template `object_N` for each."""
    quests: set[int] = field(default_factory=set)
    client_rows: dict[tuple[str, int], Row] = field(default_factory=dict)
    """Each record that came from the client, by table and id, as SQL would hold it."""


class Spellbook:
    """The spells of a world database, over those of a client."""

    def __init__(
        self, tables: Tables, client_folder: Path | None = None, difficulty: int = 0
    ) -> None:
        self.tables = tables
        self.records = Records(tables, client_folder)
        self.difficulty = difficulty
        """The map's mode, from 0 to 3, which chooses among a spell's versions."""

    @property
    def has_client(self) -> bool:
        """Whether a Spell.dbc was given, so that a spell that is not found does not exist."""
        return self.records.client_has("spell_dbc")

    def record(self, spell_id: int) -> Record | None:
        """Return a spell's record, if there is one."""
        return self.records.get("spell_dbc", spell_id)

    def exists(self, spell_id: int) -> bool:
        """Tell whether the input has this spell."""
        return self.record(spell_id) is not None

    def convert(self, spell_ids: Iterable[int]) -> Converted:
        """Return these spells as content."""
        converted, named_as_auras = Converted(), set()
        waiting = deque(spell_ids)
        while waiting:
            spell_id = waiting.popleft()
            if spell_id in converted.spells:
                continue
            converted.spells.add(spell_id)
            record = self.record(spell_id)
            if record is None:
                _stand_in(converted, spell_id)
                continue
            spell = self._add(converted, record)
            waiting += spell.leads.spells
            named_as_auras |= spell.leads.auras
        for key in map(spell_key, sorted(named_as_auras)):
            name = converted.data["spells"][key].get("name")
            converted.data["auras"].setdefault(key, {"name": name} if name else {})
        converted.client_rows = self.records.read_from_client()
        return converted

    def _add(self, converted: Converted, record: Record) -> Reading:
        spell = Reading(self.records, record)
        keys, aura = spell_keys.convert(spell)
        if version := self._version(record):
            keys["cast_as"] = spell.spell(version)
        converted.data["spells"][spell.key] = keys
        if aura:
            converted.data["auras"][spell.key] = aura
        converted.findings += spell.findings
        converted.creatures |= spell.leads.creatures
        converted.objects |= spell.leads.objects
        converted.quests |= spell.leads.quests
        return spell

    def _version(self, record: Record) -> int | None:
        """Return the other spell that is cast in this one's place in a harder mode, if any."""
        if not self.difficulty:
            return None
        table, columns = "spelldifficulty_dbc", [f"difficultyspellid_{n}" for n in (1, 2, 3, 4)]
        rows = [row for each in columns for row in self.tables.rows(table, **{each: record.id})]
        ids = [*(row.integer("id") for row in rows), record.integer("spelldifficultyid")]
        for found in filter(None, (self.records.get(table, each) for each in ids)):
            versions = [found.integer(each) for each in columns]
            versions = [each if self.exists(each) else 0 for each in versions]
            if versions[0] and versions[1] and record.id in versions:
                # A heroic raid that has no version of its own takes the normal one of its size.
                version = versions[self.difficulty] or versions[self.difficulty - 2]
                return version if version != record.id else None
        return None


def _stand_in(converted: Converted, spell_id: int) -> None:
    """Add a spell that the input lacks: it is instant, goes on anyone, and only shows an aura."""
    key = spell_key(spell_id)
    converted.missing.add(spell_id)
    converted.data["auras"][key] = {"duration_ms": STAND_IN_AURA_MS}
    converted.data["spells"][key] = {
        "id": max(spell_id, 0), "target": "any", "range_yards": 40, "gcd": False, "aura": key,
    }  # fmt: skip
