"""The columns and keys in CREATE TABLE, and the clauses of ALTER TABLE."""

from __future__ import annotations

import sys

from drypull_core.azerothcore.sql import storing
from drypull_core.azerothcore.sql.errors import Code, Refused, Unsupported, refused
from drypull_core.azerothcore.sql.syntax.query_parser import QueryParser
from drypull_core.azerothcore.sql.syntax.tokens import Tokens, literal_value
from drypull_core.azerothcore.sql.syntax.tree import Call, Constant, Expression, Name
from drypull_core.azerothcore.sql.values import Hex, Scalar
from drypull_core.azerothcore.tables.shapes import (
    FLOAT_MAX,
    PRIMARY,
    TEXT_BYTES,
    Column,
    Shape,
    integer_range,
)
from drypull_core.support.errors import unknown

_INTEGER_BITS = {
    "TINYINT": 8, "BOOL": 8, "BOOLEAN": 8, "SMALLINT": 16, "MEDIUMINT": 24, "INT": 32,
    "INTEGER": 32, "BIGINT": 64,
}  # fmt: skip
_OTHER_TYPES = (
    "BIT", "DATE", "TIME", "DATETIME", "TIMESTAMP", "YEAR", "BINARY", "VARBINARY", "TINYBLOB",
    "BLOB", "MEDIUMBLOB", "LONGBLOB", "SET", "JSON", "SERIAL", "GEOMETRY", "POINT", "NCHAR",
    "NVARCHAR", "LONG",
)  # fmt: skip
_NOT_COLUMNS = ("KEY", "INDEX", "FULLTEXT", "SPATIAL", "FOREIGN")
_CHANGE_NO_ROW = (
    "DISABLE", "ENABLE", "ENGINE", "CONVERT", "DEFAULT", "CHARACTER", "CHARSET", "COLLATE",
    "COMMENT", "ROW_FORMAT", "ALGORITHM", "LOCK", "ORDER", "FORCE",
)  # fmt: skip


