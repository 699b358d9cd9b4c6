"""Which table a column's name belongs to, and the row of it that is being looked at."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from drypull_core.azerothcore.sql.errors import Code, Refused, Unsupported, refused
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.sql.syntax.tree import Name, Query
from drypull_core.azerothcore.sql.table import Key, Table
from drypull_core.azerothcore.sql.values import Scalar
from drypull_core.azerothcore.tables.shapes import Column
from drypull_core.support.errors import unknown

Compiled = Callable[[], Scalar]
"""An expression. It gives its value for the rows that its sources stand on."""


class CompiledQuery(NamedTuple):
    columns: Sequence[Column]
    rows: Callable[[], Sequence[tuple[Scalar, ...]]]


class Source:
    """A table under its alias, standing on one row."""

    def __init__(self, alias: str, table: Table, is_derived: bool = False) -> None:
        self.alias, self.table, self.is_derived = alias, table, is_derived
        self.key: Key = None
        self.cells: Sequence[Scalar] = ()
        """Empty where a LEFT JOIN found no row."""
        self.shared: Sequence[str] = ()
        """The columns of its USING, whose bare names mean an earlier table's."""


class Place(NamedTuple):
    """A column of a source."""

    source: Source
    position: int

    @property
    def column(self) -> Column:
        return self.source.table.shape.columns[self.position]


class Scope:
    """The tables of one query, inside those of the queries around it."""

    def __init__(
        self,
        session: Session,
        compile_query: Callable[[Query, Scope], CompiledQuery],
        strict: bool,
        outer: Scope | None = None,
    ) -> None:
        self.session, self.compile_query = session, compile_query
        self.strict, self.outer = strict, outer
        self.sources: list[Source] = []
        self.targets: frozenset[str] = outer.targets if outer else frozenset()
        """The tables that the statement changes, which MySQL lets no subquery read."""
        self.inserts: bool = outer.inserts if outer else False
        """An INSERT lets a subquery read its table under an alias."""
        self.guesses: bool = outer.guesses if outer else False
        """Whether the MAX of a table whose rows the input lacks is made up."""
        self.varies = False
        """Whether the query reads an outer row or sets a variable, and so must run each time."""
        self.inserted: Source | None = None
        """The row that ON DUPLICATE KEY UPDATE was given."""
        self.aliases: dict[str, Compiled] = {}
        self.group: list[list[Sequence[Scalar]]] | None = None
        """The cells of each source in each row of the current group, where aggregates may stand."""
        self.has_aggregate = False

    def inner(self) -> Scope:
        return Scope(self.session, self.compile_query, self.strict, self)

    def find(self, name: Name) -> Place:
        """Return where a column is, in the innermost query that has it."""
        for is_lenient in (False, True):
            scope: Scope | None = self
            passed: list[Scope] = []
            while scope is not None:
                if place := scope._find_here(name, is_lenient):
                    for each in passed:
                        each.varies = True
                    return place
                passed.append(scope)
                scope = scope.outer
        raise self._not_found(name, [source for each in passed for source in each.sources])

    def _find_here(self, name: Name, is_lenient: bool) -> Place | None:
        """`is_lenient` also takes a column of another release."""
        sources = [each for each in self.sources if name.table in ("", each.alias)]
        if self.inserted and name.table and name.table == self.inserted.alias:
            sources = [self.inserted]
        found = []
        for source in sources:
            table, column = source.table, name.column
            if not (is_lenient or column in table.positions):
                continue
            if (name.table or column not in source.shared) and (
                today := self.session.column(table, column)
            ):
                found.append(Place(source, table.positions[today]))
        if len(found) > 1:
            first, second = (each.source.alias for each in found[:2])
            cause = f"both {first} and {second} have {name.column}; write {first}.{name.column}"
            raise refused(Code.AMBIGUOUS_COLUMN, cause)
        return found[0] if found else None

    def _not_found(self, name: Name, sources: list[Source]) -> Refused | Unsupported:
        named = [each for each in sources if name.table in ("", each.alias)]
        if partial := next((each.table for each in named if each.table.shape.partial), None):
            return Unsupported(
                f"it reads {partial.name}.{name.column}, which drypull does not keep"
            )
        if name.table and not named:
            cause = unknown("table", name.table, [each.alias for each in sources]).cause
        else:
            known = {column for each in named for column in each.table.positions}
            cause = unknown("column", name.column, known).cause
            cause = cause.partition("; choose from")[0].partition("; none is")[0]
            if not name.table:
                cause += " Or" if cause.endswith("?") else ";"
                cause += " is a quote or an @ missing?"
        return refused(Code.UNKNOWN_COLUMN, cause)
