"""The rows inside a scenario, as the server holds them after start-up.

`conversion` writes them under `azerothcore.` keys, so a replay carries them. They have no origin.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.schema import Content
from drypull_core.schema.azerothcore import AzerothCore
from drypull_core.support.files import Origin

if TYPE_CHECKING:
    from drypull_core.engine.world import World

_NOWHERE = Origin()
_NO_SQL = AzerothCore()

_Index = dict[tuple[Value, ...], list[Row]]


class Dropped(NamedTuple):
    """A row that the server leaves out, with what `check` says of it."""

    row: Row
    level: str
    code: str
    message: str


class EmbeddedTables:
    """A `Tables` over content. Each table is decoded, and each look-up indexed, on first use."""

    def __init__(self, spec: AzerothCore = _NO_SQL) -> None:
        self.spec = spec
        self._decoded: dict[str, dict[str, Row]] = {}
        self._indexes: dict[tuple[str, ...], _Index] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return EmbeddedTables, (self.spec,)

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return the rows whose columns have these values, in primary key order."""
        index = self._indexes.get((table, *equal))
        if index is None:
            index = self._indexes[(table, *equal)] = {}
            left_out = self.spec.dropped.get(table, ())
            for key, row in self.keyed(table).items():
                if key not in left_out:
                    index.setdefault(tuple(map(row.get, equal)), []).append(row)
        return index.get(tuple(equal.values()), ())

    def first(self, table: str, **equal: Value) -> Row | None:
        """Return the first such row, if there is one."""
        found = self.rows(table, **equal)
        return found[0] if found else None

    def dropped(self, table: str, **equal: Value) -> list[Dropped]:
        """Return the rows with these values that the server leaves out."""
        found = []
        for key, why in self.spec.dropped.get(table, {}).items():
            row = self.keyed(table)[key]
            if all(row.get(column) == value for column, value in equal.items()):
                found.append(Dropped(row, why["level"], why["code"], why["message"]))
        return found

    def is_whole(self, table: str) -> bool:
        """Tell whether a row that this table lacks is known to be missing on the server too."""
        return self.spec.whole or table in self.spec.whole_tables

    def keyed(self, table: str) -> Mapping[str, Row]:
        """Return a table's rows, dropped ones too, by their keys under `azerothcore.rows`."""
        if table not in self._decoded:
            self._decoded[table] = self._decode(table)
        return self._decoded[table]

    def as_written(self, table: str, key: str) -> dict[str, Value] | None:
        """Return a row's cells before the server corrects any, or None if there is no such row."""
        written, blanks = self.spec.rows.get(table, {}).get(key), self.spec.columns.get(table, {})
        if written is None:
            return None
        return {
            column: _cell(written.get(column, blank), blank) for column, blank in blanks.items()
        }

    def _decode(self, table: str) -> dict[str, Row]:
        blanks = self.spec.columns.get(table, {})
        corrected = self.spec.corrected.get(table, {})
        positions = {column: number for number, column in enumerate(blanks)}
        rows = {}
        for key, written in self.spec.rows.get(table, {}).items():
            cells = list(blanks.values())
            for column, value in (written | corrected.get(key, {})).items():
                if column in positions:
                    cells[positions[column]] = _cell(value, blanks[column])
            rows[key] = Row(cells, positions, _NOWHERE)
        return rows


class _Held:
    """A world's tables. `gm config` may replace the content that they were made from."""

    tables = EmbeddedTables()


def tables_of(world: World) -> EmbeddedTables:
    """Return the rows that a running world plays. They are empty when no layer was SQL."""
    held = world.state[_Held]
    if held.tables.spec is not (world.content.azerothcore or _NO_SQL):
        held.tables = tables_in(world.content)
    return held.tables


def tables_in(content: Content) -> EmbeddedTables:
    """Return the rows that content holds."""
    return EmbeddedTables(content.azerothcore or _NO_SQL)


def _cell(value: Any, blank: Value) -> Value:
    """Content keeps a fraction as a decimal, which a replay's header gives back as text."""
    if isinstance(value, Decimal) or (isinstance(value, str) and blank == 0):
        return float(value)
    cell: Value = value
    return cell
