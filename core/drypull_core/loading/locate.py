"""Finding the lines of keys in TOML text, which tomllib does not keep."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from drypull_core.support.keys import KeyPath, split_key
from drypull_core.support.toml import KEY_PART

_PART = re.compile(KEY_PART)
_DOTTED = rf"{KEY_PART}(?:\s*+\.\s*+{KEY_PART})*+"
_HEADER = re.compile(rf"\s*+\[\[?\s*+({_DOTTED})\s*+\]")
_ASSIGNMENT = re.compile(rf"\s*+({_DOTTED})\s*+=")


def lines_of(text: str, places: Sequence[tuple[KeyPath, int]]) -> list[int | None]:
    """Return for each (path, row) the line, from 1, that comes closest to defining the path.

    A row counts that many lines into the key's multi-line string. The text is read once.
    """
    lines = text.split("\n")
    wanted = {start for path, _ in places for start in _starts(path)}
    first: dict[KeyPath, int] = {}
    for number, path in _keys(lines):
        for start in wanted.intersection(_starts(path)):
            first.setdefault(start, number)
        if len(first) == len(wanted):
            break
    found = []
    for path, row in places:
        best = next((first[start] for start in _starts(path) if start in first), None)
        found.append(_within_string(lines, best, row) if best and row else best)
    return found


def _starts(path: KeyPath) -> list[KeyPath]:
    """Return the path and each table that it lies in, innermost first."""
    return [path[:depth] for depth in range(len(path), 0, -1)]


def _within_string(lines: list[str], number: int, row: int) -> int:
    opening = lines[number - 1].rstrip()
    if opening.endswith(('"""', "'''")) and opening.count(opening[-3:]) == 1:
        while number < len(lines) and not lines[number].strip():
            number += 1
        return number + row
    return number + row - 1 if '"""' in opening or "'''" in opening else number


def _keys(lines: list[str]) -> Iterator[tuple[int, KeyPath]]:
    table: KeyPath = ()
    open_quote = None
    for number, line in enumerate(lines, 1):
        if open_quote is not None:
            open_quote = None if open_quote in line else open_quote
        elif header := _HEADER.match(line):
            table = _parts(header[1])
            yield number, split_key(".".join(table))
        elif assignment := _ASSIGNMENT.match(line):
            yield number, split_key(".".join((*table, *_parts(assignment[1]))))
            open_quote = next((mark for mark in ('"""', "'''") if line.count(mark) == 1), None)


def _parts(dotted: str) -> KeyPath:
    return tuple(part.strip("\"'") for part in _PART.findall(dotted))
