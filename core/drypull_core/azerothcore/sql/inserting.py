"""INSERT and REPLACE."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import getitem

from drypull_core.azerothcore.sql import queries, storing
from drypull_core.azerothcore.sql.changes import Setter, default_of
from drypull_core.azerothcore.sql.errors import Code, Unsupported, refused
from drypull_core.azerothcore.sql.expressions import compiled
from drypull_core.azerothcore.sql.scope import Source
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.sql.syntax.change_parser import literals_of
from drypull_core.azerothcore.sql.syntax.tree import (
    DEFAULT,
    Constant,
    Expression,
    Insert,
    Name,
    Query,
    Select,
    ValuesRow,
)
from drypull_core.azerothcore.sql.table import Table
from drypull_core.azerothcore.tables.rows import Value
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

_ROWS_PER_REPORT = 2000


def insert(statement: Insert, text: str, session: Session, progress: Callable[[int], None]) -> None:
    """Apply the statement that was parsed from `text`. `progress` is told how far into it."""
    for at, name in enumerate(statement.columns):
        if statement.columns.index(name) < at:
            raise refused(Code.COLUMN_NAMED_TWICE, f"the column {name!r} is named twice")
    table = session.table(statement.table)
    if table is None:
        session.statements[statement.table.lower()] += 1
        _check_counts(statement, text)
        return
    session.count_change(table)
    table.catch_up()
    if statement.query is not None:
        insert_selected(statement, statement.query, table, session)
    else:
        _insert_values(statement, text, table, session, progress)


def _width(row: ValuesRow, text: str) -> int:
    return len(literals_of(row, text) if row.values is None else row.values)


def _check_counts(statement: Insert, text: str) -> None:
    """Even without a table's shape, each row must have a value for each named column."""
    for row in statement.rows if statement.columns else ():
        if (width := _width(row, text)) != len(statement.columns):
            cause = f"{width} values for {len(statement.columns)} columns of {statement.table}"
            raise refused(Code.VALUE_COUNT, cause, text.count("\n", 0, row.start) + 1)


def _insert_values(
    statement: Insert, text: str, table: Table, session: Session, progress: Callable[[int], None]
) -> None:
    file, first_line = session.origin.file, session.origin.line or 1
    line, counted, writer = 1, 0, None
    for number, row in enumerate(statement.rows, 1):
        line, counted = line + text.count("\n", counted, row.start), row.start
        origin = Origin(file, first_line + line - 1)
        try:
            writer = writer or _Writer(statement, table, _width(row, text), session)
            if row.values is None:
                writer.add(writer.from_literals(literals_of(row, text)), origin)
            else:
                writer.add(writer.from_expressions(row.values), origin)
        except BadInput as error:
            error.line = line
            raise
        except Unsupported as error:
            message = f"a row of {table.name} is left out: {error}"
            session.report(error.level, "row_not_inserted", message, table.name, origin)
        if not number % _ROWS_PER_REPORT:
            progress(row.end)


def insert_selected(statement: Insert, query: Query, table: Table, session: Session) -> None:
    scope = queries.statement_scope(session, session.is_strict and not statement.ignore)
    found = queries.compile_query(query, scope)
    reads_its_tables = isinstance(query, Select) and bool(query.tables)
    if statement.on_duplicate and reads_its_tables and _names_other_table(statement, table):
        raise Unsupported("ON DUPLICATE KEY UPDATE that reads the SELECT's tables is not modelled")
    writer = _Writer(statement, table, len(found.columns), session)
    for cells in (rows := found.rows()):
        writer.add(writer.from_expressions([Constant(each) for each in cells]), session.origin)
    if not rows and session.partial_tables:
        tables = ", ".join(sorted(session.partial_tables))
        message = f"this SELECT finds no row to insert here; your server's {tables} may have some"
        session.report("stand_in", "copy_of_missing_row", message, table.name)


def _names_other_table(statement: Insert, table: Table) -> bool:
    def is_foreign(node: object) -> bool:
        if isinstance(node, Name):
            return node.table not in ("", table.name) or node.column not in table.positions
        return isinstance(node, tuple | list) and any(map(is_foreign, node))

    return any(is_foreign(each.value) for each in statement.on_duplicate)


