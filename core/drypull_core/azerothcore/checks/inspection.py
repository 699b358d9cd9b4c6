"""One run of the checks: the rows as the server holds them so far, and the findings."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from pathlib import Path
from typing import TypeAlias

from drypull_core.azerothcore.checks.known_ids import HOMES, QUIET_KINDS, ClientIds
from drypull_core.azerothcore.spells.spellbook import Spellbook
from drypull_core.azerothcore.tables.findings import Finding, Level
from drypull_core.azerothcore.tables.rows import Row, Tables, Value
from drypull_core.azerothcore.tables.shapes import STOCK

Key = tuple[Value, ...]


class Fate(Enum):
    """What the server does with a row that it finds fault with."""

    DROPPED = "dropped"
    KEPT = "kept"


DROPPED, KEPT = Fate.DROPPED, Fate.KEPT
Outcome: TypeAlias = Fate | Mapping[str, Value]
"""A fate, or the values that the server uses in place of the row's."""


def row_key(table: str, row: Row) -> Key:
    """Return a row's primary key, or all its values if the table has no such key."""
    return tuple(map(row.get, _key_columns(table)))


def corrected(row: Row, instead: Mapping[str, Value]) -> Row:
    """Return a row with some other values."""
    cells = list(row.cells)
    for column, value in instead.items():
        if column in row.positions:
            cells[row.positions[column]] = value
    return row._replace(cells=cells)


@cache
def _key_columns(table: str) -> Sequence[str]:
    return (STOCK[table].primary_key or STOCK[table].names) if table in STOCK else ()


