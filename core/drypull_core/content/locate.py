"""Finding the line of a key in TOML text, which tomllib does not keep."""

from __future__ import annotations

import re
from collections.abc import Iterator

from drypull_core.content.keys import KeyPath, split_key

_PART = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_DOTTED = rf"{_PART}(?:\s*\.\s*{_PART})*"
_HEADER = re.compile(rf"\s*\[\[?\s*({_DOTTED})\s*\]")
_ASSIGNMENT = re.compile(rf"\s*({_DOTTED})\s*=")


def line_of(text: str, path: KeyPath, row: int = 0) -> int | None:
    """Return the line, from 1, that comes closest to defining `path`.

    With `row`, count that many lines into the key's multi-line string.
    """
    lines = text.split("\n")
    best, best_depth = None, 0
    for number, found in _keys(lines):
        depth = next(
            (n for n, pair in enumerate(zip(found, path, strict=False)) if pair[0] != pair[1]),
            min(len(found), len(path)),
        )
        if depth > best_depth:
            best, best_depth = number, depth
    if best is None or not row:
        return best
    opening = lines[best - 1].rstrip()
    if opening.endswith(('"""', "'''")) and opening.count(opening[-3:]) == 1:
        while best < len(lines) and not lines[best].strip():
            best += 1
        return best + row
    return best + row - 1 if '"""' in opening or "'''" in opening else best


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
    return tuple(part.strip("\"'") for part in re.findall(_PART, dotted))
