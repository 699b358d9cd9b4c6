"""A client's folder of `.dbc` files, as an import reads it."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from drypull_core.azerothcore.tables.dbc import VANILLA, WRATH, Dbc, Layout, layout_for
from drypull_core.importing.pack import Pack
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

_BESIDE = ("SpellCastTimes.dbc", "SpellDuration.dbc", "SpellRadius.dbc", "SpellRange.dbc")


class DbcSpell(NamedTuple):
    """A record of Spell.dbc, read by the names of its figures."""

    file: Dbc
    layout: Layout
    id: int

    @property
    def origin(self) -> Origin:
        return Origin(self.file.path.name)

    @property
    def name(self) -> str:
        """A client fills only its own language's slot."""
        first = self.layout.fields["name"]
        names = (self.file.text(self.id, first + slot) for slot in range(self.layout.locales))
        return next(filter(None, names), "")

    def integer(self, figure: str, effect: int = 0) -> int:
        if figure == "school_mask" and figure not in self.layout.fields:
            return 1 << min(abs(self.integer("school_index")), 31)
        field = self.layout.fields.get(figure)
        return 0 if field is None else self.file.integer(self.id, field + effect)

    def real(self, figure: str, effect: int = 0) -> float:
        return self.file.real(self.id, self.layout.fields[figure] + effect)


class Client:
    """A folder of `.dbc` files, any of which may be absent."""

    def __init__(self) -> None:
        self.spells: Dbc | None = None
        self.layout = WRATH
        self.tables: dict[str, Dbc] = {}

    @classmethod
    def read(cls, pack: Pack, folder: Path, sha256: Collection[str] = ()) -> Client:
        """Read Spell.dbc and the tables beside it. `sha256`, if given, must hold Spell.dbc's."""
        if not folder.exists():
            raise BadInput("no such folder", folder)
        # Archives are extracted in any case of letters.
        beside = sorted((folder if folder.is_dir() else folder.parent).iterdir())
        found = {each.name.lower(): each for each in beside}
        client = cls()
        if path := found.get("spell.dbc") if folder.is_dir() else folder:
            data = pack.read_source(path, path.name)
            pack.check_last_source(path, sha256)
            client._take_spells(pack, Dbc(data, path))
        for name in _BESIDE:
            if path := found.get(name.lower()):
                client.tables[name] = Dbc(pack.read_source(path, path.name), path, least_fields=4)
        return client

    def spell(self, spell_id: int) -> DbcSpell | None:
        """Return a spell's record, if there is one."""
        if self.spells is None or spell_id not in self.spells.starts:
            return None
        return DbcSpell(self.spells, self.layout, spell_id)

    def max_range_field(self) -> int:
        """A stock SpellRange.dbc shows its version by its own field count."""
        stock = {22: VANILLA, 40: WRATH}.get(self.tables["SpellRange.dbc"].field_count)
        return (stock or self.layout).max_range_field

    def _take_spells(self, pack: Pack, spells: Dbc) -> None:
        try:
            self.spells, self.layout = spells, layout_for(spells.field_count)
        except BadInput as error:
            raise error.at(spells.path) from None
        if spells.field_count not in (WRATH.field_count, VANILLA.field_count):
            reading = f"read as {self.layout.version} with {self.layout.locales} locale slots"
            pack.note("warning", f"{spells.field_count} fields", reading, Origin(spells.path.name))
