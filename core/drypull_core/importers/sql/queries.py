"""Parsing MySQL with sqlglot, and asking SQLite what its expressions come to."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from functools import lru_cache

import sqlglot
from sqlglot import exp

from drypull_core.errors import BadInput, unknown
from drypull_core.importers.pack import Unfit
from drypull_core.importers.sql.database import Database
from drypull_core.importers.sql.statements import Value
from drypull_core.importers.sql.tables import STOCK

_PARSED_BYTES = 2**20
# From loosest to tightest in MySQL. sqlglot and SQLite both read these as one level.
_BIT_LEVELS: tuple[tuple[type[exp.Expr], ...], ...] = (
    (exp.BitwiseOr,),
    (exp.BitwiseAnd,),
    (exp.BitwiseLeftShift, exp.BitwiseRightShift),
    (exp.BitwiseXor,),
)
_BITWISE = tuple(kind for level in _BIT_LEVELS for kind in level)
_VARYING = (exp.Rand, exp.CurrentTimestamp, exp.CurrentDate, exp.CurrentTime)

# Whatever it would warn of is reported as a note.
logging.getLogger("sqlglot").addHandler(logging.NullHandler())


def parse(text: str) -> exp.Expr:
    """Return the tree of a statement or expression. An error's line counts from the text's."""
    if len(text) > _PARSED_BYTES:
        raise BadInput("this is over the limit of 1 MiB for anything but an INSERT's rows")
    return _parsed(text).copy()


@lru_cache(maxsize=64)
def _parsed(text: str) -> exp.Expr:
    try:
        return sqlglot.parse_one(text, read="mysql")
    except sqlglot.ParseError as error:
        first = error.errors[0] if error.errors else {}
        near = f" at {first['highlight'][:40]!r}" if first.get("highlight") else ""
        cause = f"this is not valid SQL{near}; is a comma, quote or semicolon missing?"
        raise BadInput(cause, line=first.get("line")) from None
    except RecursionError:
        raise BadInput("this statement is nested too deeply") from None
    except Exception:  # On nonsense, sqlglot may raise anything.
        raise BadInput("this is not valid SQL") from None


class Queries:
    """Evaluates expressions against the database and the `@variables`."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.variables: dict[str, Value | Unfit] = {}
        """A variable whose own statement could not be run holds the reason."""
        self.unset: list[str] = []
        """Variables that were read before they were set, for the caller to report."""

    def values(self, expressions: Sequence[exp.Expr]) -> list[Value]:
        """Return what each expression comes to."""
        return list(self.rows(exp.Select(expressions=list(expressions)))[0]) if expressions else []

    def rows(
        self, query: exp.Expr, given: Mapping[str, Value] | None = None
    ) -> list[tuple[Value, ...]]:
        """Return a query's rows. `given` fills its placeholders."""
        query, bound = exp.Paren(this=query.copy()), dict(given or {})
        self._ready_tables(query)
        try:
            # Innermost first, so that each replacement is made of finished parts.
            for node in reversed(list(query.walk())):
                if (better := self._for_sqlite(node, bound)) is not node:
                    node.replace(better)
            sql = query.this.sql("sqlite", unsupported_level=sqlglot.ErrorLevel.RAISE, copy=False)
        except Unfit:
            raise
        except Exception:  # As in `_parsed`.
            raise Unfit("it uses SQL that cannot be run here") from None
        try:
            return self.database.select(sql, bound)
        except Unfit as error:
            raise self._misspelt(query, str(error)) or error from None

    def ready(self, name: str) -> bool:
        """Tell whether a table is imported, taking a server's own as there from the start."""
        if name in STOCK and name not in self.database.shapes:
            self.database.define(name, STOCK[name].copy())
        return name in self.database.shapes

    def _ready_tables(self, query: exp.Expr) -> None:
        own = {each.alias.lower() for each in query.find_all(exp.CTE)}
        for table in list(query.find_all(exp.Table)):
            name = table.name.lower()
            if name == "dual" and isinstance(table.parent, exp.From):
                table.parent.pop()
            elif name not in own and not self.ready(name):
                raise Unfit(f"it reads the table {name[:64]!r}, which is not imported")

    def _misspelt(self, query: exp.Expr, reason: str) -> BadInput | None:
        """A column that a table created by the input lacks is the user's error."""
        _, found, column = reason.partition("no such column: ")
        shapes = [self.database.shapes.get(each.name.lower()) for each in query.find_all(exp.Table)]
        if not found or any(shape is None or shape.assumed for shape in shapes):
            return None
        if not shapes:
            return BadInput(f"{column[:40]!r} is not a value; is a quote or an @ missing?")
        return unknown("column", column, [name for each in shapes if each for name in each.names])

    def _for_sqlite(self, node: exp.Expr, bound: dict[str, Value]) -> exp.Expr:
        if isinstance(node, exp.PropertyEQ):
            raise Unfit("setting a variable inside an expression is not modelled")
        if isinstance(node, _VARYING):
            raise Unfit("it depends on chance or the clock, and an import must repeat exactly")
        if isinstance(node, exp.SessionParameter):
            raise Unfit("it reads a setting of the server")
        if isinstance(node, exp.Parameter):
            return _bind(self._variable(node.name.lower()), bound)
        if isinstance(node, exp.HexString | exp.BitString):
            return _bind(int(node.name, 16 if isinstance(node, exp.HexString) else 2), bound)
        if isinstance(node, exp.Introducer | exp.Collate):
            kept: exp.Expr = node.expression if isinstance(node, exp.Introducer) else node.this
            return kept
        if isinstance(node, exp.National):
            return exp.Literal.string(node.name)
        if isinstance(node, exp.Concat):
            return exp.Anonymous(this="concat", expressions=node.expressions)
        if isinstance(node, exp.Like) and not isinstance(node.parent, exp.Escape):
            return exp.Escape(this=node.copy(), expression=exp.Literal.string("\\"))
        if isinstance(node, exp.Table | exp.Column):
            node.set("db", None)
        if isinstance(node, exp.Identifier):
            # SQLite takes an unknown name in double quotes for a string, but not one in backticks.
            return exp.Var(this="`" + node.name.replace("`", "``") + "`")
        if isinstance(node, _BITWISE) and not isinstance(node.parent, _BITWISE):
            return _regrouped(node)
        return node

    def _variable(self, name: str) -> Value:
        if name not in self.variables:
            self.unset.append(name)
        value = self.variables.setdefault(name, None)
        if isinstance(value, Unfit):
            raise Unfit(f"it needs @{name}, whose value is not known")
        return value


def _bind(value: Value, bound: dict[str, Value]) -> exp.Expr:
    name = f"v{len(bound)}"
    bound[name] = value
    return exp.Placeholder(this=name)


def _regrouped(last: exp.Expr) -> exp.Expr:
    """Bracket a run of bit operators by MySQL's precedence."""
    operands: list[exp.Expr] = []
    operators: list[type[exp.Expr]] = []
    while isinstance(last, _BITWISE):
        operands.insert(0, last.expression)
        operators.insert(0, type(last))
        last = last.this
    operands.insert(0, last)
    for level in reversed(_BIT_LEVELS):
        while (at := next((n for n, each in enumerate(operators) if each in level), -1)) >= 0:
            operands[at : at + 2] = [_joined(operators.pop(at), *operands[at : at + 2])]
    return operands[0]


def _joined(operator: type[exp.Expr], left: exp.Expr, right: exp.Expr) -> exp.Expr:
    if operator is not exp.BitwiseXor:
        return exp.Paren(this=operator(this=left, expression=right))
    if isinstance(left, exp.Binary) or isinstance(right, exp.Binary):
        raise Unfit("^ beside a sum or product needs brackets")
    return exp.Anonymous(this="bit_xor", expressions=[left, right])
