"""One table in memory: its rows by primary key, and indexes that are built when first needed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any

from drypull_core.azerothcore.sql import storing, values
from drypull_core.azerothcore.sql.errors import Code, Refused, refused
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import PRIMARY, Shape
from drypull_core.support import garbage
from drypull_core.support.errors import BadInput, short_path
from drypull_core.support.files import Origin

MAX_ROWS = 5_000_000

Key = Any
"""A row's primary key in a form that sorts, or its number in a table that has none."""
Wanted = Sequence[Mapping[str, Value]]
"""The rows that have all the values of any one of these. One empty mapping means every row."""
Fetch = Callable[[Wanted], Iterable[Row]]

EVERY_ROW: Wanted = ({},)


class Table:
    """With `fetch`, it lies over another table, and copies that one's rows as they are needed."""

    def __init__(self, name: str, shape: Shape, whole: bool, fetch: Fetch | None = None) -> None:
        self.name, self.whole = name, whole
        self.rows: dict[Key, Row] = {}
        self.postponed: list[Callable[[], None]] = []
        """What adds the rows of a dump that nothing has needed so far."""
        self._fetch = fetch
        self._fetched: dict[tuple[str, ...], set[Hashable]] = {}
        """The values that have been asked of the table beneath, by their columns."""
        self._indexes: dict[str, dict[Hashable, set[Key]]] = {}
        self._rows_ever = 0
        self._take_shape(shape)

    @property
    def is_empty(self) -> bool:
        """Whether it has no rows, and none that are still to come."""
        return not (self.rows or self.postponed or self._fetch)

    def find(self, wanted: Wanted) -> list[Key]:
        """Return the keys of the wanted rows, in order."""
        self.catch_up()
        self._bring(wanted)
        if len(wanted) == 1 and len(wanted[0]) == 1:
            ((name, value),) = wanted[0].items()
            return sorted(self._index(name).get(values.comparable(value), ()))
        keys: set[Key] = set()
        for equal in wanted:
            if not equal:
                return sorted(self.rows)
            groups = [
                self._index(name).get(values.comparable(equal[name]), set()) for name in equal
            ]
            groups.sort(key=len)
            keys |= groups[0].intersection(*groups[1:])
        return sorted(keys)

    def catch_up(self) -> None:
        """Add the postponed rows."""
        postponed, self.postponed = self.postponed, []
        for add_rows in postponed:
            add_rows()

    def holders(self, cells: Sequence[Value]) -> list[Key]:
        """Return the keys of the rows that have one of this row's unique values."""
        found = []
        if self._key_of is not None:
            if self._fetch is not None:
                self._bring([{name: cells[self.positions[name]] for name in self._key_prefix}])
            if (key := self._key_of(cells)) in self.rows:
                found.append(key)
        for names in self._other_keys:
            equal = {name: cells[self.positions[name]] for name in names}
            if None not in equal.values():
                found += [key for key in self.find([equal]) if key not in found]
        return found

    def add(self, cells: Sequence[Value], origin: Origin, key: Key = None) -> None:
        """Add a row that has no `holders`. `key` keeps its place where there is no primary key."""
        self._rows_ever += 1
        if self._key_of is not None:
            key = self._key_of(cells)
        elif key is None:
            key = self._rows_ever
        self.rows[key] = Row(tuple(cells), self.positions, origin)
        for name, index in self._indexes.items():
            index.setdefault(values.comparable(cells[self.positions[name]]), set()).add(key)
        if len(self.rows) > MAX_ROWS:
            raise BadInput(f"{self.name} is over the limit of {MAX_ROWS:,} rows")

    def remove(self, key: Key) -> None:
        cells = self.rows.pop(key).cells
        for name, index in self._indexes.items():
            index[values.comparable(cells[self.positions[name]])].discard(key)

    def failed_check(self, cells: Sequence[Value]) -> Refused | None:
        """Return the error for a row that a CHECK constraint keeps out."""
        for name, (least, most) in self.shape.checks.items():
            value = cells[self.positions[name]]
            if isinstance(value, int | float) and not least <= value <= most:
                bound = f"at least {least:g}" if value < least else f"at most {most:g}"
                return refused(Code.CHECK_FAILED, f"{name} must be {bound}, not {value:g}")
        return None

    def duplicate(self, cells: Sequence[Value], holder: Key) -> Refused:
        """Return the error for a row whose unique values another has."""
        other = self.rows[holder]

        def is_shared(name: str) -> bool:
            mine = cells[self.positions[name]]
            return values.comparable(mine) == values.comparable(other.get(name))

        names = next(key for key in self.shape.keys.values() if all(map(is_shared, key)))
        shared = ", ".join(str(other.get(name))[:40] for name in names)
        place = Origin(short_path(other.origin.file), other.origin.line)
        cause = f"an earlier row has the same {', '.join(names)} ({shared}), from {place}"
        return refused(Code.DUPLICATE_KEY, f"{cause}; DELETE it first, or use REPLACE")

    def reshape(self, shape: Shape, old_names: Mapping[str, str]) -> None:
        """Change the columns or keys. `old_names` has each renamed column's; "" for a new one."""
        rows = [self.rows[key] for key in self.find(EVERY_ROW)]
        before = self.shape.columns
        places = [self.positions.get(old_names.get(name, name)) for name in shape.names]
        self.rows, self._indexes = {}, {}
        self._take_shape(shape)
        for row in rows:
            cells: list[Value] = []
            for column, at in zip(shape.columns, places, strict=True):
                if at is None:
                    cells.append(column.default)
                elif column == before[at]:
                    cells.append(row.cells[at])
                else:
                    cells.append(storing.stored(column, row.cells[at], strict=True))
            self.count_up(cells)
            if holders := self.holders(cells):
                raise self.duplicate(cells, holders[0])
            self.add(cells, row.origin)

    def count_up(self, cells: list[Value], keep_zero: bool = False) -> int | None:
        """Fill the AUTO_INCREMENT column if it is NULL or 0. Returns the number, if it did."""
        if self._counter is None:
            return None
        given, made = cells[self._counter], None
        if given is None or (given == 0 and not keep_zero):
            cells[self._counter] = given = made = self.shape.next_id
        if isinstance(given, int) and given >= self.shape.next_id:
            self.shape.next_id = given + 1
        return made

    def _take_shape(self, shape: Shape) -> None:
        self.shape, self.positions = shape, shape.positions
        self._other_keys = [names for key, names in shape.keys.items() if key != PRIMARY]
        self._counter = next((at for at, each in enumerate(shape.columns) if each.counts_up), None)
        primary = shape.primary_key
        # One fetch by the key's first columns serves a whole script, text or menu.
        self._key_prefix = primary[: max(1, min(3, len(primary) - 2))]
        places = [self.positions[name] for name in primary]
        self._key_of: Callable[[Sequence[Value]], Key] | None = None
        if places and all(shape.columns[at].is_number for at in places):
            self._key_of = itemgetter(*places)
        elif places:
            self._key_of = lambda cells: tuple(values.sort_key(cells[at]) for at in places)

    def _index(self, name: str) -> Mapping[Hashable, set[Key]]:
        if name not in self._indexes:
            index = self._indexes[name] = {}
            at = self.positions[name]
            for key, row in self.rows.items():
                index.setdefault(values.comparable(row.cells[at]), set()).add(key)
        return self._indexes[name]

    def _bring(self, wanted: Wanted) -> None:
        """Copy the wanted rows from beneath, less those that came before and may have changed."""
        if self._fetch is None:
            return
        new = [equal for equal in wanted if not self._was_fetched(equal.__getitem__, equal)]
        if not new:
            return
        with garbage.uncollected():
            for row in self._fetch(new):
                if not self._was_fetched(row.get, self.positions):
                    self.add(row.cells, row.origin)
        for equal in new:
            asked = tuple(map(values.comparable, equal.values()))
            self._fetched.setdefault(tuple(equal), set()).add(asked)
            if not equal:
                self._fetch = None

    def _was_fetched(self, value_of: Callable[[str], Value], known: Mapping[str, object]) -> bool:
        return any(
            tuple(values.comparable(value_of(name)) for name in names) in asked
            for names, asked in self._fetched.items()
            if all(name in known for name in names)
        )
