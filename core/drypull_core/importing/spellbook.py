"""The spells that an import can draw on: `spell_dbc` first, then a client's Spell.dbc."""

from __future__ import annotations

from typing import NamedTuple

from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.tables.shapes import SPELL_COLUMNS
from drypull_core.importing import spells
from drypull_core.importing.client import Client
from drypull_core.importing.ordered import OrderedTables
from drypull_core.importing.pack import Pack, absent, given
from drypull_core.support.files import Origin

STAND_IN_DAMAGE = 100


class _SqlSpell(NamedTuple):
    row: Row
    id: int

    @property
    def origin(self) -> Origin:
        return self.row.origin

    @property
    def name(self) -> str:
        slots = (column for column in self.row.positions if column.startswith("name_lang_"))
        names = (self.row.text(slot) for slot in slots if slot != "name_lang_mask")
        return next(filter(None, names), "")

    def integer(self, figure: str, effect: int = 0) -> int:
        return self.row.integer(SPELL_COLUMNS.get(figure, "").format(effect + 1))

    def real(self, figure: str, effect: int = 0) -> float:
        return self.row.real(SPELL_COLUMNS[figure].format(effect + 1))


class Spellbook:
    """Adds each spell to the pack when it is first wanted."""

    def __init__(self, database: OrderedTables, pack: Pack, client: Client) -> None:
        self.pack, self.client = pack, client
        self.rows = {row.unsigned("id"): row for row in database.rows("spell_dbc", "id")}

    def add(self, spell_id: int) -> None:
        """Add a spell that the user asked for."""
        if not self._found(spell_id):
            in_client = self.client.spells.starts if self.client.spells else ()
            raise absent("spell", spell_id, [*self.rows, *in_client])

    def spell(self, spell_id: int, name: str, target: str, origin: Origin) -> str:
        """Return the key of a spell that a row casts. `name` and `target` shape a stand-in."""
        key = spells.key_for(spell_id)
        if self._found(spell_id):
            return key
        spell, does = given(name=name) | {"id": spell_id, "target": target}, "only shows an aura"
        if target == "enemy":
            spell["damage"], does = STAND_IN_DAMAGE, f"deals {STAND_IN_DAMAGE} damage"
        else:
            spell["aura"] = key
            self.pack.table("auras").setdefault(key, given(name=name))
        reason = f"the input lacks this spell, so it is instant and {does}"
        return self.pack.stand_in("spells", key, spell, reason, origin)

    def aura(self, spell_id: int, origin: Origin) -> str:
        """Return the key of an aura that a row asks about."""
        reason = "the input gives no such aura, so it does nothing"
        self._found(spell_id)
        return self.pack.stand_in("auras", spells.key_for(spell_id), {}, reason, origin)

    def _found(self, spell_id: int) -> bool:
        if self.pack.has("spells", spells.key_for(spell_id)):
            return True
        row = self.rows.get(spell_id)
        record = _SqlSpell(row, spell_id) if row else self.client.spell(spell_id)
        if record is not None:
            spells.add(self.pack, record, self.client)
        return record is not None
