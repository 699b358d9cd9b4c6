"""Finding the rows that FROM and WHERE pick, by index wherever a condition names their values."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from drypull_core.azerothcore.sql.errors import Code, Unsupported, refused
from drypull_core.azerothcore.sql.expressions import compiled, condition
from drypull_core.azerothcore.sql.functions import FUNCTIONS
from drypull_core.azerothcore.sql.scope import Scope, Source
from drypull_core.azerothcore.sql.syntax.tree import (
    Call,
    Constant,
    Expression,
    From,
    Name,
    Variable,
)
from drypull_core.azerothcore.sql.table import EVERY_ROW, Table, Wanted
from drypull_core.azerothcore.tables.shapes import Column, Shape

_MAX_LOOKUPS = 5000

_Plan = Callable[[], Wanted]
"""Gives rows among which are all that a condition can hold for."""


class _Step(NamedTuple):
    source: Source
    plan: _Plan
    on: Callable[[], object]
    is_left_join: bool


class Join:
    """Puts its tables into `scope`. `picks` stands them on each combination that holds."""

    def __init__(self, tables: Sequence[From], scope: Scope) -> None:
        self._scope = scope
        self._derived: list[Callable[[], None]] = []
        self._joins = [(self._add(table), table.is_left_join) for table in tables]
        self._where = condition(None, scope)
        self._steps: list[_Step] = []

    def narrow(self, where: Expression | None) -> None:
        """Compile the conditions. This must come before `picks`."""
        scope = self._scope
        self._where = condition(where, scope)
        for at, (on, is_left_join) in enumerate(self._joins):
            source, holds = scope.sources[at], condition(on, scope)
            # A row that WHERE rejects must still count as the LEFT JOIN's match.
            known = [on] if is_left_join else [on, where]
            narrowing = Call("AND", [each for each in known if each is not None])
            plan = _Planner(scope, source, scope.sources[at:]).plan(narrowing)
            self._steps.append(_Step(source, plan, holds, is_left_join))

    def picks(self, note: Literal["all", "last", "none"]) -> Iterator[None]:
        """Stand on each picked combination. `note` says which are added to `rows_read`."""
        for fill in self._derived:
            fill()
        session = self._scope.session
        sources = [each for each in self._scope.sources if not each.is_derived]
        is_noted = note != "none" and session.is_own and session.database.base is not None
        rows = []
        for _ in self._combinations(0):
            if not self._where():
                continue
            if is_noted:
                rows = [(s.table.name, s.table.rows[s.key]) for s in sources if s.cells]
                session.database.rows_read += rows if note == "all" else ()
            yield
        session.database.rows_read += rows if note == "last" else ()

    def first_wanted(self) -> Wanted:
        """Return the rows of the first table that the conditions name."""
        return self._steps[0].plan()

    def _combinations(self, depth: int) -> Iterator[None]:
        if depth == len(self._steps):
            yield
            return
        source, plan, on, is_left_join = self._steps[depth]
        keys, matched = source.table.find(plan()), False
        self._scope.session.step(len(keys) + 1)
        rows = source.table.rows
        for key in keys:
            source.key, source.cells = key, rows[key].cells
            if on():
                matched = True
                yield from self._combinations(depth + 1)
        if is_left_join and not matched:
            source.key, source.cells = None, ()
            yield from self._combinations(depth + 1)

    def _add(self, table: From) -> Expression | None:
        """Add a table to the scope, and return the condition that joins it."""
        scope = self._scope
        if any(each.alias == table.alias for each in scope.sources):
            raise refused(Code.DUPLICATE_ALIAS, f"{table.alias} is here twice; give each an alias")
        source = self._source(table)
        earlier = [scope.find(Name(column)).source.alias for column in table.using]
        source.shared = table.using
        scope.sources.append(source)
        same = [
            Call("=", [Name(column, table.alias), Name(column, alias)])
            for column, alias in zip(table.using, earlier, strict=True)
        ]
        return Call("AND", same) if same else table.on

    def _source(self, table: From) -> Source:
        scope, session = self._scope, self._scope.session
        if isinstance(table.table, str):
            if (found := session.table(table.table)) is None:
                raise Unsupported(
                    f"it reads {table.table[:64]}, a table that drypull does not keep"
                )
            if found.name in scope.targets and not (scope.inserts and table.alias != found.name):
                cause = (
                    f"MySQL lets no subquery read {found.name} while the statement changes it;"
                    " put the subquery's result in a variable, or wrap it: (SELECT * FROM (...) t)"
                )
                raise refused(Code.READS_ITS_TARGET, cause)
            if not (found.whole or session.database.whole):
                session.partial_tables.add(found.name)
            return Source(table.alias, found)
        apart = Scope(session, scope.compile_query, scope.strict)
        apart.guesses = scope.guesses
        query = scope.compile_query(table.table, apart)
        shape = Shape([_of_result(column) for column in query.columns])
        if len(shape.positions) < len(shape.columns):
            raise refused(Code.DUPLICATE_COLUMN, f"{table.alias} has two columns of one name")
        derived = Table(table.alias, shape, whole=True)

        def fill() -> None:
            for cells in () if derived.rows else query.rows():
                derived.add(cells, session.origin)  # type: ignore[arg-type]

        self._derived.append(fill)
        return Source(table.alias, derived, is_derived=True)


def _of_result(column: Column) -> Column:
    return column._replace(listed=True, counts_up=False)


class _Planner:
    """Turns a condition into look-ups in one source. The `pending` sources stand on no row yet."""

    def __init__(self, scope: Scope, source: Source, pending: Sequence[Source]) -> None:
        self._scope, self._source, self._pending = scope, source, pending

    def plan(self, node: Expression) -> _Plan:
        if not isinstance(node, Call) or not node.arguments:
            return _every_row
        first, *rest = node.arguments
        if node.name in ("AND", "OR"):
            parts = [self.plan(each) for each in node.arguments]
            combine = _all_of if node.name == "AND" else _any_of
            return lambda: combine([part() for part in parts])
        if node.name in ("=", "IN") and isinstance(first, Call) and first.name == "ROW":
            rows = [
                each.arguments for each in rest if isinstance(each, Call) and each.name == "ROW"
            ]
            if len(rows) < len(rest):
                return _every_row
            pairs = [zip(first.arguments, row, strict=True) for row in rows]
            tests = [Call("AND", [Call("=", pair) for pair in row]) for row in pairs]
            return self.plan(Call("OR", tests))
        if node.name == "=" and self._column(first) is None:
            first, rest = rest[0], [first]
        column = self._column(first)
        if column is None or node.name not in ("=", "IN", "BETWEEN"):
            return _every_row
        if not all(map(self._is_known, rest)):
            return _every_row
        return self._lookups(column, rest, node.name == "BETWEEN")

    def _lookups(self, column: Column, nodes: Sequence[Expression], is_range: bool) -> _Plan:
        parts = [compiled(each, self._scope) for each in nodes]

        def wanted() -> Wanted:
            given = [value for part in parts if (value := part()) is not None]
            if column.kind != "integer":
                texts = [each for each in given if type(each) is str]
                if is_range or len(texts) < len(given):
                    return EVERY_ROW
                return [{column.name: each} for each in texts]
            whole = [each for each in given if type(each) is int]
            if len(whole) < len(given):
                return EVERY_ROW
            if is_range and len(whole) == len(parts):
                if whole[1] - whole[0] > _MAX_LOOKUPS:
                    return EVERY_ROW
                whole = list(range(whole[0], whole[1] + 1))
            return [{column.name: each} for each in whole]

        return wanted

    def _column(self, node: Expression) -> Column | None:
        if (
            not isinstance(node, Name)
            or (place := self._scope.find(node)).source is not self._source
        ):
            return None
        is_indexed = place.column.kind in ("integer", "char", "varchar")
        return place.column if is_indexed else None

    def _is_known(self, node: Expression) -> bool:
        if isinstance(node, Name):
            return self._scope.find(node).source not in self._pending
        if isinstance(node, Call):
            return node.name in FUNCTIONS and all(map(self._is_known, node.arguments))
        return isinstance(node, Constant) or (isinstance(node, Variable) and node.value is None)


def _every_row() -> Wanted:
    return EVERY_ROW


def _all_of(parts: list[Wanted]) -> Wanted:
    """A part that would make too many look-ups is left to the condition itself."""
    combined = EVERY_ROW
    for part in sorted(parts, key=len):
        if len(combined) == 1 or len(combined) * len(part) <= _MAX_LOOKUPS:
            combined = [{**one, **other} for one in combined for other in part]
    return combined


def _any_of(parts: list[Wanted]) -> Wanted:
    return [equal for part in parts for equal in part]
