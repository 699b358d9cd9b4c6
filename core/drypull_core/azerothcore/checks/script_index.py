"""The scripts that the server has loaded, and who runs each action list."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from drypull_core.azerothcore.checks.inspection import Inspection
from drypull_core.azerothcore.checks.script_loading import OWNER_KINDS, CheckedScript, owner_entry
from drypull_core.azerothcore.declarations.actions import ACTIONS
from drypull_core.azerothcore.declarations.notation import Source
from drypull_core.azerothcore.declarations.references import part_references
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.support.graphs import Graph

LIST_ACTIONS = ("run_list", "run_random_list", "run_list_in_range")
SMART_AI_NAMES: dict[int, str] = {Source.CREATURE: "SmartAI", Source.OBJECT: "SmartGameObjectAI"}

_KEEPS_ENTRY_SCRIPT = 0x8000000
"""In `flags_extra`: a spawn's rows add to its entry's, and do not replace them."""


class Script(NamedTuple):
    """A script's key: `source_type` and `entryorguid`."""

    source: int
    owner: int


SOMEONE = Script(-1, 0)
"""A creature or an object that only play can name, such as an invoker."""


def script_of(row: ScriptRow) -> Script:
    return Script(row.source, row.owner)


def lists_called(row: ScriptRow) -> list[Script]:
    """Return the action lists that a row may start."""
    if row.action.name not in LIST_ACTIONS:
        return []
    return [Script(Source.LIST, each.id) for each in part_references(row.action)]


def addressee(row: ScriptRow) -> Script:
    """Return whose script a row's target names by entry or by guid, or else `SOMEONE`."""
    for reference in part_references(row.target):
        source = Source.CREATURE if reference.kind.startswith("creature") else Source.OBJECT
        if reference.kind in ("creature", "object"):
            return Script(source, reference.id)
        if reference.kind in ("creature_guid", "object_guid"):
            return Script(source, -reference.id)
    return SOMEONE


class Scripts:
    """The rows under check, by script."""

    def __init__(self, inspection: Inspection, rows: list[CheckedScript]) -> None:
        self.inspection = inspection
        self.written: dict[Script, list[CheckedScript]] = defaultdict(list)
        """With the rows that the server drops."""
        self.loaded: dict[Script, list[CheckedScript]] = defaultdict(list)
        for row in rows:
            self.written[script_of(row.typed)].append(row)
            if not row.is_dropped:
                self.loaded[script_of(row.typed)].append(row)
        self.written, self.loaded = dict(self.written), dict(self.loaded)
        self._by_actions: dict[tuple[str, ...], list[ScriptRow]] = {}
        self._ids_named: dict[tuple[str, tuple[str, ...]], set[int]] = {}
        self.has_spawn_scripts = any(script.owner < 0 for script in self.written)
        self.runs: Graph[Script] = Graph()
        """From a creature, an object or a list, to each list that it is made to run."""
        for row in rows:
            runner = (
                script_of(row.typed) if row.typed.target.name == "self" else addressee(row.typed)
            )
            for called in lists_called(row.typed):
                self.runs.add_edge(runner, called)

    def rows(self) -> Iterator[CheckedScript]:
        """Yield every loaded row."""
        for rows in self.loaded.values():
            yield from rows

    def anywhere(self, *actions: str) -> list[ScriptRow]:
        """Return the rows with these actions in the whole input, under check or not."""
        if actions not in self._by_actions:
            numbers = [number for number, each in ACTIONS.items() if each.name in actions]
            found = (self.inspection.tables.rows("smart_scripts", action_type=n) for n in numbers)
            self._by_actions[actions] = [ScriptRow.of(row) for rows in found for row in rows]
        return self._by_actions[actions]

    def ids_named(self, kind: str, *actions: str) -> set[int]:
        """Return the ids of one kind in these actions, in the whole input."""
        if (kind, actions) not in self._ids_named:
            named = (
                each for row in self.anywhere(*actions) for each in part_references(row.action)
            )
            self._ids_named[kind, actions] = {each.id for each in named if each.kind == kind}
        return self._ids_named[kind, actions]

    def runners(self, script: Script) -> set[Script]:
        """Return the creatures and objects on which a script's rows run."""
        if script.source != Source.LIST:
            return {script}
        callers = self.runs.ancestors(script)
        return {caller for caller in callers if caller.source != Source.LIST}

    def lists_run_by(self, script: Script) -> set[Script]:
        """Return the lists that are known to run on a creature or an object."""
        return self.runs.descendants(script)

    def is_complete(self, script: Script) -> bool:
        """Tell whether the input has all of a script: its template, or its rows from 0 on."""
        if script not in self.written:
            return False
        ids = {row.typed.id for row in self.written[script]}
        if self.inspection.tables.is_whole("smart_scripts") or ids == set(range(len(ids))):
            return True
        return 0 in ids and self.template(script) is not None

    def entry(self, script: Script) -> int | None:
        """Return the entry of a creature's or an object's script, if the input has it."""
        if script.source not in SMART_AI_NAMES:
            return None
        return owner_entry(self.inspection, script.source, script.owner)

    def template(self, script: Script) -> Row | None:
        """Return the template of a creature's or an object's script, if the input has it."""
        entry = self.entry(script)
        return self.inspection.row_of(OWNER_KINDS[script.source], entry) if entry else None

    def spawn_scripts(self, script: Script) -> list[Script]:
        """Return the keys under which single spawns of an entry could have scripts."""
        if script.source == Source.CREATURE:
            spawns = self.inspection.rows("creature", id1=script.owner)
        else:
            spawns = self.inspection.rows("gameobject", id=script.owner)
        return [Script(script.source, -spawn.integer("guid")) for spawn in spawns]

    def may_be_joined(self, script: Script) -> bool:
        """Tell whether a spawn's rows and its entry's may run as one script."""
        template = self.template(script)
        if template is None:
            return script.owner < 0
        return bool(template.integer("flags_extra") & _KEEPS_ENTRY_SCRIPT)
