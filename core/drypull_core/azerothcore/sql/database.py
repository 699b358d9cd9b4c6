"""The tables that statements change, which may lie over a database that is only read."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Protocol

from drypull_core.azerothcore.sql.table import Table, Wanted
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import STOCK, Shape


class Base(Protocol):
    """What a `Database` may lie over: a live server, a cached checkout, or another `Database`."""

    def shape(self, table: str) -> Shape | None:
        """Return a table's shape, or None when there is no such table."""

    def fetch(self, table: str, wanted: Wanted) -> Iterable[Row]:
        """Return the wanted rows, with their cells in the order of the shape's columns."""

    def is_whole(self, table: str) -> bool:
        """As in `Tables`."""


class Database:
    """A `Tables`. A stock table that nothing has defined is there from the start, with no rows."""

    def __init__(self, base: Base | None = None, whole: bool = False) -> None:
        self.base, self.whole = base, whole
        self.tables: dict[str, Table | None] = {}
        """Those that have been used so far. None marks one that is not there."""
        self.procedures: dict[str, str] = {}
        """What follows each stored procedure's name."""
        self.own_files: set[str] = set()
        """The files under test, as an `Origin` names them: not a base dump or a released update."""
        self.rows_read: list[tuple[str, Row]] = []
        """The rows, each with its table, that those files' UPDATEs and SELECTs have matched."""
        self.guessed: dict[str, Table] = {}
        """What UPDATEs would have made of rows that the input lacks, starting from the defaults."""

    def table(self, name: str) -> Table | None:
        if name not in self.tables:
            self.tables[name] = self._first_use(name)
        return self.tables[name]

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return the rows whose columns have these values, in primary key order."""
        return self.fetch(table, [equal])

    def own_rows(self, table: str) -> Sequence[Row]:
        """Return the rows that the files under test wrote or changed."""
        found = self.tables.get(table)
        rows = found.rows if found else {}
        return [rows[key] for key in sorted(rows) if rows[key].origin.file in self.own_files]

    def guessed_rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return the rows that UPDATEs named but did not find: defaults, and what was set."""
        return _wanted_rows(self.guessed.get(table), [equal])

    def is_whole(self, table: str) -> bool:
        """Tell whether a row that this table lacks is known to be missing on the server too."""
        found = self.table(table)
        return self.whole or (found is not None and found.whole)

    def shape(self, table: str) -> Shape | None:
        found = self.table(table)
        return found.shape if found else None

    def fetch(self, table: str, wanted: Wanted) -> Sequence[Row]:
        return _wanted_rows(self.table(table), wanted)

    def _first_use(self, name: str) -> Table | None:
        if self.base is not None and (shape := self.base.shape(name)) is not None:
            fetch = partial(self.base.fetch, name)
            return Table(name, shape.copy(), self.base.is_whole(name), fetch)
        return Table(name, STOCK[name].copy(), whole=False) if name in STOCK else None


def _wanted_rows(table: Table | None, wanted: Wanted) -> list[Row]:
    if table is None or table.is_empty:
        return []
    possible = [equal for equal in wanted if equal.keys() <= table.positions.keys()]
    return [table.rows[key] for key in table.find(possible)]
