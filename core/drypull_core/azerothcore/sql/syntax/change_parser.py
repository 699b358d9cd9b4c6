"""The grammar of INSERT, REPLACE, UPDATE and DELETE."""

from __future__ import annotations

import re

from drypull_core.azerothcore.sql.errors import Code, Unsupported, refused
from drypull_core.azerothcore.sql.syntax.query_parser import QueryParser
from drypull_core.azerothcore.sql.syntax.statements import STRING
from drypull_core.azerothcore.sql.syntax.tree import (
    DEFAULT,
    Assignment,
    Delete,
    Expression,
    From,
    Insert,
    Select,
    Update,
    ValuesRow,
)

_FLAGS = re.IGNORECASE | re.DOTALL | re.ASCII
_LITERAL = rf"-?+\d{{1,18}}+(?:\.\d{{1,30}}+)?+(?:e[-+]?+\d{{1,2}}+)?+|{STRING}|NULL"
_WHOLE_NUMBERS = r"(?:\d{1,18}+,)++(?=[^\s)])"
"""Most of a dump. `_LITERAL` would match these too, one by one and far more slowly."""
_PLAIN_ROW = re.compile(
    rf"\(\s*+(?:{_WHOLE_NUMBERS}|(?:{_LITERAL})\s*+(?:,\s*+(?!\))|(?=\))))++\)(\s*+,\s*+(?=\())?",
    _FLAGS,
)
_LITERALS = re.compile(_LITERAL, _FLAGS)
_LEADING_NUMBERS = re.compile(r"\(((?:-?+\d++,)++)", _FLAGS)


def literals_of(row: ValuesRow, text: str) -> list[str]:
    """Return the values of a plain row, as they are written in its statement's `text`."""
    if (numbers := _LEADING_NUMBERS.match(text, row.start)) is None:
        return _LITERALS.findall(text, row.start, row.end)
    return numbers[1][:-1].split(",") + _LITERALS.findall(text, numbers.end(), row.end)


class ChangeParser(QueryParser):
    """Each method reads a whole statement, from its first word."""

    def insert(self) -> Insert:
        tokens = self.tokens
        replace = tokens.advance().upper() == "REPLACE"
        tokens.take_any("LOW_PRIORITY", "HIGH_PRIORITY", "DELAYED")
        ignore = not replace and tokens.take("IGNORE")
        tokens.take("INTO")
        table = tokens.spelt_table()
        self.check_modelled()
        columns: list[str] = []
        rows, query = [], None
        if tokens.word == "(" and tokens.peek() not in ("SELECT", "WITH", "("):
            columns = [each.column for each in tokens.bracketed(self.column)]
        if tokens.take_any("VALUES", "VALUE"):
            rows = self._rows()
        elif not columns and tokens.take("SET"):
            pairs = tokens.listed(self._assignment)
            columns = [pair.target.column for pair in pairs]
            rows = [ValuesRow(0, 0, [pair.value for pair in pairs])]
        elif tokens.word in ("SELECT", "WITH", "(", "TABLE"):
            query = self.query()
        else:
            raise tokens.error("VALUES, SET or SELECT")
        alias = tokens.name() if tokens.take("AS") else ""
        if alias and tokens.word == "(":
            raise Unsupported("new names for the inserted columns are not modelled")
        on_duplicate = []
        if not replace and tokens.take("ON"):
            tokens.expect("DUPLICATE", "KEY", "UPDATE")
            on_duplicate = tokens.listed(self._assignment)
        tokens.expect_end()
        return Insert(table, columns, rows, query, replace, ignore, on_duplicate, alias)

    def update(self) -> Update:
        tokens = self.tokens
        tokens.advance()
        tokens.take("LOW_PRIORITY")
        ignore = tokens.take("IGNORE")
        tables = self.tables()
        tokens.expect("SET")
        assignments = tokens.listed(self._assignment)
        return Update(self._picked(tables), assignments, ignore)

    def delete(self) -> Delete:
        tokens = self.tokens
        tokens.advance()
        tokens.take("LOW_PRIORITY")
        tokens.take("QUICK")
        ignore = tokens.take("IGNORE")
        if not tokens.take("FROM"):
            targets = tokens.listed(self._target)
            tokens.expect("FROM")
            return Delete(self._picked(self.tables()), targets, ignore)
        tables = self.tables()
        targets = [table.alias for table in tables]
        if tokens.take("USING"):
            tables = self.tables()
        elif len(tables) > 1:
            raise refused(Code.SYNTAX, "with a join, name the table to delete from before FROM")
        return Delete(self._picked(tables), targets, ignore)

    def _target(self) -> str:
        name = self.column()
        return name.table if name.column == "*" else name.column

    def _picked(self, tables: list[From]) -> Select:
        picked = Select((), tables, self.where(), self.order(), self.limit())
        self.tokens.expect_end()
        if picked.limit and picked.limit.offset:
            raise refused(Code.SYNTAX, "here LIMIT takes one number, and no offset")
        if len(tables) > 1 and (picked.order or picked.limit):
            raise refused(Code.JOIN_WITH_ORDER, "with a join, ORDER BY and LIMIT are not allowed")
        return picked

    def _assignment(self) -> Assignment:
        target = self.column()
        if not self.tokens.take_any("=", ":="):
            raise self.tokens.error("`=`")
        return Assignment(target, self._value())

    def _value(self) -> Expression:
        if self.tokens.word == "DEFAULT" and self.tokens.peek() != "(":
            self.tokens.advance()
            return DEFAULT
        return self.expression()

    def _rows(self) -> list[ValuesRow]:
        tokens, rows = self.tokens, []
        while True:
            tokens.take("ROW")
            start = tokens.start
            while (plain := _PLAIN_ROW.match(tokens.source, start)) and plain[1]:
                rows.append(ValuesRow(start, plain.end(), None))
                start = plain.end()
            tokens.seek(plain.end() if plain else start)
            if not plain and tokens.word != "(":
                cause = "expected a row in brackets; is there a comma where a semicolon belongs?"
                if tokens.word == "-":
                    raise tokens.error("a row")
                raise refused(Code.SYNTAX, cause, tokens.line())
            values = None if plain else tokens.bracketed(self._value)
            rows.append(ValuesRow(start, tokens.start, values))
            if tokens.word == "(":
                line = tokens.source[: tokens.start].rstrip().count("\n") + 1
                raise refused(Code.SYNTAX, "expected a comma or a semicolon after this row", line)
            if not tokens.take(","):
                return rows
