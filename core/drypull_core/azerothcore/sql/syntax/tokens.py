"""A statement's words, one at a time, and the syntax errors that name them."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Literal, TypeVar, cast

from drypull_core.azerothcore.sql.errors import Code, Refused, refused
from drypull_core.azerothcore.sql.syntax.statements import STRING
from drypull_core.azerothcore.sql.values import Scalar

T = TypeVar("T")
Kind = Literal[
    "number", "hex", "bits", "string", "quoted", "setting", "variable", "word", "mark", "end"
]

_TOKEN = re.compile(
    r"[ \t-\r]*+(?:(?P<number>(?:[0-9]++\.[0-9]*+|(?<![\w`])\.[0-9]++)(?:e[-+]?[0-9]++)?"
    r"|[0-9]++(?:e[-+]?[0-9]++|(?![^\W]|\$)))"
    r"|(?P<hex>0x[0-9a-f]++\b|x'[0-9a-f]*+')|(?P<bits>0b[01]++\b|b'[01]*+')"
    rf"|n?(?P<string>{STRING})|(?P<quoted>`(?:[^`]|``)*+`)|(?P<setting>@@[\w.]++)"
    rf"|(?P<variable>@(?:[\w$.]++|`[^`]*+`|{STRING}))|(?P<word>[\w$]++)"
    r"|(?P<mark><=>|<<|>>|<=|>=|<>|!=|:=|&&|\|\||.)|(?P<end>\Z))",
    re.IGNORECASE | re.DOTALL,
)
_ESCAPES = {"0": "\0", "b": "\b", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a"}
_ESCAPES |= {"%": r"\%", "_": r"\_"}
_MAX_EXACT_DIGITS = 65
_STATEMENT_STARTS = ("INSERT", "REPLACE", "UPDATE", "DELETE", "SET", "CREATE", "ALTER", "DROP")

RESERVED = frozenset(
    """ACCESSIBLE ADD ALL ALTER ANALYZE AND AS ASC ASENSITIVE BEFORE BETWEEN BIGINT BINARY BLOB
    BOTH BY CALL CASCADE CASE CHANGE CHAR CHARACTER CHECK COLLATE COLUMN CONDITION CONSTRAINT
    CONTINUE CONVERT CREATE CROSS CUME_DIST CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP
    CURRENT_USER CURSOR DATABASE DATABASES DAY_HOUR DAY_MICROSECOND DAY_MINUTE DAY_SECOND DEC
    DECIMAL DECLARE DEFAULT DELAYED DELETE DENSE_RANK DESC DESCRIBE DETERMINISTIC DISTINCT
    DISTINCTROW DIV DOUBLE DROP DUAL EACH ELSE ELSEIF EMPTY ENCLOSED ESCAPED EXCEPT EXISTS
    EXIT EXPLAIN FALSE FETCH FIRST_VALUE FLOAT FLOAT4 FLOAT8 FOR FORCE FOREIGN FROM FULLTEXT
    FUNCTION GENERATED GET GRANT GROUP GROUPING GROUPS HAVING HIGH_PRIORITY HOUR_MICROSECOND
    HOUR_MINUTE HOUR_SECOND IF IGNORE IN INDEX INFILE INNER INOUT INSENSITIVE INSERT INT INT1
    INT2 INT3 INT4 INT8 INTEGER INTERSECT INTERVAL INTO IO_AFTER_GTIDS IO_BEFORE_GTIDS IS
    ITERATE JOIN JSON_TABLE KEY KEYS KILL LAG LAST_VALUE LATERAL LEAD LEADING LEAVE LEFT LIKE
    LIMIT LINEAR LINES LOAD LOCALTIME LOCALTIMESTAMP LOCK LONG LONGBLOB LONGTEXT LOOP
    LOW_PRIORITY MATCH MAXVALUE MEDIUMBLOB MEDIUMINT MEDIUMTEXT MIDDLEINT MINUTE_MICROSECOND
    MINUTE_SECOND MOD MODIFIES NATURAL NOT NO_WRITE_TO_BINLOG NTH_VALUE NTILE NULL NUMERIC OF
    ON OPTIMIZE OPTIMIZER_COSTS OPTION OPTIONALLY OR ORDER OUT OUTER OUTFILE OVER PARTITION
    PERCENT_RANK PRECISION PRIMARY PROCEDURE PURGE RANGE RANK READ READS READ_WRITE REAL
    RECURSIVE REFERENCES REGEXP RELEASE RENAME REPEAT REPLACE REQUIRE RESIGNAL RESTRICT RETURN
    REVOKE RIGHT RLIKE ROW ROWS ROW_NUMBER SCHEMA SCHEMAS SECOND_MICROSECOND SELECT SENSITIVE
    SEPARATOR SET SHOW SIGNAL SMALLINT SPATIAL SPECIFIC SQL SQLEXCEPTION SQLSTATE SQLWARNING
    SQL_BIG_RESULT SQL_CALC_FOUND_ROWS SQL_SMALL_RESULT SSL STARTING STORED STRAIGHT_JOIN
    SYSTEM TABLE TERMINATED THEN TINYBLOB TINYINT TINYTEXT TO TRAILING TRIGGER TRUE UNDO UNION
    UNIQUE UNLOCK UNSIGNED UPDATE USAGE USE USING UTC_DATE UTC_TIME UTC_TIMESTAMP VALUES
    VARBINARY VARCHAR VARCHARACTER VARYING VIRTUAL WHEN WHERE WHILE WINDOW WITH WRITE XOR
    YEAR_MONTH ZEROFILL
    """.split()  # noqa: SIM905
)
"""The words that MySQL 8.4 takes for a name only in backticks."""


class Tokens:
    """A cursor. `word` is the current keyword in capitals, or mark; for anything else, empty."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.kind: Kind = "end"
        self.text = self.word = ""
        self.start = self._end = 0
        self.seek(0)

    def seek(self, at: int) -> None:
        """Go to the first token at or after a position."""
        found = _TOKEN.match(self.source, at)
        assert found is not None
        self.kind = kind = cast(Kind, found.lastgroup)
        self.text = found[kind]
        self.start, self._end = found.span(kind)
        self.word = self.text.upper() if kind in ("word", "mark") else ""

    def advance(self) -> str:
        """Return the current token's text, and go to the next."""
        text = self.text
        self.seek(self._end)
        return text

    def peek(self) -> str:
        """Return the next token's text, in capitals."""
        found = _TOKEN.match(self.source, self._end)
        return found[0].lstrip().upper() if found else ""

    def take(self, *words: str) -> bool:
        """Pass over these words if they all come next."""
        if self.word != words[0]:
            return False
        start = self.start
        for word in words:
            if self.word != word:
                self.seek(start)
                return False
            self.advance()
        return True

    def take_any(self, *words: str) -> str:
        """Pass over one of these words, and return it; or else return nothing."""
        return self.advance().upper() if self.word in words else ""

    def expect(self, *words: str) -> None:
        for word in words:
            if not self.take(word):
                raise self.error(word if word.isalpha() else f"`{word}`")

    def expect_end(self) -> None:
        if self.kind != "end":
            raise self.error("a comma or a semicolon")

    @property
    def at_name(self) -> bool:
        return self.kind == "quoted" or (self.kind == "word" and self.word not in RESERVED)

    def spelt_name(self, after_dot: bool = False) -> str:
        """Read a name, as it is written."""
        if self.kind == "quoted":
            return self.advance()[1:-1].replace("``", "`")
        if self.kind != "word":
            raise self.error("a name")
        if self.word in RESERVED and not after_dot:
            cause = (
                f"{self.text} is a reserved word; as a name, write it in backticks: `{self.text}`"
            )
            raise refused(Code.SYNTAX, cause, self.line())
        return self.advance()

    def name(self) -> str:
        return self.spelt_name().lower()

    def spelt_table(self) -> str:
        """Read a table's name, as it is written, without its database."""
        name = self.spelt_name()
        if not self.take("."):
            return name
        table = self.spelt_name(after_dot=True)
        return f"{name}.{table}".lower() if name.lower() == "information_schema" else table

    def variable(self) -> str:
        if self.kind != "variable":
            raise self.error("a variable, such as @name")
        return self.advance()[1:].strip("`'\"").lower()

    def integer(self) -> int:
        if self.kind != "number" or not self.text.isdigit() or len(self.text) > 20:
            raise self.error("a whole number")
        return int(self.advance())

    def string(self) -> str:
        """Read a string, joined to any that follow it."""
        if self.kind != "string":
            raise self.error("text in quotes")
        parts = []
        while self.kind == "string":
            parts.append(unquoted(self.advance()))
        return "".join(parts)

    def listed(self, item: Callable[[], T]) -> list[T]:
        """Read one or more items with commas between."""
        items = [item()]
        while self.take(","):
            items.append(item())
        return items

    def bracketed(self, item: Callable[[], T]) -> list[T]:
        """Read a list in brackets, which may be empty."""
        self.expect("(")
        items = [] if self.word == ")" else self.listed(item)
        if not self.take(")"):
            raise self.error("a comma or `)`")
        return items

    def skip_item(self) -> None:
        """Go on to the comma or closing bracket that ends the current item."""
        depth = 0
        while self.kind != "end" and (depth or self.word not in (",", ")")):
            depth += (self.word == "(") - (self.word == ")")
            self.advance()

    def line(self) -> int:
        return self.source.count("\n", 0, self.start) + 1

    def error(self, expected: str) -> Refused:
        """Return the syntax error for the current token."""
        line_start = self.source.rfind("\n", 0, self.start) + 1
        if self.source[line_start : line_start + 200].lstrip().startswith("--"):
            cause = "a comment needs a space after its `--`"
        elif self.text.isspace():
            cause = (
                "this line has a non-breaking space, as pasted from a web page; type a plain one"
            )
        elif self.word in _STATEMENT_STARTS and self.start:
            cause = "a semicolon is missing before this statement"
        else:
            got = "the end of the statement" if self.kind == "end" else repr(self.text[:40])
            cause = f"this is not valid SQL: expected {expected}, got {got}"
        return refused(Code.SYNTAX, cause, self.line())


def unquoted(literal: str) -> str:
    """Return the text that a string in quotes stands for."""
    quote, text = literal[0], literal[1:-1]
    if "\\" not in text and quote not in text:
        return text
    return re.sub(rf"(?s)\\(.)|{quote}({quote})", _unescaped, text)


def _unescaped(found: re.Match[str]) -> str:
    return found[2] or _ESCAPES.get(found[1], found[1])


def literal_value(literal: str) -> Scalar:
    """Return what a number, a string or NULL stands for. Only `1e3` is inexact."""
    if literal[0] in "'\"":
        return unquoted(literal)
    if literal[0] in "Nn":
        return None
    if "e" in literal or "E" in literal or len(literal) > _MAX_EXACT_DIGITS:
        return float(literal)
    return Decimal(literal) if "." in literal else int(literal)
