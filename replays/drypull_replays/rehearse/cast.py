"""One creature or object on its stage, with the rows that it runs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property

from drypull_core.azerothcore.conversion.layer import Conversion
from drypull_core.azerothcore.conversion.references import Thing, script_name, script_references
from drypull_core.azerothcore.conversion.selection import SPAWN_TABLES
from drypull_core.azerothcore.declarations import sentences
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.tables.embedded import tables_in
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.engine.scenario import Scenario
from drypull_core.support.errors import BadInput

RowName = tuple[str, int]
"""A script and a row's id, as `row_fired` gives them."""

Loaded = tuple[Scenario, Conversion]


def name_of(row: ScriptRow) -> RowName:
    """Return what `row_fired` calls a row."""
    return row.script, row.id


class Cast:
    """Who is rehearsed. `load` gives the scenario at a difficulty."""

    def __init__(self, lead: Thing, loaded: Loaded, load: Callable[[int], Loaded]) -> None:
        self.lead = lead
        self.scenario, conversion = loaded
        self.selection = conversion.selection
        self.tables = tables_in(self.scenario.content)
        self.mode = self.tables.spec.difficulty
        self._load, self._scenarios = load, {self.mode: self.scenario}
        self.entry = lead
        if lead.kind in SPAWN_TABLES:
            table, column, kind = SPAWN_TABLES[lead.kind]
            spawn = self.selection.row(table, lead.id)
            self.entry = Thing(kind, spawn.integer(column) if spawn else 0)
        self.template_key = script_name(self.entry)
        self.is_object = self.entry.kind == "object"

    def scenario_at(self, mode: int) -> Scenario:
        """Return the scenario at a difficulty."""
        if mode not in self._scenarios:
            self._scenarios[mode] = self._load(mode)[0]
        return self._scenarios[mode]

    def plays_at(self, mode: int) -> bool:
        """Tell whether the scenario loads at a difficulty. It may name a spawn that is absent."""
        try:
            self.scenario_at(mode)
        except BadInput:
            return False
        return True

    @property
    def name(self) -> str:
        template = self.scenario.content.templates.get(self.template_key)
        return template.name if template else script_name(self.lead)

    @property
    def template(self) -> Row | None:
        """Its row of `creature_template` or `gameobject_template`."""
        table = "gameobject_template" if self.is_object else "creature_template"
        return self.tables.first(table, entry=self.entry.id)

    @cached_property
    def script(self) -> list[ScriptRow]:
        """Its rows that wait for an event. A spawn with none of its own runs its entry's."""
        scripts = self.selection.scripts
        return scripts.get(self.lead) or scripts.get(self.entry, [])

    @cached_property
    def lists(self) -> dict[int, list[ScriptRow]]:
        """The action lists that its script leads to."""
        found: dict[int, list[ScriptRow]] = {}
        waiting = list(self.script)
        while waiting:
            for list_id in self.lists_run_by(waiting.pop(0)):
                if list_id not in found:
                    found[list_id] = self.selection.scripts.get(Thing("list", list_id), [])
                    waiting += found[list_id]
        return found

    @cached_property
    def rows(self) -> dict[RowName, ScriptRow]:
        """Every row of its script and its lists."""
        every = [*self.script, *(row for rows in self.lists.values() for row in rows)]
        return {name_of(row): row for row in every}

    @property
    def written_rows(self) -> list[ScriptRow]:
        """Those of `rows` that are in the SQL, and are not stand-ins."""
        return [row for row in self.rows.values() if row.origin.file]

    def sentence(self, row: ScriptRow) -> str:
        """Return a row in words."""
        return sentences.sentence(row, self.names)

    def action_words(self, row: ScriptRow) -> str:
        """Return what a row does, in words."""
        return sentences.action_words(row, self.names)

    def names(self, kind: str, number: int) -> str | None:
        """Return the name for an id, in a row's sentence."""
        spell = self.scenario.content.spells.get(f"spell_{number}") if kind == "spell" else None
        if spell is not None:
            return spell.name if str(number) in spell.name else f"{spell.name} ({number})"
        return sentences.name_in(self.tables, kind, number)

    @staticmethod
    def lists_run_by(row: ScriptRow) -> Iterator[int]:
        """Yield the ids of the action lists that a row may start."""
        return (each.thing.id for each in script_references(row) if each.thing.kind == "list")
