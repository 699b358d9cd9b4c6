"""UPDATE and DELETE. MySQL picks the rows first, then changes them one by one in key order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from drypull_core.azerothcore.sql import queries, storing
from drypull_core.azerothcore.sql.errors import Code, Refused, refused
from drypull_core.azerothcore.sql.expressions import compiled
from drypull_core.azerothcore.sql.joins import Join
from drypull_core.azerothcore.sql.scope import Compiled, Place, Scope, Source
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.sql.syntax.tree import DEFAULT, Assignment, Delete, Select, Update
from drypull_core.azerothcore.sql.table import Key, Table
from drypull_core.azerothcore.sql.values import Scalar
from drypull_core.azerothcore.tables.rows import Value
from drypull_core.azerothcore.tables.shapes import Column
from drypull_core.support.errors import unknown
from drypull_core.support.files import Origin

_Picked = list[tuple[Key, Sequence[Scalar]]]
"""The key and cells of each source's row."""


class Setter:
    """The assignments to one source. Each sees the ones before it."""

    def __init__(self, source: Source, scope: Scope, ignore: bool) -> None:
        self.source, self._scope, self._ignore = source, scope, ignore
        self._assignments: list[tuple[Place, Compiled]] = []

    def add(self, place: Place, assignment: Assignment) -> None:
        column, strict = place.column, self._scope.strict
        if assignment.value == DEFAULT:
            self._assignments.append((place, lambda: default_of(column, strict)))
        else:
            self._assignments.append((place, compiled(assignment.value, self._scope)))

    def new_cells(self, old: Sequence[Value]) -> list[Value]:
        self.source.cells = cells = list(old)
        for place, value in self._assignments:
            cells[place.position] = storing.stored(place.column, value(), self._scope.strict)
        return cells

    def change(self, key: Key, origin: Origin) -> None:
        table = self.source.table
        old = table.rows[key].cells
        cells = self.new_cells(old)
        if tuple(cells) == old:
            return
        error = table.failed_check(cells)
        if others := [each for each in table.holders(cells) if each != key]:
            error = table.duplicate(cells, others[0])
        if error is None:
            table.count_up(cells, keep_zero=True)
            table.remove(key)
            table.add(cells, origin, key)
        elif not self._ignore:
            raise error


def default_of(column: Column, strict: bool) -> Value:
    if column.required and strict:
        cause = f"{column.name} has no default, so it must be given a value"
        raise refused(Code.NO_DEFAULT, cause)
    return column.default


def update(statement: Update, session: Session) -> None:
    """Apply an UPDATE."""
    rows = statement.rows
    aliases = [each.target.table or rows.tables[0].alias for each in statement.assignments]
    if _is_skipped(rows, aliases, session):
        return
    scope = queries.statement_scope(session, session.is_strict and not statement.ignore)
    join = Join(rows.tables, scope)
    if len(scope.sources) == 1:
        session.columns(scope.sources[0].table, [e.target.column for e in statement.assignments])
    places = [scope.find(each.target) for each in statement.assignments]
    setters = {place.source: Setter(place.source, scope, statement.ignore) for place in places}
    scope.targets = _targets(list(setters))
    session.count_change(places[0].source.table)
    join.narrow(rows.where)
    for place, assignment in zip(places, statement.assignments, strict=True):
        setters[place.source].add(place, assignment)
    picked, changed = _picked(join.picks("all"), rows, scope), set()
    for combination in picked:
        for source, (key, cells) in zip(scope.sources, combination, strict=True):
            source.key, source.cells = key, cells
        for source, setter in setters.items():
            if source.key in source.table.rows and (source, source.key) not in changed:
                changed.add((source, source.key))
                setter.change(source.key, session.origin)
    first = next(iter(setters.values()))
    if len(scope.sources) == 1 and session.partial_tables and session.is_own:
        _guess(join, first, session)
    if not picked:
        _report_no_row(first.source.table.name, session)


def delete(statement: Delete, session: Session) -> None:
    """Apply a DELETE."""
    rows = statement.rows
    aliases = [table.alias for table in rows.tables]
    for alias in statement.targets:
        if alias not in aliases:
            raise refused(Code.UNKNOWN_TARGET, unknown("table", alias, aliases).cause)
    if _is_skipped(rows, statement.targets, session):
        return
    scope = queries.statement_scope(session, session.is_strict and not statement.ignore)
    join = Join(rows.tables, scope)
    targets = [source for source in scope.sources if source.alias in statement.targets]
    scope.targets = _targets(targets)
    session.count_change(targets[0].table)
    join.narrow(rows.where)
    for combination in _picked(join.picks("none"), rows, scope):
        for source, (key, _) in zip(scope.sources, combination, strict=True):
            if source in targets and key in source.table.rows:
                source.table.remove(key)
    if len(aliases) == 1 and rows.where is None and rows.limit is None:
        targets[0].table.whole = True


def _is_skipped(rows: Select, aliases: Sequence[str], session: Session) -> bool:
    """Tell whether a statement changes only tables that drypull does not read, and count it."""
    names = [each.table for each in rows.tables if each.alias in aliases]
    if not names or any(not isinstance(each, str) or session.table(each) for each in names):
        return False
    session.statements[str(names[0]).lower()] += 1
    return True


def _targets(sources: Sequence[Source]) -> frozenset[str]:
    for source in sources:
        if source.is_derived:
            raise refused(Code.NOT_A_TARGET, f"{source.alias} is a query, and cannot be changed")
    return frozenset(source.table.name for source in sources)


def _picked(picks: Iterator[None], rows: Select, scope: Scope) -> list[_Picked]:
    def stand() -> _Picked:
        return [(source.key, source.cells) for source in scope.sources]

    order = [compiled(each.value, scope) for each in rows.order]
    return queries.limited(queries.ordered(picks, stand, rows, order), rows)


def _guess(join: Join, setter: Setter, session: Session) -> None:
    """Keep what the UPDATE says of each row that it names by key, and that the input lacks."""
    table = setter.source.table
    key = set(table.shape.primary_key)
    if session.database.is_whole(table.name) or not key:
        return
    guessed = session.database.guessed.setdefault(table.name, Table(table.name, table.shape, False))
    if guessed.shape is not table.shape:
        guessed.reshape(table.shape, {})
    for equal in join.first_wanted():
        if not key <= equal.keys() or table.find([{name: equal[name] for name in key}]):
            continue
        cells = [equal.get(column.name, column.default) for column in table.shape.columns]
        for earlier in guessed.holders(cells):
            cells = list(guessed.rows[earlier].cells)
        try:
            cells = setter.new_cells(cells)
        except Refused:
            # The real row's values may well suit what the defaults do not.
            continue
        for earlier in guessed.holders(cells):
            guessed.remove(earlier)
        guessed.add(cells, session.origin)


def _report_no_row(table: str, session: Session) -> None:
    if session.partial_tables:
        message = f"this UPDATE matches no row here; your server's {table} may have one"
        session.report("stand_in", "update_of_missing_row", message, table)
    else:
        message = f"the UPDATE at line {session.origin.line} matches no row of {table}"
        session.report("warning", "update_matches_nothing", message, table)
