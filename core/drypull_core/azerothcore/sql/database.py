"""The private database. Of the user's SQL, only SELECTs ever reach it, and under a guard.

Every change is made here, by row id, from the rows that those SELECTs return.
"""

from __future__ import annotations

import math
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import Column, Shape
from drypull_core.packs.pack import Unsupported
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

MEMORY_BYTES = 256 * 2**20
ROW_BYTES = 256 * 2**10
QUERY_SECONDS = 10
ALL_QUERIES_SECONDS = 120

_PAGE_BYTES = 4096
_CELL_BYTES = 48
_AFFINITY = {"number": "NUMERIC", "text": "TEXT COLLATE NOCASE", "any": "COLLATE NOCASE"}
_FUNCTIONS = frozenset(
    "abs avg coalesce concat count floor ceil ifnull iif instr length like lower ltrim max min"  # noqa: SIM905
    " nullif power replace round rtrim substr substring sum trim upper bit_xor".split()
)


class Database:
    """Tables in memory. `clock` gives seconds, by which a runaway query is stopped."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.shapes: dict[str, Shape] = {}
        self._origins: list[Origin] = []
        """Each row's, by its row id."""
        self._clock, self._deadline, self._seconds_left = (
            clock,
            math.inf,
            float(ALL_QUERIES_SECONDS),
        )
        self._fetched_bytes = 0
        self._denied = ""
        self._db = db = sqlite3.connect(":memory:", isolation_level=None)
        db.execute("PRAGMA temp_store = MEMORY")
        db.execute(f"PRAGMA page_size = {_PAGE_BYTES}")
        db.execute(f"PRAGMA max_page_count = {MEMORY_BYTES // _PAGE_BYTES}")
        # This one covers sorting too. It holds for the whole process, where a build has it.
        db.execute(f"PRAGMA hard_heap_limit = {MEMORY_BYTES}")
        db.setlimit(sqlite3.SQLITE_LIMIT_ATTACHED, 0)
        db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, ROW_BYTES)
        db.create_function("concat", -1, _concat, deterministic=True)
        db.create_function("bit_xor", 2, _bit_xor, deterministic=True)
        db.set_authorizer(self._authorize)
        db.set_progress_handler(lambda: self._clock() > self._deadline, 1000)

    def close(self) -> None:
        self._db.close()

    def select(self, sql: str, values: Mapping[str, Value]) -> list[tuple[Value, ...]]:
        """Run a query made from the user's SQL."""
        start, found = self._clock(), []
        self._deadline, self._denied = start + min(QUERY_SECONDS, self._seconds_left), ""
        try:
            with self._explained():
                for row in self._db.execute(sql, values):
                    found.append(self._counted(row))
        finally:
            self._deadline = math.inf
            self._seconds_left -= self._clock() - start
        return found

    def define(self, name: str, shape: Shape, renamed: Mapping[str, str] | None = None) -> None:
        """Make a table, or remake it with its rows. `renamed` gives columns' old names."""
        old = self.shapes.get(name)
        parts = [_declared(column) for column in shape.columns]
        parts += [f"UNIQUE ({_listed(key)})" for key in shape.keys.values()]
        with self._explained():
            self._db.execute(f'CREATE TABLE " new" ({", ".join(parts)})')
            if old is not None:
                self._copy(name, old, shape, renamed or {})
                self.drop(name)
            self._db.execute(f'ALTER TABLE " new" RENAME TO {_quoted(name)}')
        self.shapes[name] = shape

    def drop(self, name: str) -> None:
        if self.shapes.pop(name, None):
            self._db.execute(f"DROP TABLE {_quoted(name)}")

    def inserter(self, name: str, verb: str) -> Callable[[Sequence[Value], Origin], None]:
        """Return a function that adds a whole row. `verb` is SQLite's, such as `REPLACE`."""
        names = self.shapes[name].names
        sql = f"{verb} INTO {_quoted(name)} (_rowid_, {_listed(names)})"
        sql += f" VALUES (?{', ?' * len(names)})"

        def insert(cells: Sequence[Value], origin: Origin) -> None:
            with self._explained():
                self._db.execute(sql, (len(self._origins), *cells))
            self._origins.append(origin)

        return insert

    def holder(self, name: str, cells: Sequence[Value]) -> int | None:
        """Return the id of the row that already has one of this row's unique keys."""
        shape = self.shapes[name]
        for key in shape.keys.values():
            test = " AND ".join(f"{_quoted(column)} = ?" for column in key)
            values = [cells[shape.positions[column]] for column in key]
            sql = f"SELECT _rowid_ FROM {_quoted(name)} WHERE {test}"
            with self._explained():
                if found := self._db.execute(sql, values).fetchone():
                    return int(found[0])
        return None

    def update(self, name: str, row_id: int, cells: Mapping[str, Value], verb: str) -> None:
        changes = ", ".join(f"{_quoted(column)} = ?" for column in cells)
        sql = f"{verb} {_quoted(name)} SET {changes} WHERE _rowid_ = ?"
        with self._explained():
            self._db.execute(sql, (*cells.values(), row_id))

    def delete(self, name: str, row_ids: Iterable[Value]) -> None:
        sql = f"DELETE FROM {_quoted(name)} WHERE _rowid_ = ?"
        self._db.executemany(sql, ((each,) for each in row_ids))

    def rows(self, name: str, *order: str) -> Iterator[Row]:
        """Yield a table's rows, by those of these columns that it has, and then as inserted."""
        if (shape := self.shapes.get(name)) is None:
            return
        positions = {column: number for number, column in enumerate(shape.names)}
        by = "".join(f"{_quoted(column)}, " for column in order if column in positions)
        with self._explained():
            for row in self._db.execute(
                f"SELECT *, _rowid_ FROM {_quoted(name)} ORDER BY {by} _rowid_"
            ):
                yield Row(row, positions, self._origins[row[-1]])

    def _copy(self, name: str, old: Shape, new: Shape, renamed: Mapping[str, str]) -> None:
        sources, defaults, had = [], [], set(old.names)
        for column in new.columns:
            if (source := renamed.get(column.name, column.name)) in had:
                sources.append(_quoted(source))
            elif column.counts_up:
                sources.append("row_number() OVER (ORDER BY _rowid_)")
            else:
                sources.append("?")
                defaults.append(column.default)
        self._db.execute(
            f'INSERT INTO " new" (_rowid_, {_listed(new.names)})'
            f" SELECT _rowid_, {', '.join(sources)} FROM {_quoted(name)}",
            defaults,
        )
        for column in (each for each in new.columns if each.counts_up):
            sql = f'SELECT ifnull(max(CAST({_quoted(column.name)} AS INT)), 0) FROM " new"'
            new.next_id = max(new.next_id, self._db.execute(sql).fetchone()[0] + 1)

    def _counted(self, row: tuple[Any, ...]) -> tuple[Value, ...]:
        if any(isinstance(cell, bytes) for cell in row):
            raise Unsupported("binary values are not modelled")
        texts = sum(len(cell) for cell in row if isinstance(cell, str))
        self._fetched_bytes += texts + _CELL_BYTES * (len(row) + 1)
        if self._fetched_bytes > MEMORY_BYTES:
            raise MemoryError
        return row

    def _authorize(self, action: int, first: str | None, second: str | None, *_: object) -> int:
        if self._deadline == math.inf:
            allowed = action not in (sqlite3.SQLITE_ATTACH, sqlite3.SQLITE_PRAGMA)
        elif action == sqlite3.SQLITE_FUNCTION:
            allowed = (second or "").lower() in _FUNCTIONS
            self._denied = "" if allowed else f"the function {second}"
        else:
            reads_ours = action == sqlite3.SQLITE_READ and first in self.shapes
            allowed = reads_ours or action == sqlite3.SQLITE_SELECT
            self._denied = "" if allowed else "anything but reading the imported tables"
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

    @contextmanager
    def _explained(self) -> Iterator[None]:
        """Turn SQLite's errors into the user's terms."""
        too_much = f"the import is over the limit of {MEMORY_BYTES // 2**20} MiB of data"
        try:
            yield
        except MemoryError:
            raise BadInput(too_much) from None
        except (OverflowError, ValueError) as error:
            raise BadInput(f"a value cannot be stored: {error}") from None
        except sqlite3.IntegrityError as error:
            raise BadInput(_broken_constraint(str(error))) from None
        except sqlite3.Error as error:
            over = {
                "SQLITE_FULL": too_much,
                "SQLITE_TOOBIG": f"a row or value is over the limit of {ROW_BYTES // 2**10} KiB",
                "SQLITE_INTERRUPT": f"this statement is over the limit of {QUERY_SECONDS} s for"
                f" one query, or {ALL_QUERIES_SECONDS} s for all",
            }
            if cause := over.get(getattr(error, "sqlite_errorname", "")):
                raise BadInput(cause) from None
            if self._deadline == math.inf:
                raise BadInput(f"this cannot be stored: {error}".removesuffix(" on  new")) from None
            if "authoriz" in str(error) or "prohibited" in str(error):
                raise Unsupported(f"an import may not use {self._denied or 'this'}") from None
            raise Unsupported(f"it cannot be run here: {error}") from None


def _broken_constraint(message: str) -> str:
    kind, _, what = message.partition(" constraint failed: ")
    columns = ", ".join(each.rpartition(".")[2] for each in what.split(", "))
    if kind == "UNIQUE":
        return f"an earlier row has the same {columns}; DELETE it first, or use REPLACE"
    return f"{columns} cannot be NULL" if kind == "NOT NULL" else f"{what} must be a number"


def _declared(column: Column) -> str:
    name = _quoted(column.name)
    words = f"{name} {_AFFINITY['number' if column.is_number else 'text' if column.kind != 'any' else 'any']}{'' if column.nullable else ' NOT NULL'}"
    is_number = f" CONSTRAINT {name} CHECK (typeof({name}) != 'text')"
    return words + is_number * column.is_number


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_quoted, names))


def _concat(*parts: Value) -> Value:
    return None if None in parts else "".join(map(str, parts))


def _bit_xor(left: Value, right: Value) -> Value:
    return None if left is None or right is None else int(left) ^ int(right)
