"""What lasts as long as one connection to the server. The updater makes one for each file."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Iterable

from drypull_core.azerothcore.sql import values
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.sql.errors import Code, Unsupported, refused
from drypull_core.azerothcore.sql.table import Table
from drypull_core.azerothcore.sql.values import Scalar
from drypull_core.azerothcore.tables.findings import Finding, Level
from drypull_core.azerothcore.tables.shapes import STOCK, Column, Shape
from drypull_core.support.errors import BadInput, unknown
from drypull_core.support.files import Origin

MAX_STEPS_PER_STATEMENT = 5_000_000
MAX_STEPS_PER_FILE = 50_000_000
"""A step is one row looked at, and takes about a microsecond."""

DEFAULT_MODE = "ONLY_FULL_GROUP_BY,STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO"

_MISSPELT_TABLE = 0.92
_SCHEMA = "acore_world"


class Session:
    """One file's variables, findings and limits."""

    def __init__(self, database: Database, file: str, is_own: bool) -> None:
        self.database, self.is_own = database, is_own
        self.origin = Origin(file)
        """Where the current statement starts."""
        self.findings: dict[tuple[str, str], Finding] = {}
        self.statements: Counter[str] = Counter()
        """The number of statements on each stock table, and on each that is passed over."""
        self.variables: dict[str, Scalar | Unsupported] = {"@@sql_mode": DEFAULT_MODE}
        """A variable whose statement could not be run holds the reason."""
        self.created: set[str] = set()
        self.dropped: set[str] = set()
        self.needed: dict[str, int] = {}
        """The tables that the file uses without having created them, each with the first line."""
        self.last_insert_id = 0
        self.temporary_tables: set[str] = set()
        self.nulls: dict[str, str] = {}
        """The variables that the current statement read as NULL, each with why it is."""
        self.partial_tables: set[str] = set()
        """The tables that the current statement read, and that may have more rows on a server."""
        self._steps, self._last_step = 0, MAX_STEPS_PER_STATEMENT

    def begin(self, line: int) -> None:
        """Start a statement."""
        self.origin = Origin(self.origin.file, line)
        self.nulls.clear()
        self.partial_tables.clear()
        self._last_step = min(self._steps + MAX_STEPS_PER_STATEMENT, MAX_STEPS_PER_FILE)

    def step(self, rows: int) -> None:
        """Count work, so that a runaway join stops."""
        self._steps += rows
        if self._steps > self._last_step:
            raise BadInput(
                f"this is over the limit of {MAX_STEPS_PER_STATEMENT:,} rows looked at in one"
                f" statement, or {MAX_STEPS_PER_FILE:,} in one file"
            )

    def count_change(self, table: Table) -> None:
        if table.name in STOCK:
            self.statements[table.name] += 1

    def has_mode(self, word: str) -> bool:
        return word in str(self.variables["@@sql_mode"]).upper()

    @property
    def is_strict(self) -> bool:
        return self.has_mode("STRICT") or self.has_mode("TRADITIONAL")

    def report(
        self, level: Level, code: str, message: str, table: str = "", origin: Origin | None = None
    ) -> None:
        """Record a finding. A warning is given once in a file, and the others at each line."""
        origin = origin or self.origin
        if self.is_own or level == "unmodelled":
            place = "" if level == "warning" else str(origin.line)
            self.findings.setdefault((message, place), Finding(level, code, message, origin, table))

    def variable(self, name: str) -> Scalar:
        value = self.variables.get(name)
        if isinstance(value, Unsupported):
            raise type(value)(f"it needs @{name}, whose value is not known")
        if name.startswith("@@") and value is None:
            raise Unsupported("it reads a setting of the server")
        if name not in self.variables:
            self.nulls[name] = "is not set in this file"
            self.report(
                "warning", "unset_variable", f"@{name} is not set in this file, so it is NULL"
            )
        elif value is None:
            self.nulls[name] = "was set to NULL"
        return value

    def assign(self, name: str, value: Scalar) -> Scalar:
        """A variable holds `0x41` as text, and all the decimals of a quotient."""
        if isinstance(value, values.Hex):
            message = f"@{name} holds {value:#x} as text, which counts as 0; write {value:d}"
            self.report("warning", "hex_variable", message)
            value = values.Binary(values.as_text(value))
        self.variables[name] = value = values.in_full(value)
        return value

    def table(self, spelling: str) -> Table | None:
        """Return a table, or None for one that drypull does not read."""
        name = spelling.lower()
        if name.startswith("information_schema."):
            return self._catalogue(name)
        if name not in self.created:
            self.needed.setdefault(name, self.origin.line or 1)
        table = self.database.table(name)
        if table is None and self.is_own:
            if name in STOCK:
                raise refused(Code.NO_SUCH_TABLE, f"the table {name} has been dropped")
            if close := difflib.get_close_matches(name[:80], STOCK, 1, _MISSPELT_TABLE):
                raise refused(Code.NO_SUCH_TABLE, unknown("table", name, close).cause)
        if name != spelling and name in STOCK:
            message = f"on Linux, MySQL has no table {spelling}: write {name}, in small letters"
            self.report("warning", "table_name_case", message, name)
        return table

    def column(self, table: Table, name: str) -> str | None:
        """Return the name under which a table has a column, adding one of another release."""
        shape = table.shape
        if name in table.positions and (name not in shape.former or not shape.assumed):
            return name
        if not shape.assumed:
            return shape.renamed.get(name)
        today = shape.renamed.get(name)
        if today in table.positions:
            advice = f"the current one calls it {today}"
        elif name in shape.former:
            today, advice = name, "the current one would refuse this statement"
            self.add_former_columns(table, [name])
        else:
            return None
        message = f"only another release of AzerothCore has {table.name}.{name}; {advice}"
        self.report("warning", "other_release", message, table.name)
        return today

    def add_former_columns(self, table: Table, names: Iterable[str]) -> None:
        """Give a table those of these columns that only other releases have."""
        former = table.shape.former
        if new := [
            former[name] for name in names if name in former and name not in table.positions
        ]:
            _widen(table, [column._replace(nullable=True) for column in new])

    def columns(self, table: Table, names: Iterable[str]) -> list[str]:
        """As `column`, for the columns that a statement writes. An unknown one is refused."""
        names = list(names)
        if table.shape.partial:
            new = [name for name in dict.fromkeys(names) if name not in table.positions]
            if new:
                _widen(table, [Column(name, listed=False) for name in new])
        return [self.column(table, name) or _refuse_column(table, name) for name in names]

    def _catalogue(self, name: str) -> Table | None:
        """Return the part of information_schema that tells whether a table or column is there."""
        names = ["table_schema", "table_name", "column_name"]
        if name.endswith(".tables"):
            names.pop()
        elif not name.endswith(".columns"):
            return None
        catalogue = Table(name, Shape([*map(Column, names)], partial=True), whole=True)
        for table in sorted({*STOCK, *self.database.tables}):
            if shape := self.database.shape(table):
                listed = [column.name for column in shape.columns if column.listed]
                for cells in dict.fromkeys((_SCHEMA, table, each)[: len(names)] for each in listed):
                    catalogue.add(cells, Origin())
        return catalogue


def _widen(table: Table, columns: list[Column]) -> None:
    wider = table.shape.copy()
    wider.columns += columns
    table.reshape(wider, {})


def _refuse_column(table: Table, name: str) -> str:
    cause = unknown(f"column of {table.name}", name, table.shape.names).cause
    cause = cause.partition("; choose from")[0]
    raise refused(Code.UNKNOWN_COLUMN, cause)
