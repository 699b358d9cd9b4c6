"""Cutting a file into statements, and an INSERT into rows, without parsing them.

sqlglot needs seconds for each megabyte, and a dump is mostly plain values and tables that no
import uses. So those are dealt with here, and the parser gets everything else.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from drypull_core.azerothcore.tables.rows import Value
from drypull_core.support.errors import BadInput

STRING = r"""'(?:[^'\\]++|\\.|'')*+'|"(?:[^"\\]++|\\.|"")*+\""""
NAME = r"(?:`[^`]++`|[\w$]++)"
TABLE = rf"(?:{NAME}\s*+\.\s*+)?+{NAME}"

_FLAGS = re.IGNORECASE | re.DOTALL
_QUOTED = rf"{STRING}|`[^`]*+`"
# MySQL wants a space after `--`, so that `1--1` is a sum. At the start of a line it never is one.
_COMMENT = r"\#[^\n]*+|--(?:(?=\s|\Z)|(?<![^\n]--))[^\n]*+|/\*.*?\*/"
_BLANK = re.compile(rf"(?:[\s\ufeff]++|--[^\n]*+|{_COMMENT})*+", _FLAGS)
_DELIMITER = re.compile(r"delimiter[ \t]+(\S{1,16})[^\n]*", _FLAGS)
_ONE_COMMENT = re.compile(_COMMENT, _FLAGS)
_PUNCTUATION = re.compile(rf"{_QUOTED}|[(),]", _FLAGS)
_NEXT_STATEMENT = (
    r"((?:INSERT|REPLACE)\s++(?:IGNORE|INTO)\b|DELETE\s++FROM\b|SET\s*+@"
    rf"|UPDATE\s++{TABLE}\s++SET\b)"
)
_LONG_BYTES = 2**16

_LITERAL = rf"-?+\d{{1,18}}+(?:\.\d++)?+(?:e[-+]?+\d{{1,2}}+)?+|{STRING}|NULL"
_LITERALS = re.compile(_LITERAL, _FLAGS | re.ASCII)
_PLAIN_ROW = re.compile(rf"\(\s*+(?:(?:{_LITERAL})\s*+(?:,\s*+(?!\))|(?=\))))++\)", _FLAGS | re.A)
_AFTER_ROW = re.compile(r"\s*+(,\s*+)?+")
_ESCAPES = {"0": "\0", "b": "\b", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a"}
_ESCAPES |= {"%": r"\%", "_": r"\_"}


class Statement(NamedTuple):
    """One statement. Its comments are blanked, and its line breaks kept."""

    text: str
    line: int
    end: int
    """How far into the file it reaches."""


class Row(NamedTuple):
    """One bracketed row after VALUES."""

    values: list[Value] | None
    """None when it holds more than plain values, and so needs the parser."""
    start: int
    end: int


def split(text: str) -> Iterator[Statement]:
    """Yield a file's statements, as the `mysql` client would send them."""
    delimiter, at, line, counted = ";", 0, 1, 0
    while (at := _end_of(_BLANK, text, at)) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if found := _DELIMITER.match(text, at):
            delimiter, at = found[1], found.end()
            continue
        pieces = []
        while True:
            end = _end_of(_code(delimiter), text, at)
            pieces.append(text[at:end])
            if end == len(text) or text.startswith(delimiter, end):
                break
            if not (comment := _ONE_COMMENT.match(text, end)):
                what = "comment" if text[end] == "/" else f"{text[end]} quote"
                cause = f"this {what} is never closed; look for a stray one at or before this line"
                raise BadInput(cause, line=line + text.count("\n", counted, end))
            pieces.append(" " + "\n" * comment[0].count("\n"))
            at = comment.end()
        at = end + len(delimiter)
        if statement := "".join(pieces).rstrip():
            yield Statement(statement, line, end)


def check_ended(text: str) -> None:
    """Refuse a statement that swallows the next, which would otherwise be skipped with it."""
    # In a dump's long statements only line starts are looked at, which is many times quicker.
    start = r"\n[ \t]*+" if len(text) > _LONG_BYTES else r"\s"
    if re.search(start + _NEXT_STATEMENT, text, _FLAGS):
        for found in re.finditer(rf"{_QUOTED}|{start}{_NEXT_STATEMENT}", text, _FLAGS):
            if found[1]:
                line = text.count("\n", 0, found.start(1)) + 1
                raise BadInput("a semicolon is missing before this statement", line=line)


def rows(text: str, at: int) -> Iterator[Row]:
    """Yield the rows that start at `at`."""
    while True:
        if plain := _PLAIN_ROW.match(text, at):
            end = plain.end()
            yield Row(list(map(_value, _LITERALS.findall(text, at, end))), at, end)
        else:
            end = closing(text, at)
            yield Row(None, at, end)
        after = _AFTER_ROW.match(text, end)
        if after is None or not after[1]:
            return
        at = after.end()


def closing(text: str, at: int) -> int:
    """Return the position after the bracket that closes the one at `at`."""
    if not text.startswith("(", at):
        cause = "expected a row in brackets; is there a comma where a semicolon belongs?"
        raise BadInput(cause, line=text.count("\n", 0, at) + 1)
    depth = 0
    for found in _PUNCTUATION.finditer(text, at):
        depth += (found[0] == "(") - (found[0] == ")")
        if not depth:
            return found.end()
    raise BadInput("this bracket is never closed", line=text.count("\n", 0, at) + 1)


def items(text: str) -> list[str]:
    """Cut a list at the commas that lie outside brackets and quotes."""
    parts, depth, start = [], 0, 0
    for found in _PUNCTUATION.finditer(text):
        depth += (found[0] == "(") - (found[0] == ")")
        if found[0] == "," and not depth:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]


def bare(name: str) -> str:
    """Return a table's or column's name in lower case, without its quotes or its database."""
    last: str = re.findall(NAME, name)[-1]
    return last.strip("`").lower()


@cache
def _code(delimiter: str) -> re.Pattern[str]:
    """Match up to the delimiter, a comment, or a quote that is never closed."""
    ordinary = rf"""[^'"`#/\-{re.escape(delimiter[0])}]++"""
    other = rf"""(?!{re.escape(delimiter)}|/\*|{_COMMENT})[^'"`]"""
    return re.compile(rf"(?:{ordinary}|{_QUOTED}|{other})*+", re.DOTALL)


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at


@lru_cache(maxsize=4096)
def _value(literal: str) -> Value:
    quote = literal[0]
    if quote in "'\"":
        return re.sub(rf"(?s)\\(.)|{quote}({quote})", _unescaped, literal[1:-1])
    if quote in "Nn":
        return None
    return int(literal) if literal.lstrip("-").isdigit() else float(literal)


def _unescaped(found: re.Match[str]) -> str:
    return found[2] or _ESCAPES.get(found[1], found[1])