class ShapeEdit:
    """A shape, as clauses change it. An assumed one may be of a release before or after them."""

    def __init__(self, tokens: Tokens, shape: Shape) -> None:
        self._tokens, self._shape = tokens, shape
        self.is_mariadb_only = False
        """Whether a clause has IF EXISTS or IF NOT EXISTS."""
        self.old_names: dict[str, str] = {}
        """Each changed column's old name, which is empty for a new one."""

    def finished(self) -> Shape:
        shape = self._shape
        if not shape.columns:
            raise refused(Code.NO_COLUMN_LEFT, "a table needs a column")
        for key, names in shape.keys.items():
            for name in names:
                at = self._position(name, Code.UNKNOWN_KEY_COLUMN)
                if key == PRIMARY and (column := shape.columns[at]).nullable:
                    lacks = column.default is None and not column.counts_up
                    default = column.zero if column.default is None else column.default
                    shape.columns[at] = column._replace(
                        nullable=False, required=lacks, default=default
                    )
        shape.checks = {
            name: span for name, span in shape.checks.items() if name in shape.positions
        }
        return shape

    def add(self, if_missing: bool = False) -> None:
        """Read a column, a key or a constraint."""
        tokens = self._tokens
        constraint = tokens.name() if tokens.take("CONSTRAINT") and tokens.at_name else ""
        if tokens.take("PRIMARY", "KEY"):
            self._add_key(PRIMARY, self._key_columns())
        elif tokens.take("UNIQUE"):
            tokens.take_any("KEY", "INDEX")
            key = tokens.name() if tokens.at_name else constraint
            names = self._key_columns()
            self._add_key(key or names[0], names)
        elif tokens.take("CHECK"):
            self._add_check(QueryParser(tokens).expression())
            tokens.skip_item()
        elif tokens.word in _NOT_COLUMNS:
            tokens.skip_item()
        else:
            name = tokens.spelt_name()
            if name.lower() not in self._shape.positions:
                self.old_names[self._place(name, len(self._shape.columns))] = ""
            elif self._shape.assumed and not if_missing:
                self._change(name.lower(), name)
            elif if_missing:
                tokens.skip_item()
            else:
                raise refused(Code.DUPLICATE_COLUMN, f"the column {name!r} is already there")

    def alter(self) -> None:
        """Read one clause of ALTER TABLE."""
        tokens = self._tokens
        if tokens.take("ADD"):
            tokens.take("COLUMN")
            if_missing = tokens.take("IF", "NOT", "EXISTS")
            self.is_mariadb_only |= if_missing
            if tokens.word == "(":
                tokens.bracketed(self.add)
            else:
                self.add(if_missing)
        elif tokens.take("DROP"):
            self._drop()
        elif verb := tokens.take_any("MODIFY", "CHANGE"):
            tokens.take("COLUMN")
            old = tokens.spelt_name()
            self._change(old.lower(), tokens.spelt_name() if verb == "CHANGE" else old)
        elif tokens.take("RENAME", "COLUMN"):
            at = self._position(old := tokens.name())
            tokens.expect("TO")
            self._shape.columns[at] = self._shape.columns[at]._replace(name=(new := tokens.name()))
            self._rename(old, new)
        elif tokens.take("AUTO_INCREMENT"):
            tokens.take("=")
            self._shape.next_id = max(self._shape.next_id, tokens.integer())
        elif tokens.word in _CHANGE_NO_ROW or tokens.peek() in ("INDEX", "KEY"):
            tokens.skip_item()
        elif tokens.take("ALTER"):
            self._set_default()
        else:
            raise Unsupported(f"ALTER TABLE ... {tokens.text[:30]} is not modelled")

    def _drop(self) -> None:
        tokens, shape = self._tokens, self._shape
        if tokens.take("PRIMARY", "KEY"):
            shape.keys.pop(PRIMARY, None)
        elif tokens.take_any("KEY", "INDEX"):
            tokens.take("IF", "EXISTS")
            shape.keys.pop(tokens.name(), None)
        elif kind := tokens.take_any("FOREIGN", "CHECK", "CONSTRAINT"):
            tokens.skip_item()
            if kind != "FOREIGN":
                shape.checks.clear()
        else:
            tokens.take("COLUMN")
            if_there = tokens.take("IF", "EXISTS")
            self.is_mariadb_only |= if_there
            name = tokens.name()
            if name in shape.positions or not (if_there or shape.assumed):
                del shape.columns[self._position(name, Code.NOTHING_TO_DROP)]
                self._rename(name, None)

    def _set_default(self) -> None:
        tokens, columns = self._tokens, self._shape.columns
        tokens.take("COLUMN")
        at = self._position(tokens.name())
        if not tokens.take("SET", "DEFAULT"):
            raise Unsupported("this form of ALTER COLUMN is not modelled")
        columns[at] = _with_default(columns[at], self._default())

    def _change(self, old: str, new: str) -> None:
        shape = self._shape
        if old not in shape.positions and shape.assumed:
            old = new.lower()
            if old not in shape.positions:
                self.old_names[self._place(new, len(shape.columns))] = ""
                return
        del shape.columns[at := self._position(old)]
        self._rename(old, self._place(new, at))

    def _rename(self, old: str, new: str | None) -> None:
        if new is not None:
            self.old_names[new] = self.old_names.pop(old, old)
        keys = {
            key: tuple(kept for name in names if (kept := new if name == old else name))
            for key, names in self._shape.keys.items()
        }
        self._shape.keys = {key: names for key, names in keys.items() if names}

    def _position(self, name: str, code: Code = Code.UNKNOWN_COLUMN) -> int:
        positions = self._shape.positions
        if (at := positions.get(name, positions.get(self._shape.renamed.get(name, "")))) is None:
            raise refused(code, unknown("column", name, self._shape.names).cause)
        return at

    def _add_key(self, key: str, names: tuple[str, ...]) -> None:
        if key == PRIMARY and key in self._shape.keys and not self._shape.assumed:
            raise refused(Code.SECOND_PRIMARY_KEY, "the table has a primary key already")
        self._shape.keys[key] = names

    def _key_columns(self) -> tuple[str, ...]:
        tokens = self._tokens

        def part() -> str:
            name = tokens.name()
            tokens.skip_item()
            return name

        while tokens.word != "(" and tokens.kind != "end":
            tokens.advance()
        tokens.expect("(")
        names = tokens.listed(part)
        tokens.expect(")")
        tokens.skip_item()
        return tuple(names)

    def _add_check(self, test: Expression) -> None:
        """Only bounds on a column are kept, which is all that AzerothCore's tables have."""
        match test:
            case Call("AND", parts):
                for part in parts:
                    self._add_check(part)
            case Call(">=" | "<=" as operator, [Name(name), Constant(int(bound))]):
                least, most = self._shape.checks.get(name, (-FLOAT_MAX, FLOAT_MAX))
                self._shape.checks[name] = (bound, most) if operator == ">=" else (least, bound)

    def _place(self, spelling: str, at: int) -> str:
        """Read a column's definition, and put it at `at` or where it says. Returns its name."""
        tokens, shape, name = self._tokens, self._shape, spelling.lower()
        if name in shape.positions:
            raise refused(Code.DUPLICATE_COLUMN, f"the column {name!r} is already there")
        column = self._attributes(_typed(tokens)._replace(name=name, spelling=spelling))
        if tokens.take("FIRST"):
            at = 0
        elif tokens.take("AFTER"):
            after = tokens.name()
            if after in shape.positions or not shape.assumed:
                at = self._position(after) + 1
        shape.columns.insert(at, column)
        shape.former = {each: old for each, old in shape.former.items() if each != name}
        return name

    def _attributes(self, column: Column) -> Column:
        tokens = self._tokens
        default: list[Scalar] = []
        while tokens.kind != "end" and tokens.word not in (",", ")", "FIRST", "AFTER"):
            if tokens.take("NOT", "NULL"):
                column = column._replace(nullable=False)
            elif tokens.take("DEFAULT"):
                default = [self._default()]
            elif tokens.take("AUTO_INCREMENT"):
                column = column._replace(counts_up=True, nullable=False)
            elif tokens.take("PRIMARY", "KEY") or tokens.take("KEY"):
                self._add_key(PRIMARY, (column.name,))
            elif tokens.take("UNIQUE"):
                tokens.take("KEY")
                self._add_key(column.name, (column.name,))
            elif tokens.take("CHECK"):
                self._add_check(QueryParser(tokens).operand())
            elif tokens.take("ON", "UPDATE"):
                self._default()
            elif tokens.take("CHARACTER", "SET") or tokens.take_any(
                "CHARSET", "COLLATE", "COMMENT"
            ):
                tokens.advance()
            elif tokens.word in ("GENERATED", "AS"):
                raise Unsupported("a generated column is not modelled")
            elif tokens.word == "REFERENCES":
                tokens.skip_item()
            elif not tokens.take_any("NULL", "BINARY", "VISIBLE"):
                raise tokens.error("a comma")
        if default:
            return _with_default(column, default[0])
        if column.nullable:
            return column
        return column._replace(
            default=column.zero, required=not (column.counts_up or column.choices)
        )

    def _default(self) -> Scalar:
        tokens = self._tokens
        if sign := tokens.take_any("-", "+"):
            if tokens.kind != "number":
                raise tokens.error("a number")
            return literal_value(sign + tokens.advance())
        value = QueryParser(tokens).operand()
        if isinstance(value, Constant):
            return int(value.value) if isinstance(value.value, Hex) else value.value
        # A default such as NOW() fills a column that nothing here reads.
        return 0


