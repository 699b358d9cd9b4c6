"""SELECT: its columns, groups, order and limit, over the rows that `joins` finds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from drypull_core.azerothcore.sql import values
from drypull_core.azerothcore.sql.errors import Code, refused
from drypull_core.azerothcore.sql.expressions import cell, compiled, condition
from drypull_core.azerothcore.sql.functions import AGGREGATES
from drypull_core.azerothcore.sql.joins import Join
from drypull_core.azerothcore.sql.scope import Compiled, CompiledQuery, Place, Scope
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.sql.syntax.tree import (
    Call,
    Constant,
    Expression,
    Item,
    Name,
    Query,
    Select,
    Union,
)
from drypull_core.azerothcore.sql.values import Scalar
from drypull_core.azerothcore.tables.shapes import Column
from drypull_core.support.errors import BadInput, unknown

T = TypeVar("T")
_Cells = tuple[Scalar, ...]

MAX_RESULT_BYTES = 256 * 2**20
_CELL_BYTES = 16


def statement_scope(session: Session, strict: bool) -> Scope:
    """Return the outermost scope of a statement."""
    return Scope(session, compile_query, strict)


def compile_query(query: Query, outer: Scope) -> CompiledQuery:
    """Compile a query. One that does not depend on the rows around it runs only once."""
    scope = outer.inner()
    found = _union(query, scope) if isinstance(query, Union) else _select(query, scope)
    return found if scope.varies else found._replace(rows=cache(found.rows))


def ordered(
    rows: Iterable[object], keep: Callable[[], T], query: Select, keys: Sequence[Compiled]
) -> list[T]:
    """Return what `keep` makes of each row, in the query's order. `keys` are its ORDER BY's."""
    found: list[tuple[Any, ...]] = [
        (keep(), *(values.sort_key(key()) for key in keys)) for _ in rows
    ]
    for at, ordering in reversed(list(enumerate(query.order, 1))):
        found.sort(key=lambda each: each[at], reverse=ordering.descending)
    return [each[0] for each in found]


def limited(rows: list[T], query: Select) -> list[T]:
    return rows[query.limit.offset :][: query.limit.rows] if query.limit else rows


def _union(union: Union, scope: Scope) -> CompiledQuery:
    parts = [compile_query(part, scope) for part in union.parts]
    if len({len(part.columns) for part in parts}) > 1:
        raise refused(Code.COLUMN_COUNTS_DIFFER, "the SELECTs of a UNION differ in their columns")

    def rows() -> Sequence[_Cells]:
        found = [row for part in parts for row in part.rows()]
        scope.session.step(len(found))
        return _distinct(found) if union.distinct else found

    return CompiledQuery([Column(column.name) for column in parts[0].columns], rows)


def _select(select: Select, scope: Scope) -> CompiledQuery:
    join = Join(select.tables, scope)
    join.narrow(select.where)
    group: list[list[Sequence[Scalar]]] = []
    scope.group = group
    results = [result for item in select.items for result in _results(item, scope)]
    columns, parts = [column for column, _ in results], [part for _, part in results]
    scope.aliases = {column.name: part for column, part in results}

    def term(node: Expression) -> Compiled:
        if not isinstance(node, Constant) or not isinstance(node.value, int):
            return compiled(node, scope)
        if not 1 <= node.value <= len(parts):
            raise refused(Code.UNKNOWN_COLUMN, f"this SELECT has no column {node.value}")
        return parts[node.value - 1]

    grouping = [term(each) for each in select.group]
    having = condition(select.having, scope)
    order = [term(each.value) for each in select.order]

    if (grouping or scope.has_aggregate) and scope.session.has_mode("ONLY_FULL_GROUP_BY"):
        _check_grouped(select, scope)

    def rows() -> Sequence[_Cells]:
        stands: Iterable[None] = join.picks("all")
        if grouping or scope.has_aggregate:
            stands = _groups(join, grouping, scope, group)
        stands = (None for _ in stands if having())
        if select.limit and not order and not select.distinct:
            stands = islice(stands, min(sum(select.limit), 2**31))
        found = ordered(stands, _counted(parts), select, order)
        return limited(_distinct(found) if select.distinct else found, select)

    return CompiledQuery(columns, rows)


def _check_grouped(select: Select, scope: Scope) -> None:
    """Refuse a column that may differ within a group. With a WHERE or a join, it may not."""
    if len(scope.sources) != 1 or select.where is not None:
        return
    shape = scope.sources[0].table.shape
    grouped = {each.column if isinstance(each, Name) else "" for each in select.group}
    if not grouped <= shape.positions.keys():
        return
    if any(grouped.issuperset(key) for key in shape.keys.values()):
        return
    for name in (name for item in select.items for name in _bare_columns(item.value)):
        if name in shape.positions and name not in grouped:
            cause = f"{name} may differ among the rows; put it in GROUP BY, or in MAX() or MIN()"
            raise refused(Code.NOT_GROUPED if grouped else Code.NOT_AGGREGATED, cause)


def _bare_columns(node: Expression) -> Iterator[str]:
    if isinstance(node, Name):
        yield node.column
    elif isinstance(node, Call) and node.name not in AGGREGATES:
        for argument in node.arguments:
            yield from _bare_columns(argument)


def _results(item: Item, scope: Scope) -> list[tuple[Column, Compiled]]:
    node = item.value
    if not isinstance(node, Name):
        return [(Column(item.name), compiled(node, scope))]
    if node.column != "*":
        place = scope.find(node)
        return [(place.column._replace(name=item.name), cell(place))]
    sources = [each for each in scope.sources if node.table in ("", each.alias)]
    if not sources:
        cause = unknown("table", node.table, [each.alias for each in scope.sources]).cause
        raise refused(Code.UNKNOWN_TABLE, cause)
    return [
        (column, cell(Place(source, at)))
        for source in sources
        for at, column in enumerate(source.table.shape.columns)
        if column.listed and (node.table or column.name not in source.shared)
    ]


def _groups(
    join: Join, grouping: Sequence[Compiled], scope: Scope, group: list[list[Sequence[Scalar]]]
) -> Iterator[None]:
    """Fill `group` with each group in turn, and stand the sources on its first row."""
    groups: dict[_Cells, list[list[Sequence[Scalar]]]] = {} if grouping else {(): []}
    # The last row in key order is enough to give the usual MAX(id) again.
    for _ in join.picks("all" if grouping else "last"):
        key = tuple(values.comparable(part()) for part in grouping)
        groups.setdefault(key, []).append([source.cells for source in scope.sources])
    for members in groups.values():
        group[:] = members
        for at, source in enumerate(scope.sources):
            source.cells = members[0][at] if members else ()
        yield


def _counted(parts: Sequence[Compiled]) -> Callable[[], _Cells]:
    """Return a function that makes a result's row, and stops a result that outgrows memory."""
    size_bytes = 0

    def row() -> _Cells:
        nonlocal size_bytes
        cells = tuple([part() for part in parts])
        size_bytes += sum(len(each) for each in cells if isinstance(each, str))
        size_bytes += _CELL_BYTES * len(cells)
        if size_bytes > MAX_RESULT_BYTES:
            raise BadInput(f"a query's result is over the limit of {MAX_RESULT_BYTES // 2**20} MiB")
        return cells

    return row


def _distinct(rows: Iterable[_Cells]) -> list[_Cells]:
    first: dict[_Cells, _Cells] = {}
    for row in rows:
        first.setdefault(tuple(map(values.comparable, row)), row)
    return list(first.values())
