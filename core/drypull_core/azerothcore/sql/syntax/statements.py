"""Cutting a file into statements, as the `mysql` client does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from drypull_core.azerothcore.sql.errors import Code, refused

STRING = r"""'(?:[^'\\]++|\\.|'')*+'|"(?:[^"\\]++|\\.|"")*+\""""

_MYSQL_VERSION = 80499
_FLAGS = re.IGNORECASE | re.DOTALL
_QUOTED = rf"{STRING}|`[^`]*+`"
# MySQL wants a space after `--`, so that `1--1` is a sum.
_LINE_COMMENT = r"\#[^\n]*+|--(?=\s|\Z)[^\n]*+"
_COMMENT = re.compile(
    rf"{_LINE_COMMENT}|/\*(?:!(?P<version>\d{{5,6}})?(?P<code>.*?)|.*?)\*/", _FLAGS
)
_BLANK = re.compile(rf"(?:[ \t-\r\ufeff]++|{_LINE_COMMENT}|/\*(?!!).*?\*/)*+", _FLAGS)
_DELIMITER = re.compile(r"delimiter[ \t]+(\S{1,16})[^\n]*", _FLAGS)


class Statement(NamedTuple):
    """One statement. Its comments are blanked, and its line breaks kept."""

    text: str
    line: int
    end: int
    """How far into the file it reaches."""


def split(text: str) -> Iterator[Statement]:
    """Yield a file's statements."""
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
            if not (comment := _COMMENT.match(text, end)):
                what = "comment" if text[end] == "/" else f"{text[end]} quote"
                cause = f"this {what} is never closed; look for a stray one at or before this line"
                raise refused(Code.SYNTAX, cause, line + text.count("\n", counted, end))
            pieces.append(_in_place_of(comment))
            at = comment.end()
        at = end + len(delimiter)
        if statement := "".join(pieces).rstrip():
            yield Statement(statement, line, end)


def _in_place_of(comment: re.Match[str]) -> str:
    """MySQL runs what stands in `/*!50000 ... */`, unless that names a later version."""
    if comment["code"] and int(comment["version"] or 0) <= _MYSQL_VERSION:
        return f" {comment['code']} "
    return " " + "\n" * comment[0].count("\n")


@cache
def _code(delimiter: str) -> re.Pattern[str]:
    """Match up to the delimiter, a comment, or a quote that is never closed."""
    ordinary = rf"""[^'"`#/\-{re.escape(delimiter[0])}]++"""
    other = rf"""(?!{re.escape(delimiter)}|/\*|{_LINE_COMMENT})[^'"`]"""
    return re.compile(rf"(?:{ordinary}|{_QUOTED}|{other})*+", re.DOTALL)


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    found = pattern.match(text, at)
    return found.end() if found else at