class _Writer:
    """Makes whole rows of the values that one statement gives, and adds them."""

    def __init__(self, statement: Insert, table: Table, width: int, session: Session) -> None:
        self._statement, self._table, self._session = statement, table, session
        self._strict = strict = session.is_strict and not statement.ignore
        self._keep_zero = session.has_mode("NO_AUTO_VALUE_ON_ZERO")
        self._has_counted = False
        names = session.columns(table, statement.columns) or _unnamed(table, width, session)
        self._places = [table.positions[name] for name in names]
        self._width = len(names) if statement.columns or not table.shape.partial else width
        self._check_width(width)
        self._source = Source(table.name, table)
        self._scope = queries.statement_scope(session, strict)
        self._scope.sources.append(self._source)
        self._scope.targets, self._scope.inserts = frozenset([table.name]), True
        self._setter = self._on_duplicate()
        columns = table.shape.columns
        # NULL asks an AUTO_INCREMENT column for its next number.
        self._columns = [
            columns[at]._replace(nullable=True) if columns[at].counts_up else columns[at]
            for at in self._places
        ]
        self._literals = [storing.literals(column, strict) for column in self._columns]
        self._blank = [None if column.counts_up else column.default for column in columns]
        self._is_every_column = self._places == list(range(len(columns)))
        self._lacking = [each for each in columns if each.required and each.name not in names]

    def from_literals(self, literals: Sequence[str]) -> list[Value]:
        self._check_width(len(literals))
        given = map(getitem, self._literals, literals)
        if self._is_every_column:
            return list(given)
        cells = self._blank.copy()
        for at, value in zip(self._places, given, strict=True):
            cells[at] = value
        return cells

    def from_expressions(self, nodes: Sequence[Expression]) -> list[Value]:
        """A value may read the columns that the row has set before it."""
        self._check_width(len(nodes))
        self._source.cells = cells = self._blank.copy()
        for at, column, node in zip(self._places, self._columns, nodes, strict=False):
            if isinstance(node, Constant):
                cells[at] = storing.stored(column, node.value, self._strict)
            elif node != DEFAULT:
                cells[at] = storing.stored(column, compiled(node, self._scope)(), self._strict)
            elif not column.counts_up:
                cells[at] = default_of(column, self._strict)
        return cells

    def add(self, cells: list[Value], origin: Origin) -> None:
        table, statement = self._table, self._statement
        for column in self._lacking:
            default_of(column, self._strict)
        if (made := table.count_up(cells, self._keep_zero)) and not self._has_counted:
            self._session.last_insert_id, self._has_counted = made, True
        if table.shape.checks and (error := table.failed_check(cells)):
            if statement.ignore:
                return
            raise error
        holders = table.holders(cells)
        if not holders or statement.replace:
            for key in holders:
                table.remove(key)
            table.add(cells, origin)
        elif self._setter is not None and self._scope.inserted is not None:
            self._scope.inserted.cells = cells
            self._setter.change(holders[0], origin)
        elif not statement.ignore:
            raise table.duplicate(cells, holders[0])

    def _on_duplicate(self) -> Setter | None:
        statement, scope = self._statement, self._scope
        if not statement.on_duplicate:
            return None
        self._session.columns(self._table, [each.target.column for each in statement.on_duplicate])
        scope.inserted = Source(statement.row_alias, self._table)
        setter = Setter(self._source, scope, statement.ignore)
        for assignment in statement.on_duplicate:
            setter.add(scope.find(assignment.target), assignment)
        return setter

    def _check_width(self, width: int) -> None:
        if width != self._width or width < len(self._places):
            cause = f"{width} values for {len(self._places)} columns of {self._table.name}"
            if self._table.shape.assumed and not self._statement.columns:
                cause += "; name the columns, or import its CREATE TABLE too"
            raise refused(Code.VALUE_COUNT, cause)


def _unnamed(table: Table, width: int, session: Session) -> list[str]:
    """Return the columns that a row of this many values fills, when the statement names none."""
    shape = table.shape
    listed = [column.name for column in shape.columns if column.listed]
    if width == 0:
        return []
    older = shape.layouts.get(width, []) if shape.assumed else []
    if width == len(listed) or not older or not {*older} <= {*listed, *shape.former}:
        return listed
    message = (
        f"{width} values are an older release's layout of {table.name}; the current one has"
        f" {len(listed)} columns and would refuse this statement, so name the columns"
    )
    session.report("warning", "other_release", message, table.name)
    session.add_former_columns(table, older)
    return older
