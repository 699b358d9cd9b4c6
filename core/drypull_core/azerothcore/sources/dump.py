"""Rows as a small SQL file, which both drypull and MySQL read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from drypull_core.azerothcore.sql import storing, values
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import STOCK, Column

_ESCAPES = str.maketrans(
    {"\\": "\\\\", "'": "''", "\n": "\\n", "\r": "\\r", "\0": "\\0", "\x1a": "\\Z"}
)


def statements(tables: Mapping[str, Sequence[Row]]) -> str:
    """Return SQL for stock tables' rows, one a line. It can be applied any number of times."""
    return "".join(f"\n{_table(name, tables[name])}" for name in sorted(tables) if tables[name])


def _table(name: str, rows: Sequence[Row]) -> str:
    shape = STOCK[name]
    # A column that holds its default in every row is left out, to keep the file small.
    columns = [
        column
        for column in (*shape.columns, *shape.former.values())
        if column.name in shape.primary_key
        or column.required
        or any(_cell(row, column) != column.default for row in rows)
    ]
    keyed = [[_cell(row, column) for column in columns] for row in rows]
    if shape.primary_key:
        places = [[column.name for column in columns].index(each) for each in shape.primary_key]
        keyed.sort(key=lambda cells: [values.sort_key(cells[at]) for at in places])
    lines = ",\n".join(f"({', '.join(map(_literal, cells))})" for cells in keyed)
    names = ", ".join(f"`{column.spelling}`" for column in columns)
    if shape.primary_key:
        return f"REPLACE INTO `{name}` ({names}) VALUES\n{lines};\n"
    return f"{''.join(_deletes(name, rows))}INSERT INTO `{name}` ({names}) VALUES\n{lines};\n"


def _deletes(name: str, rows: Sequence[Row]) -> Iterator[str]:
    """A table with no key has its owner in its first two columns."""
    columns = STOCK[name].columns[:2]
    for owner in dict.fromkeys(tuple(_cell(row, column) for column in columns) for row in rows):
        pairs = zip(columns, owner, strict=True)
        test = " AND ".join(f"`{column.spelling}` = {_literal(value)}" for column, value in pairs)
        yield f"DELETE FROM `{name}` WHERE {test};\n"


def _cell(row: Row, column: Column) -> Value:
    if column.name not in row.positions:
        return column.default
    value = row.get(column.name)
    # A client's file has bare 32-bit fields, and each column says whether it reads them signed.
    if column.kind == "integer" and isinstance(value, int) and value < 0 == column.least:
        value += 2**32
    if isinstance(value, float) and value != value:
        value = 0
    return storing.stored(column, value, strict=False)


def _literal(value: Value) -> str:
    if value is None:
        return "NULL"
    return f"'{value.translate(_ESCAPES)}'" if isinstance(value, str) else values.as_text(value)
