"""Cells that another layer changes, as `--set azerothcore.rows.TABLE.KEY.COLUMN=VALUE` does.

They change before anything is checked or derived, so they play as an edit of the SQL would.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from drypull_core.azerothcore.conversion.embedding import name_of
from drypull_core.azerothcore.tables.rows import Row, Tables, Value
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support.errors import unknown
from drypull_core.support.keys import KeyFault, KeyPath


class Edited:
    """Some tables, with some cells changed."""

    def __init__(
        self, tables: Tables, edits: Mapping[str, Mapping[str, Mapping[str, Any]]]
    ) -> None:
        self._tables = tables
        self._edits: dict[str, dict[str, dict[str, Value]]] = {}
        for table, rows in edits.items():
            path = ("azerothcore", "rows", table)
            if table not in STOCK:
                raise KeyFault(path, unknown("table", table, STOCK).cause)
            self._edits[table] = {
                key: {name: _checked((*path, key, name), value) for name, value in cells.items()}
                for key, cells in rows.items()
            }

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return the rows that had these values before the edits."""
        found = self._tables.rows(table, **equal)
        return [self._edited(table, row) for row in found] if table in self._edits else found

    def is_whole(self, table: str) -> bool:
        """Tell whether a row that this table lacks is known to be missing on the server too."""
        return self._tables.is_whole(table)

    def _edited(self, table: str, row: Row) -> Row:
        key = name_of(table, tuple(map(row.get, STOCK[table].primary_key)))
        if key not in self._edits[table]:
            return row
        cells = {column: row.get(column) for column in row.positions} | self._edits[table][key]
        return Row(list(cells.values()), {name: n for n, name in enumerate(cells)}, row.origin)


def _checked(path: KeyPath, value: Any) -> Value:
    shape, name = STOCK[path[2]], path[-1]
    if name not in shape.names:
        raise KeyFault(path, unknown("column", name, shape.names).cause)
    column = shape.columns[shape.positions[name]]
    if not column.is_number:
        if not isinstance(value, str):
            raise KeyFault(path, "expected text")
        return value
    is_whole = column.kind == "integer"
    if type(value) not in ((int,) if is_whole else (int, Decimal)) or value != value:
        raise KeyFault(path, "expected a whole number" if is_whole else "expected a number")
    if not column.least <= value <= column.most:
        raise KeyFault(path, f"{value} is out of this column's range")
    return int(value) if is_whole else float(value)
