"""INSERT, REPLACE, UPDATE and DELETE, with MySQL's meaning."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from sqlglot import exp

from drypull_core.azerothcore.sql import statements
from drypull_core.azerothcore.sql.queries import Queries, parse
from drypull_core.azerothcore.tables.rows import Value
from drypull_core.azerothcore.tables.shapes import Column, Shape
from drypull_core.packs.pack import Pack, Unsupported
from drypull_core.support.errors import BadInput, unknown
from drypull_core.support.files import Origin

_VALUES = re.compile(r"(\s*+(?:\([^()]*+\))?+\s*+)VALUES?\s*+(?=\()", re.IGNORECASE)
_TAIL = re.compile(r"\s*+(?:\Z|(?:ON|AS)\b)", re.IGNORECASE)

_Given = tuple[Sequence[Value], Sequence[int], int]
"""A row's values, the places among them that say DEFAULT, and its line in the statement."""


class Changes:
    """Applies statements. `origin` is where the current one starts."""

    def __init__(self, queries: Queries, pack: Pack) -> None:
        self.queries, self.database, self.pack = queries, queries.database, pack
        self.origin = Origin()
        self.on_row: Callable[[int], None] = lambda at: None
        """Told how far into a long INSERT the work is."""

    def insert(self, name: str, verb: str, rest: str) -> None:
        """Add the rows in `rest`, which is all that follows the table's name."""
        given: Iterable[_Given]
        if head := _VALUES.match(rest):
            rows = list(statements.rows(rest, head.end()))
            tail, breaks = rest[rows[-1].end :], rest.count("\n", head.end(1), rows[-1].end)
            if not (after := _TAIL.match(tail)):
                line = rest.count("\n", 0, rows[-1].end) + 1
                raise BadInput("expected a comma or a semicolon after this row", line=line)
            gap = "\n" * breaks if after[0].strip() else ""
            tree = parse(f"INSERT INTO t {head[1]} VALUES (0){gap}{tail}")
            given = self._evaluated(name, rest, rows)
        else:
            tree = parse(f"INSERT INTO t {rest}")
            given = self._selected(tree.expression)
        if not isinstance(tree, exp.Insert):
            raise Unsupported("this form of INSERT is not modelled")
        self._add(name, verb, [each.name.lower() for each in tree.this.expressions], given, tree)

    def add_rows(self, name: str, rows: Iterable[Sequence[Value]]) -> None:
        """Add whole rows."""
        self._add(name, "INSERT", [], ((row, (), 1) for row in rows), exp.Insert())

    def update(self, tree: exp.Expr, verb: str) -> None:
        """Apply an UPDATE."""
        pairs = _assignments(tree.expressions)
        aliases = {column.table.lower() for column, _ in pairs} - {""}
        if len(aliases) > 1:
            raise Unsupported("an UPDATE of several tables at once is not modelled")
        table = _named_table(tree, next(iter(aliases), ""))
        if not self._imported(name := table.name.lower()):
            return
        self._have_columns(name, [column.name.lower() for column, _ in pairs])
        first, *later = [pairs] if tree.this.args.get("joins") else _steps(pairs)
        picked = self._picked(tree, table, self._sources(name, first))
        for row_id, cells in picked.items():
            self._store(name, row_id, first, cells, verb)
            for step in later:
                self._set(table, row_id, step, {}, verb)
        if not picked:
            self.pack.note("left out", f"UPDATE {name}", "it matches no row here", self.origin)

    def delete(self, tree: exp.Expr) -> None:
        """Apply a DELETE."""
        if tree.args.get("using"):
            raise Unsupported("DELETE ... USING is not modelled")
        aliases = [each.name.lower() for each in tree.args.get("tables") or ()] or [""]
        tables = [_named_table(tree, alias) for alias in aliases]
        kept = [table for table in tables if self._imported(table.name.lower())]
        for table, row_ids in [(table, self._picked(tree, table, [])) for table in kept]:
            self.database.delete(table.name.lower(), row_ids)

    def _imported(self, name: str) -> bool:
        if not self.queries.ready(name):
            self.pack.skipped[name] += 1
        return name in self.database.shapes

    def _evaluated(self, name: str, text: str, rows: Iterable[statements.Row]) -> Iterator[_Given]:
        line, counted = 1, 0
        for row in rows:
            line, counted = line + text.count("\n", counted, row.start), row.start
            self.on_row(row.start)
            if row.values is not None:
                yield row.values, (), line
                continue
            try:
                cells = parse(f"INSERT INTO t VALUES {text[row.start : row.end]}").expression
                yield *self._cells(cells.expressions[0].expressions), line
            except BadInput as error:
                raise BadInput(error.cause, line=line + (error.line or 1) - 1) from None
            except Unsupported as error:
                self.pack.note("left out", f"a row of {name}", str(error), self._at(line))

    def _selected(self, source: exp.Expr | None) -> list[_Given]:
        if isinstance(source, exp.Values):
            return [(*self._cells(row.expressions), 1) for row in source.expressions]
        if not isinstance(source, exp.Query):
            raise BadInput("expected VALUES, SET or SELECT after the table")
        return [(row, (), 1) for row in self.queries.rows(source.unnest())]

    def _cells(self, cells: Sequence[exp.Expr]) -> tuple[list[Value], list[int]]:
        if alias := next((cell for cell in cells if isinstance(cell, exp.Alias)), None):
            raise BadInput(f"expected a comma before {alias.alias[:40]!r}")
        defaults = [at for at, cell in enumerate(cells) if _is_default(cell)]
        known = [exp.Null() if _is_default(cell) else cell for cell in cells]
        return self.queries.values(known), defaults

    def _add(
        self, name: str, verb: str, named: list[str], given: Iterable[_Given], tree: exp.Expr
    ) -> None:
        conflict = tree.args.get("conflict")
        pairs = _assignments(conflict.expressions) if conflict else []
        self._have_columns(name, [*named, *(column.name.lower() for column, _ in pairs)])
        shape, insert = self.database.shapes[name], self.database.inserter(name, verb)
        fill = _filler(name, shape, named)
        steps = _steps(_with_new_row(pairs, tree, shape)) if pairs else []
        for values, defaults, line in given:
            try:
                cells = fill(values, defaults)
                if steps and (holder := self.database.holder(name, cells)) is not None:
                    new = {f"new{at}": cell for at, cell in enumerate(cells)}
                    for step in steps:
                        self._set(exp.table_(name), holder, step, new, "UPDATE")
                else:
                    insert(cells, self._at(line))
            except BadInput as error:
                raise BadInput(error.cause, line=line) from None

    def _have_columns(self, name: str, wanted: Sequence[str]) -> None:
        """Refuse an unknown column; but a table that the input did not create may well have it."""
        shape = self.database.shapes[name]
        known = set(shape.names)
        if not (extra := [each for each in dict.fromkeys(wanted) if each not in known]):
            return
        if not shape.assumed:
            raise unknown(f"column of {name}", extra[0], known)
        for each in extra if not shape.partial else ():
            reason = unknown("column", each, known).cause.partition("; choose")[0]
            self.pack.note("left out", name, reason, self.origin)
        wider = shape.copy()
        wider.columns += (Column(each, listed=False) for each in extra)
        self.database.define(name, wider)

    def _picked(
        self, tree: exp.Expr, table: exp.Table, sources: Sequence[exp.Expr]
    ) -> dict[int, Sequence[Value]]:
        """Return the ids of the rows that a statement selects, each with its new values."""
        row_id = exp.column("_rowid_", table.alias_or_name)
        query = exp.Select(expressions=[row_id, *sources], from_=exp.From(this=tree.this.copy()))
        for part in ("where", "order", "limit", "with_"):
            if clause := tree.args.get(part):
                query.set(part, clause.copy())
        return {row[0]: row[1:] for row in self.queries.rows(query) if isinstance(row[0], int)}

    def _sources(self, name: str, pairs: _Pairs) -> list[exp.Expr]:
        shape = self.database.shapes[name]
        return [
            exp.convert(shape.columns[shape.names.index(column.name.lower())].default)
            if _is_default(source)
            else source.copy()
            for column, source in pairs
        ]

    def _set(
        self, table: exp.Table, row_id: int, pairs: _Pairs, given: Mapping[str, Value], verb: str
    ) -> None:
        name = table.name.lower()
        query = exp.Select(expressions=self._sources(name, pairs)).from_(table.copy())
        for cells in self.queries.rows(query.where(exp.column("_rowid_").eq(row_id)), given):
            self._store(name, row_id, pairs, cells, verb)

    def _store(
        self, name: str, row_id: int, pairs: _Pairs, cells: Sequence[Value], verb: str
    ) -> None:
        shape = self.database.shapes[name]
        columns = [shape.columns[shape.names.index(column.name.lower())] for column, _ in pairs]
        new = {each.name: cell for each, cell in zip(columns, cells, strict=False)}
        self.database.update(name, row_id, new, verb)

    def _at(self, line: int) -> Origin:
        return Origin(self.origin.file, (self.origin.line or 1) + line - 1)


