"""What the parsers make of a statement. Names are in lower case."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from drypull_core.azerothcore.sql.values import Scalar


class Constant(NamedTuple):
    value: Scalar


class Name(NamedTuple):
    """A column, or `*`."""

    column: str
    table: str = ""


class Variable(NamedTuple):
    """`@name`, or with a value, `@name := value`. A setting's name starts with `@@`."""

    name: str
    value: Expression | None = None


class Call(NamedTuple):
    """A function or an operator, named in capitals."""

    name: str
    arguments: Sequence[Expression] = ()
    distinct: bool = False


class Item(NamedTuple):
    """One column of a SELECT."""

    value: Expression
    name: str


class Ordering(NamedTuple):
    value: Expression
    descending: bool


class From(NamedTuple):
    """A table, or a query in its place, with how it joins those before it."""

    table: str | Query
    alias: str
    on: Expression | None = None
    using: Sequence[str] = ()
    is_left_join: bool = False


class Limit(NamedTuple):
    offset: int
    rows: int


class Select(NamedTuple):
    items: Sequence[Item]
    tables: Sequence[From] = ()
    where: Expression | None = None
    order: Sequence[Ordering] = ()
    limit: Limit | None = None
    group: Sequence[Expression] = ()
    having: Expression | None = None
    distinct: bool = False


class Union(NamedTuple):
    parts: Sequence[Query]
    distinct: bool


Query = Select | Union
Expression = Constant | Name | Variable | Call | Select | Union

DEFAULT = Call("DEFAULT")
"""The bare word, in place of a value."""


class Assignment(NamedTuple):
    target: Name
    value: Expression


class ValuesRow(NamedTuple):
    """A row after VALUES, and where it stands in the statement."""

    start: int
    end: int
    values: Sequence[Expression] | None
    """None for plain literals, which are read straight from the text: a dump has millions."""


class Insert(NamedTuple):
    """An INSERT or a REPLACE."""

    table: str
    columns: Sequence[str]
    rows: Sequence[ValuesRow]
    query: Query | None
    replace: bool
    ignore: bool
    on_duplicate: Sequence[Assignment]
    row_alias: str


class Update(NamedTuple):
    rows: Select
    assignments: Sequence[Assignment]
    ignore: bool


class Delete(NamedTuple):
    rows: Select
    targets: Sequence[str]
    ignore: bool
