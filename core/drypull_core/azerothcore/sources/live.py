"""A server's world database as a `Tables`. Only the rows that are asked for are read."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Protocol

from drypull_core.azerothcore.sql import applying
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.sql.table import MAX_ROWS, Wanted
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import STOCK, Shape
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

Cells = tuple[Value, ...]

_ESSENTIAL = ("creature_template", "smart_scripts")
_OPTIONAL = re.compile(r"mod_.*|updates.*")
_KEYS_PER_QUERY = 1000


class Connection(Protocol):
    """A way to ask a server. The core opens no socket, so it is handed one of these."""

    @property
    def label(self) -> str:
        """What to call the database in a message. It holds no password."""

    def select(self, sql: str, values: Sequence[Value] = ()) -> Sequence[Cells]:
        """Run a query whose `%s` stand for `values`. Raises `BadInput` in the user's terms."""


class LiveDatabase:
    """One reading of the database. It is also the `Base` that files may lie over."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._origin = connection, Origin(connection.label)
        self._names: set[str] | None = None
        self._shapes: dict[str, Shape | None] = {}
        self._asked: dict[str, list[dict[str, Value]]] = defaultdict(list)
        self._seen: dict[str, set[Cells]] = defaultdict(set)
        self._lacking: list[str] = []

    @property
    def findings(self) -> list[Finding]:
        """A warning about the tables that were needed so far, and are not there."""
        message = (
            "these tables are missing, or this user may not read them, so they are taken as"
            f" empty: {', '.join(sorted(self._lacking))}"
        )
        return [Finding("warning", "missing_table", message, self._origin)] if self._lacking else []

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return the rows whose columns have these values, in primary key order."""
        shape = self.shape(table)
        if shape is None or not equal.keys() <= shape.positions.keys():
            return []
        return self.fetch(table, [equal])

    def is_whole(self, table: str) -> bool:
        return self.shape(table) is not None

    def shape(self, table: str) -> Shape | None:
        if table not in self._shapes:
            self._shapes[table] = self._read_shape(table)
        return self._shapes[table]

    def fetch(self, table: str, wanted: Wanted) -> list[Row]:
        found = self._select(table, wanted)
        self._asked[table] += map(dict, wanted)
        self._seen[table].update(found)
        positions = self._known_shape(table).positions
        return [Row(cells, positions, self._origin) for cells in found]

    def changed_tables(self) -> list[str]:
        """Ask again for all that was asked, and return the tables whose answers differ."""
        changed = []
        names = self._read_names()
        if self._names is not None and names != self._names:
            changed, self._names = sorted(names ^ self._names), names
        for table, wanted in list(self._asked.items()):
            if table in names and (now := set(self._select(table, wanted))) != self._seen[table]:
                self._seen[table] = now
                changed.append(table)
        return changed

    def _read_names(self) -> set[str]:
        return {str(name) for (name,) in self._connection.select("SHOW TABLES")}

    def _read_shape(self, table: str) -> Shape | None:
        if self._names is None:
            self._names = self._read_names()
        if self._names.isdisjoint(_ESSENTIAL):
            cause = f"this is not a world database: it has no table {' or '.join(_ESSENTIAL)}"
            raise BadInput(cause, self._origin.file)
        if table not in self._names:
            if table in STOCK and not _OPTIONAL.fullmatch(table):
                self._lacking.append(table)
            return None
        ((_, definition, *_),) = self._connection.select(f"SHOW CREATE TABLE {_quoted(table)}")
        scratch = Database()
        scratch.tables[table] = None
        applying.apply(str(definition), Session(scratch, f"{self._origin}, {table}", is_own=False))
        if (shape := scratch.shape(table)) is None and table in STOCK:
            raise BadInput(f"{table} is a view, or has a form that is not read", self._origin.file)
        return shape

    def _known_shape(self, table: str) -> Shape:
        shape = self.shape(table)
        assert shape is not None
        return shape

    def _select(self, table: str, wanted: Wanted) -> list[Cells]:
        shape = self._known_shape(table)
        quoted = {column.name: _quoted(column.spelling) for column in shape.columns}
        head = f"SELECT {', '.join(quoted.values())} FROM {_quoted(table)}"
        order = ", ".join(quoted[name] for name in shape.primary_key or shape.names)
        found: Counter[Cells] = Counter()
        for test, values in _conditions(wanted, quoted):
            sql = f"{head} WHERE {test} ORDER BY {order} LIMIT {MAX_ROWS + 1}"
            # A table with no key may hold one row twice, and two queries may both find it.
            found |= Counter(self._connection.select(sql, values))
        return list(found.elements())


def _conditions(wanted: Wanted, quoted: dict[str, str]) -> Iterator[tuple[str, list[Value]]]:
    """Yield WHERE clauses, each with its values, that between them pick the wanted rows."""
    if not all(wanted):
        yield "TRUE", []
        return
    for start in range(0, len(wanted), _KEYS_PER_QUERY):
        batch = wanted[start : start + _KEYS_PER_QUERY]
        tests = (" AND ".join(f"{quoted[name]} <=> %s" for name in equal) for equal in batch)
        yield " OR ".join(tests), [value for equal in batch for value in equal.values()]


def _quoted(name: str) -> str:
    return "`" + name.replace("`", "``").replace("%", "%%") + "`"
