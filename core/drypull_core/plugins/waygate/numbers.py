"""Numbers as spreadsheets write them, in any locale."""

from __future__ import annotations

import re
from collections.abc import Iterable
from decimal import Decimal

from drypull_core.support.errors import BadInput

_SPACERS = re.compile(r"(?<=\d)[\s'’](?=\d{3}(?!\d))")
_NEGATIVE = re.compile(r"[-−–](.*)|\((.*)\)|(.*)-")
_PLAIN = re.compile(r"(\d{1,12}(\.\d{0,30})?|\.\d{1,30})([eE][-+]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*", re.ASCII)
_OTHER_MARK = {".": ",", ",": "."}


def decimal_mark(cells: Iterable[str]) -> str | None:
    """Return `.` or `,` when a table's numbers show which it uses, as `1.234` alone does not."""
    bare = [_unsigned(cell)[1] for cell in cells]
    for cell in bare:
        if mark := _evident_mark(cell):
            return mark
    marks = {mark for cell in bare for mark in ".," if mark in cell}
    # A table that leaves one number's thousands ungrouped groups none.
    ungrouped = any(cell.isdigit() and len(cell) > 3 for cell in bare)
    return marks.pop() if ungrouped and len(marks) == 1 else None


def read_number(cell: str, mark: str | None) -> Decimal:
    """Read a cell, by the table's decimal mark where the cell does not show its own."""
    negative, bare = _unsigned(cell)
    own = _evident_mark(bare) or mark
    if own is None and _GROUPED.fullmatch(bare):
        whole = re.sub("[.,]", "", bare)
        raise BadInput(f"{cell!r} could be {whole} or a decimal; write {whole}, or {bare}0")
    whole, point, fraction = bare.partition(own or ".")
    if _GROUPED.fullmatch(whole):
        whole = whole.replace(_OTHER_MARK[own or "."], "")
    digits = whole + (point and ".") + fraction
    if not _PLAIN.fullmatch(digits):
        raise BadInput(f"{cell[:40]!r} is not a number")
    return -Decimal(digits) if negative else Decimal(digits)


def _unsigned(cell: str) -> tuple[bool, str]:
    cell = _SPACERS.sub("", cell.lstrip("'+"))
    found = _NEGATIVE.fullmatch(cell)
    return (True, "".join(found.groups("")).strip()) if found else (False, cell)


def _evident_mark(bare: str) -> str | None:
    marks = re.findall("[.,]", bare)
    if not marks:
        return None
    if _GROUPED.fullmatch(bare):
        return _OTHER_MARK[marks[0]] if len(marks) > 1 else None
    return str(marks[-1])
