"""Parsing MySQL with sqlglot, and asking SQLite what its expressions come to."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from functools import lru_cache

import sqlglot
from sqlglot import exp

from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.tables.rows import Value
from drypull_core.azerothcore.tables.shapes import STOCK, Column, Shape
from drypull_core.packs.pack import Unsupported
from drypull_core.support.errors import BadInput, unknown
from drypull_core.support.files import Origin

_PARSED_BYTES = 2**20
_BITWISE = (exp.BitwiseOr, exp.BitwiseAnd, exp.BitwiseLeftShift, exp.BitwiseRightShift)
# An import must repeat exactly, so the clock stands still.
_CLOCK: dict[str, Value] = {
    **dict.fromkeys(("NOW", "SYSDATE", "CURRENT_TIMESTAMP"), "1970-01-01 00:00:00"),
    "CURRENT_DATE": "1970-01-01",
    "UNIX_TIMESTAMP": 0,
}
_SCHEMA = "acore_world"
_CATALOGUE = "information_schema.columns"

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
        # Some nestings make sqlglot try the same tokens again and again, without end.
        tree = sqlglot.parse_one(text, read="mysql", max_nodes=4 * len(text) + 2000)
    except sqlglot.ParseError as error:
        if "Maximum number of AST nodes" in str(error):
            raise BadInput("this statement is nested too deeply") from None
        first = error.errors[0] if error.errors else {}
        near = f" at {first['highlight'][:40]!r}" if first.get("highlight") else ""
        cause = f"this is not valid SQL{near}; is a comma, quote or semicolon missing?"
        raise BadInput(cause, line=first.get("line")) from None
    except RecursionError:
        raise BadInput("this statement is nested too deeply") from None
    except Exception:  # On nonsense, sqlglot may raise anything.
        raise BadInput("this is not valid SQL") from None
    if any(each is None for node in tree.walk() for each in node.expressions):
        raise BadInput("this is not valid SQL; is there a comma too many?")
    return tree


class Queries:
    """Evaluates expressions against the database and the `@variables`."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.variables: dict[str, Value | Unsupported] = {}
        """A variable whose own statement could not be run holds the reason."""
        self.nulls: dict[str, str] = {}
        """Variables that were read as NULL, and why, for the caller to report."""
        self.read_clock = False

    def values(self, expressions: Sequence[exp.Expr]) -> list[Value]:
        """Return what each expression comes to."""
        return list(self.rows(exp.Select(expressions=list(expressions)))[0]) if expressions else []

    def rows(
        self, query: exp.Expr, given: Mapping[str, Value] | None = None
    ) -> list[tuple[Value, ...]]:
        """Return a query's rows. `given` fills its placeholders."""
        query, bound = exp.Paren(this=query.copy()), dict(given or {})
        shapes = self._shapes_read(query)
        try:
            # Innermost first, so that each replacement is made of finished parts.
            for node in reversed(list(query.walk())):
                if (better := self._for_sqlite(node, bound)) is not node:
                    node.replace(better)
            sql = query.this.sql("sqlite", unsupported_level=sqlglot.ErrorLevel.RAISE, copy=False)
        except Unsupported:
            raise
        except Exception:  # As in `_parsed`.
            raise Unsupported("it uses SQL that cannot be run here") from None
        try:
            return self.database.select(sql, bound)
        except Unsupported as error:
            raise _misspelt(str(error), shapes) or error from None

    def ready(self, name: str) -> bool:
        """Tell whether a table is imported, taking a server's own as there from the start."""
        if name in STOCK and name not in self.database.shapes:
            self.database.define(name, STOCK[name].copy())
        return name in self.database.shapes

    def _shapes_read(self, query: exp.Expr) -> list[Shape]:
        own, shapes = {each.alias.lower() for each in query.find_all(exp.CTE)}, []
        for table in list(query.find_all(exp.Table)):
            name = table.name.lower()
            if f"{table.db.lower()}.{name}" == _CATALOGUE:
                self._list_columns()
                table.set("alias", exp.TableAlias(this=exp.to_identifier(table.alias_or_name)))
                table.set("this", exp.to_identifier(name := _CATALOGUE))
            if name == "dual" and isinstance(table.parent, exp.From):
                table.parent.pop()
            elif self.ready(name):
                shapes.append(self.database.shapes[name])
            elif name not in own:
                raise Unsupported(f"it reads the table {name[:64]!r}, which is not imported")
        return shapes

    def _for_sqlite(self, node: exp.Expr, bound: dict[str, Value]) -> exp.Expr:
        if isinstance(node, exp.PropertyEQ):
            raise Unsupported("setting a variable inside an expression is not modelled")
        if isinstance(node, exp.Func) and (known := self._without_server(node, bound)):
            return known
        if isinstance(node, exp.SessionParameter):
            raise Unsupported("it reads a setting of the server")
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
        if isinstance(node, exp.BitwiseXor):
            return exp.Anonymous(this="bit_xor", expressions=[node.this, node.expression])
        if isinstance(node, _BITWISE):
            # MySQL ranks these operators, but SQLite reads them from left to right.
            return exp.Paren(this=type(node)(this=node.this, expression=node.expression))
        return node

    def _without_server(self, call: exp.Func, bound: dict[str, Value]) -> exp.Expr | None:
        """Return the result of a function that asks the server something."""
        name = call.name.upper() if isinstance(call, exp.Anonymous) else call.sql_name()
        if name == "RAND":
            raise Unsupported("it depends on chance, and an import must repeat exactly")
        if name in _CLOCK and not call.expressions:
            self.read_clock = True
            return _bind(_CLOCK[name], bound)
        return _bind(_SCHEMA, bound) if name in ("CURRENT_SCHEMA", "DATABASE") else None

    def _list_columns(self) -> None:
        """Fill the part of information_schema that tells whether a column is there."""
        self.database.drop(_CATALOGUE)
        shapes = dict(STOCK) | self.database.shapes
        names = ("table_schema", "table_name", "column_name")
        self.database.define(_CATALOGUE, Shape([*map(Column, names)], assumed=True))
        insert = self.database.inserter(_CATALOGUE, "INSERT")
        for table, shape in shapes.items():
            for column in shape.names:
                insert((_SCHEMA, table, column), Origin())

    def _variable(self, name: str) -> Value:
        if (value := self.variables.get(name)) is None:
            was_set = name in self.variables
            self.nulls[name] = "was set to NULL" if was_set else "is not set in this file"
        if isinstance(value, Unsupported):
            raise Unsupported(f"it needs @{name}, whose value is not known")
        return value


def _misspelt(reason: str, shapes: Sequence[Shape]) -> BadInput | None:
    """A column that a table created by the input lacks is the user's error."""
    _, found, column = reason.partition("no such column: ")
    if not found or any(shape.assumed for shape in shapes):
        return None
    if not shapes:
        return BadInput(f"{column[:40]!r} is not a value; is a quote or an @ missing?")
    return unknown("column", column, {name for shape in shapes for name in shape.names})


def _bind(value: Value, bound: dict[str, Value]) -> exp.Expr:
    name = f"v{len(bound)}"
    bound[name] = value
    return exp.Placeholder(this=name)
