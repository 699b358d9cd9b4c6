"""Finding tests that name a SmartAI row or a gossip option which the scenario's SQL lacks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from drypull_core.feed.events.scripts import RowFired, RowTimer
from drypull_core.feed.events.talk import OptionChosen
from drypull_core.feed.events.world import Why
from drypull_core.schema import Content
from drypull_core.script.matching import FieldTest, literal
from drypull_core.script.steps import Pattern

if TYPE_CHECKING:
    from drypull_core.azerothcore.tables.rows import Row

_MADE_WHILE_RUNNING = ("timed", "template")
"""The scripts whose rows the server makes, with any ids."""

_Names = Mapping[str, object]
"""What an event would call one row, by field."""


class KnownRows:
    """The rows that a run's events can name."""

    def __init__(self, content: Content) -> None:
        self._content = content

    def absence(self, pattern: Pattern) -> str | None:
        """Say why no row can be the one that a pattern asks for, if none can."""
        if pattern.type in (RowFired.type, RowTimer.type):
            made = [{"script": name} for name in _MADE_WHILE_RUNNING]
            names_script = any(test.field == "script" for test in pattern.tests)
            rows = [*self._script_rows, *made] if names_script else self._script_rows
            return _absence("SmartAI row", rows, pattern, ("script", "row"))
        if pattern.type == OptionChosen.type:
            return _absence("gossip option", self._options, pattern, ("menu", "option"))
        if pattern.type == Why.type and _names_a_written_row(pattern):
            return _absence("SmartAI row", self._script_rows, pattern, ("subject",))
        return None

    @cached_property
    def _script_rows(self) -> list[_Names]:
        from drypull_core.azerothcore.declarations.script_row import ScriptRow

        return [
            {"script": row.script, "row": row.id, "subject": f"{row.script}:{row.id}"}
            for row in map(ScriptRow.of, self._table("smart_scripts"))
        ]

    @cached_property
    def _options(self) -> list[_Names]:
        return [
            {"menu": row.integer("menuid"), "option": row.integer("optionid")}
            for row in self._table("gossip_menu_option")
        ]

    def _table(self, name: str) -> list[Row]:
        from drypull_core.azerothcore.tables.embedded import tables_in

        return list(tables_in(self._content).keyed(name).values())


def _names_a_written_row(pattern: Pattern) -> bool:
    """Tell whether a `why` is to be of a row in the SQL, not a plugin's or one that is made."""
    wanted = {test.field: test.value for test in pattern.tests if test.operator == "="}
    script = str(wanted.get("subject", "")).partition(":")[0]
    return wanted.get("about") == "row" and script.startswith(("creature_", "object_", "list_"))


def _absence(
    kind: str, rows: Sequence[_Names], pattern: Pattern, fields: Sequence[str]
) -> str | None:
    tests = [test for test in pattern.tests if test.field in fields]
    if not tests or any(_passes(row, tests) for row in rows):
        return None
    written = " ".join(f"{test.field}{test.operator}{literal(test.value)}" for test in tests)
    return f"no {kind} in this scenario has {written}"


def _passes(row: _Names, tests: Sequence[FieldTest]) -> bool:
    return all(test.holds(row[test.field]) for test in tests if test.field in row)