class Inspection:
    """The tables under check."""

    def __init__(
        self, tables: Tables, selected: Tables, client_folder: Path | None, whole: bool
    ) -> None:
        self.tables, self.selected, self.whole = tables, selected, whole
        self.spellbook = Spellbook(tables, client_folder)
        self.found: list[Finding] = []
        self.dropped: dict[str, set[Key]] = defaultdict(set)
        self.corrected: dict[str, dict[Key, Row]] = defaultdict(dict)
        self.stood_in: set[tuple[str, object]] = set()
        self._client = ClientIds(client_folder)
        self._has_rows: dict[str, bool] = {}

    def each(self, table: str) -> Iterator[Checked]:
        """Yield the rows to check, as the steps so far have left them."""
        dropped, changed = self.dropped[table], self.corrected[table]
        for row in self.selected.rows(table):
            checked = Checked(self, table, row)
            if checked.key not in dropped:
                checked.row = changed.get(checked.key, row)
                yield checked

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Look rows up, as the steps so far have left them."""
        return self._held(table, self.tables.rows(table, **equal))

    def first(self, table: str, **equal: Value) -> Row | None:
        rows = self.rows(table, **equal)
        return rows[0] if rows else None

    def has_rows(self, table: str) -> bool:
        """Tell whether the input has anything in a table."""
        if table not in self._has_rows:
            self._has_rows[table] = bool(self.selected.rows(table) or self.tables.rows(table))
        return self._has_rows[table]

    def row_of(self, kind: str, number: int) -> Row | None:
        """Return the row that defines an id."""
        return self.first(HOMES[kind].table, **{HOMES[kind].column: number})

    def exists(self, kind: str, number: int) -> bool | None:
        """Tell whether the server has an id. None means that the input cannot tell."""
        home = HOMES[kind]
        if home.client_file:
            return self._exists_in_client(kind, number)
        if self.row_of(kind, number):
            return True
        if not number or self.tables.is_whole(home.table) or self.was_dropped(kind, number):
            return False
        return None

    def was_dropped(self, kind: str, number: int) -> bool:
        """Tell whether the input has an id that `exists` denies."""
        home = HOMES[kind]
        return bool(self.tables.rows(home.table, **{home.column: number}))

    def _exists_in_client(self, kind: str, number: int) -> bool | None:
        if self.row_of(kind, number):
            return True
        if not number:
            return kind in ("emote", "map")
        if kind == "spell" and self.spellbook.has_client:
            return self.spellbook.exists(number)
        ids = self._client.of(HOMES[kind].client_file)
        if ids is not None:
            return number in ids
        return False if self.whole and kind in ("spell", "faction") else None

    def _held(self, table: str, rows: Sequence[Row]) -> Sequence[Row]:
        dropped, changed = self.dropped[table], self.corrected[table]
        if not dropped and not changed:
            return rows
        keyed = ((row_key(table, row), row) for row in rows)
        return [changed.get(key, row) for key, row in keyed if key not in dropped]


class Checked:
    """A row under check. Columns are named in their own letter case, as messages show them."""

    def __init__(self, inspection: Inspection, table: str, row: Row) -> None:
        self.inspection, self.table, self.row = inspection, table, row
        self.is_dropped = False
        self.key = row_key(table, row)
        """As the author wrote it: a correction may change a column of the key."""

    def __getitem__(self, column: str) -> int:
        return self.row.integer(column.lower())

    def real(self, column: str) -> float:
        return self.row.real(column.lower())

    def text(self, column: str) -> str:
        return self.row.text(column.lower())

    def error(self, code: str, problem: str, mend: str, outcome: Outcome = KEPT) -> None:
        """Report what the server logs, and do to the row what it does."""
        self.report("error", code, problem, mend, outcome)

    def warn(self, code: str, problem: str, mend: str) -> None:
        """Report a likely mistake that the server passes over in silence."""
        self.report("warning", code, problem, mend)

    def stand_in(self, kind: str, what: str, table: str) -> None:
        """Report, once for all rows, something that the input lacks and the server may have."""
        if (kind, what) not in self.inspection.stood_in:
            self.inspection.stood_in.add((kind, what))
            problem = f"{what} is not in the input, so it goes unchecked"
            self.report("stand_in", f"missing_{kind}", problem, f"Add {table} to check it")

    def report(
        self, level: Level, code: str, problem: str, mend: str, outcome: Outcome = KEPT
    ) -> None:
        """Add a finding: the row, the problem, what the server does, and how to mend it."""
        key = self.key
        instead: dict[str, Value] = {}
        sentences = [f"{self.label()}: {problem}"]
        if outcome is DROPPED:
            self.is_dropped = True
            self.inspection.dropped[self.table].add(key)
            sentences.append("The server drops the row")
        elif not isinstance(outcome, Fate):
            instead = {column.lower(): value for column, value in outcome.items()}
            self.row = self.inspection.corrected[self.table][key] = corrected(self.row, instead)
            values = " and ".join(f"{column} = {value!r}" for column, value in outcome.items())
            sentences.append(f"The server uses {values}")
        message = ". ".join(filter(None, [*sentences, mend])) + "."
        self.inspection.found.append(
            Finding(
                level, code, message, self.row.origin, self.table, key, outcome is DROPPED, instead
            )
        )

    def lacks(self, kind: str, number: int) -> bool:
        """Tell whether an id is known to be missing. One that may be is reported as a stand-in."""
        exists = self.inspection.exists(kind, number)
        if exists is None and kind not in QUIET_KINDS:
            home = HOMES[kind]
            source = (
                f"--dbc with {home.client_file}" if home.client_file else f"its {home.table} row"
            )
            self.stand_in(kind, f"{home.noun} {number}", source)
        return exists is False

    def need(
        self,
        column: str,
        kind: str,
        outcome: Outcome = DROPPED,
        number: int | None = None,
        level: Level = "error",
    ) -> bool:
        """Report a column whose id does not exist. Return whether the row passed."""
        number = self[column] if number is None else number
        if not self.lacks(kind, number):
            return True
        home = HOMES[kind]
        problem = f"{column} names {home.noun} {number}, which does not exist"
        mend = f"Correct the id, or add it to {home.table}"
        if not number:
            problem, mend = f"{column} is 0, but must name {_a(home.noun)}", "Fill it in"
        elif self.inspection.was_dropped(kind, number):
            problem = f"{column} names {home.noun} {number}, which the server has dropped"
            mend = f"Mend its row in {home.table} first"
        self.report(level, f"missing_{kind}", problem, mend, outcome)
        return False

    def need_if_set(self, column: str, kind: str, outcome: Outcome = DROPPED) -> bool:
        """Like `need`, for a column in which 0 names nothing."""
        return not self[column] or self.need(column, kind, outcome)

    def clear_if_missing(self, column: str, kind: str) -> bool:
        """Like `need_if_set`, for an id that the server replaces with 0."""
        return self.need_if_set(column, kind, {column: 0})

    def within(
        self, column: str, low: int, high: int, outcome: Outcome = DROPPED, meaning: str = ""
    ) -> bool:
        """Report a column that is out of its range. Return whether the row passed."""
        if low <= self[column] <= high:
            return True
        allowed = _allowed(low, high)
        name = f"{column} ({meaning})" if meaning else column
        self.error("bad_value", f"{name} is {self[column]}", f"Use {allowed}", outcome)
        return False

    def unused(self, column: str, reason: str, outcome: Outcome = KEPT) -> None:
        """Report a column that is set though it means nothing here."""
        if self[column]:
            problem = f"{column} is {self[column]}, but {reason}"
            self.error("unused_value", problem, "Set it to 0", outcome)

    def label(self) -> str:
        """Return what a message calls the row."""
        key = self.key
        if self.table == "conditions":
            return f"condition type {key[5]} on source {key[0]}, group {key[1]}, entry {key[2]}"
        if len(key) == 1:
            return f"{self.table} {key[0]}"
        if self.table in STOCK and not STOCK[self.table].primary_key:
            key = key[:3]
        return f"{self.table} ({', '.join(map(str, key))})"


def _allowed(low: int, high: int) -> str:
    if high - low <= 1:
        return " or ".join(map(str, range(low, high + 1)))
    return f"{low} or more" if high >= 2**32 - 1 else f"a value from {low} to {high}"


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiouN" else f"a {noun}"