_Pairs = Sequence[tuple[exp.Column, exp.Expr]]


def _filler(
    name: str, shape: Shape, named: Sequence[str]
) -> Callable[[Sequence[Value], Sequence[int]], list[Value]]:
    """Return a function that makes a whole row from the values for the named columns."""
    columns = shape.columns
    listed = [at for at, column in enumerate(columns) if column.listed]
    places = [shape.names.index(each) for each in named] or listed
    whole = places == list(range(len(columns)))
    blank = [column.default for column in columns]
    special = [at for at, column in enumerate(columns) if column.choices or column.counts_up]

    def fill(values: Sequence[Value], defaults: Sequence[int]) -> list[Value]:
        if len(values) != len(places):
            hint = "; name the columns, or import its CREATE TABLE too"
            hint *= shape.assumed and not named
            raise BadInput(f"{len(values)} values for {len(places)} columns of {name}{hint}")
        cells = list(values if whole else blank)
        for at, value in () if whole else zip(places, values, strict=True):
            cells[at] = value
        for each in defaults:
            cells[places[each]] = blank[places[each]]
        for at in special:
            if columns[at].counts_up:
                cells[at] = cells[at] or shape.next_id
                if re.fullmatch(r"[0-9]{1,18}", str(cells[at])):
                    shape.next_id = max(shape.next_id, int(str(cells[at])) + 1)
        return cells

    return fill


