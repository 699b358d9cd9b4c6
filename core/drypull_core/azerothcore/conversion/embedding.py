"""Writing rows under `azerothcore.` keys, as `tables.embedded` reads them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from decimal import Decimal

from drypull_core.azerothcore.conversion.selection import TABLES, Key, Selection, key_order
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.schema.azerothcore import AzerothCore
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath, Table

_NEVER_PLAYED = ("verifiedbuild",)


class Embedding:
    """The keys of `[azerothcore]` that hold some rows, and where each of those was written."""

    def __init__(self, selection: Selection, findings: Iterable[Finding]) -> None:
        self.data: Table = {"rows": {}, "columns": {}, "dropped": {}, "corrected": {}}
        self.origins: dict[KeyPath, Origin] = {}
        self._names: dict[tuple[str, Key], str] = {}
        for table, rows in sorted(selection.taken.items()):
            if rows:
                self._add(table, rows)
        self._apply(findings)
        self.data["whole_tables"] = [table for table in TABLES if selection.is_whole(table)]
        self.tables = EmbeddedTables(AzerothCore(**self.data))
        """The rows as a running world will read them."""

    def _apply(self, findings: Iterable[Finding]) -> None:
        """Mark the rows that the server drops or corrects."""
        for finding in findings:
            name = self._names.get((finding.table, finding.key))
            if name is None:
                continue
            if finding.drops:
                why = {"level": finding.level, "code": finding.code, "message": finding.message}
                self.data["dropped"].setdefault(finding.table, {}).setdefault(name, why)
            for column, value in finding.instead.items():
                cells = self.data["corrected"].setdefault(finding.table, {}).setdefault(name, {})
                cells[column] = _exact(value)

    def _add(self, table: str, rows: Mapping[Key, Row]) -> None:
        blanks: dict[str, Value] = {}
        for row in rows.values():
            for column, position in row.positions.items():
                value = row.cells[position]
                if isinstance(value, str):
                    blanks[column] = ""
                elif value is not None and column not in _NEVER_PLAYED:
                    blanks.setdefault(column, 0)
        self.data["columns"][table] = blanks
        written = self.data["rows"][table] = {}
        for key in sorted(rows, key=key_order):
            row, name = rows[key], name_of(table, key)
            if name in written:
                name = "_".join(map(str, key))
            cells = ((column, row.get(column), blank) for column, blank in blanks.items())
            written[name] = {
                column: _exact(value) for column, value, blank in cells if value != blank
            }
            self._names[table, key] = name
            if not STOCK[table].primary_key:
                # A finding knows such a row by all of its cells.
                self._names[table, tuple(map(row.get, STOCK[table].names))] = name
            if row.origin.file:
                self.origins["azerothcore", "rows", table, name] = row.origin


def name_of(table: str, key: Key) -> str:
    """Return a row's key in content. A script's row keeps its name when its `link` changes."""
    return "_".join(map(str, key[:3] if table == "smart_scripts" else key))


def _exact(value: Value) -> int | Decimal | str | None:
    """Content holds no floats, so that it reads back from a replay as it was."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < 2**53 else Decimal(repr(value))
    return value
