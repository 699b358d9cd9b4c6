"""The way in: which spells exist, what they lead to, and the content that they become."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from drypull_core.azerothcore.spells.records import Record, Records
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row, Tables
from drypull_core.support.keys import Table

TABLES = (
    "spell_dbc", "spellcasttimes_dbc", "spellduration_dbc", "spellradius_dbc", "spellrange_dbc",
    "spelldifficulty_dbc", "summonproperties_dbc", "spell_linked_spell", "spell_target_position",
    "spell_threat", "spell_custom_attr", "spell_cooldown_overrides", "spell_jump_distance",
    "spell_script_names", "creature_immunities",
)  # fmt: skip
"""The tables of the world database that spells are read from."""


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


def spell_key(spell_id: int) -> str:
    """Return the key of a spell, and of its aura."""
    return f"spell_{spell_id}"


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
        converted = Converted()
        for spell_id in spell_ids:
            record = self.record(spell_id)
            converted.spells.add(spell_id)
            if record is None:
                converted.missing.add(spell_id)
            spell = {"id": spell_id, "name": record.name if record else ""}
            converted.data["spells"][spell_key(spell_id)] = spell
        return converted