def _assignments(expressions: Sequence[exp.Expr]) -> _Pairs:
    pairs = []
    for each in expressions:
        # `a = b OR c` comes parsed as a test, with the assignment at its far left.
        whole = equals = each.copy()
        while isinstance(equals, exp.Binary | exp.Predicate) and not (
            isinstance(equals, exp.EQ) and isinstance(equals.this, exp.Column)
        ):
            equals = equals.this
        if not isinstance(equals, exp.EQ):
            raise BadInput("expected `column = value` after SET")
        column, source = equals.this, equals.expression
        if equals is not whole:
            equals.replace(source)
        pairs.append((column, source if equals is whole else whole))
    if not pairs:
        raise BadInput("expected `column = value` after SET")
    return pairs


def _steps(pairs: _Pairs) -> list[_Pairs]:
    """In MySQL an assignment sees those before it, so one that reads them starts a new step."""
    steps: list[list[tuple[exp.Column, exp.Expr]]] = [[]]
    for column, source in pairs:
        assigned = {each.name.lower() for each, _ in steps[-1]}
        if any(each.name.lower() in assigned for each in source.find_all(exp.Column)):
            steps.append([])
        steps[-1].append((column, source))
    return list(steps)


def _with_new_row(pairs: _Pairs, tree: exp.Expr, shape: Shape) -> _Pairs:
    """Put placeholders for ON DUPLICATE KEY UPDATE's `VALUES(a)`, and for `new.a`."""
    alias = tree.expression.alias.lower()

    def swap(node: exp.Expr) -> exp.Expr:
        if isinstance(node, exp.Anonymous) and node.name.upper() == "VALUES" and node.expressions:
            name = node.expressions[0].name
        elif isinstance(node, exp.Column) and alias and node.table.lower() == alias:
            name = node.name
        else:
            return node
        return exp.Placeholder(this=f"new{shape.names.index(name.lower())}")

    return [(column, source.transform(swap)) for column, source in pairs]


def _named_table(tree: exp.Expr, alias: str) -> exp.Table:
    """Return the table of an UPDATE or DELETE that goes by `alias`, or else the first."""
    tables = list(tree.this.find_all(exp.Table)) if isinstance(tree.this, exp.Table) else []
    for table in tables:
        if alias in ("", table.alias_or_name.lower()):
            return table
    raise unknown("table", alias, [table.alias_or_name for table in tables])


def _is_default(cell: exp.Expr) -> bool:
    return isinstance(cell, exp.Var | exp.Column) and cell.name.upper() == "DEFAULT"