def _with_default(column: Column, value: Scalar) -> Column:
    try:
        return column._replace(default=storing.stored(column, value, True), required=False)
    except Refused as error:
        raise refused(Code.BAD_DEFAULT, f"this default does not fit: {error.cause}") from None


def _typed(tokens: Tokens) -> Column:
    """Read a type, and return a column of it that has no name yet."""
    word = tokens.word
    if word in ("ENUM", "SET"):
        tokens.advance()
        choices = tuple(tokens.bracketed(tokens.string))
        return Column("", "enum", choices=choices) if word == "ENUM" else Column("")
    line = tokens.line()
    tokens.advance()
    tokens.take("PRECISION")
    sizes = tokens.bracketed(tokens.integer) if tokens.word == "(" else []
    unsigned = False
    while sign := tokens.take_any("UNSIGNED", "SIGNED", "ZEROFILL"):
        unsigned |= sign != "SIGNED"
    if word in _INTEGER_BITS:
        return Column("", "integer", *integer_range(_INTEGER_BITS[word], unsigned))
    if word == "FLOAT":
        return Column("", "float", 0 if unsigned else -FLOAT_MAX, FLOAT_MAX)
    if word in ("DOUBLE", "REAL"):
        return Column("", "double", 0 if unsigned else -sys.float_info.max, sys.float_info.max)
    if word in ("DECIMAL", "NUMERIC", "DEC"):
        digits, decimals = (min(each, 65) for each in [*(sizes or [10]), 0][:2])
        most = (10**digits - 1) / 10**decimals
        return Column("", "decimal", 0 if unsigned else -most, most, decimals=decimals)
    if word == "CHAR" or (word == "VARCHAR" and sizes):
        return Column("", "char" if word == "CHAR" else "varchar", most=sizes[0] if sizes else 1)
    if word.lower() in TEXT_BYTES:
        return Column("", "text", most=TEXT_BYTES[word.lower()])
    if word in _OTHER_TYPES:
        return Column("")
    raise refused(Code.SYNTAX, "expected a column's type, such as INT or VARCHAR(100)", line)
