"""The rows of SQL that differ between two runs, by table, row and column."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.tables.embedded import EmbeddedTables, tables_in
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.schema import Content
from drypull_core.support.errors import short_path
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath

_MAX_VALUE_CHARACTERS = 40
_MAX_COLUMNS = 4


class RowChange(NamedTuple):
    """A row that is new, gone or different."""

    path: KeyPath
    words: str
    rank: int
    """Lower for a change that is likelier to explain why two runs differ."""


def row_changes(
    old: Content, new: Content, entries: Collection[int], origins: Mapping[KeyPath, Origin]
) -> list[RowChange]:
    """Return the changed rows, those of these entries first. `origins` are the new rows'."""
    was, now = tables_in(old), tables_in(new)
    found = []
    for table in was.spec.rows | now.spec.rows:
        for key in {**was.keyed(table), **now.keyed(table)}:
            row = now.keyed(table).get(key) or was.keyed(table)[key]
            if parts := list(_differences(was, now, table, key)):
                path = ("azerothcore", "rows", table, key)
                file, line = origins.get(path, Origin())
                place = f"{Origin(short_path(file), line)}: " if file else ""
                words = f"{place}{table} {_name(table, key, row)}: {', '.join(parts)}"
                only_prose = all(part.lower().startswith("comment") for part in parts)
                elsewhere = key.partition("_")[0] not in map(str, entries)
                found.append(RowChange(path, words, 2 if only_prose else int(elsewhere)))
    return sorted(found, key=lambda change: change.rank)


def _differences(was: EmbeddedTables, now: EmbeddedTables, table: str, key: str) -> Iterator[str]:
    old, new = was.as_written(table, key), now.as_written(table, key)
    if old is None or new is None:
        yield "is new" if old is None else "is gone"
    else:
        # A column that only one run has is one that was NULL throughout in the other.
        columns = [each for each in old | new if (old.get(each) or 0) != (new.get(each) or 0)]
        for column in columns[:_MAX_COLUMNS]:
            values = f"{_shown(old.get(column))} -> {_shown(new.get(column))}"
            yield f"{_spelling(table, column)} {values}"
        if columns[_MAX_COLUMNS:]:
            yield f"and {len(columns) - _MAX_COLUMNS} more columns"
    before, after = (each.spec.dropped.get(table, {}).get(key) for each in (was, now))
    if after and not before:
        yield f"the server drops it: {after['message']}"
    elif before and not after and new is not None:
        yield "the server no longer drops it"


def _name(table: str, key: str, row: Row) -> str:
    if table == "smart_scripts":
        script_row = ScriptRow.of(row)
        return f"{script_row.script} row {script_row.id}"
    return f"({key.replace('_', ', ')})" if "_" in key else key


def _spelling(table: str, column: str) -> str:
    columns = STOCK[table].columns if table in STOCK else ()
    return next((each.spelling or column for each in columns if each.name == column), column)


def _shown(value: Value) -> str:
    if isinstance(value, str):
        cut = "..." if len(value) > _MAX_VALUE_CHARACTERS else ""
        return f"'{value[:_MAX_VALUE_CHARACTERS]}{cut}'"
    return "NULL" if value is None else str(value)
