"""Reading the destinations from a CSV file, however a spreadsheet saved it."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from drypull_core.plugins.waygate import numbers, table
from drypull_core.plugins.waygate.settings import MOST_ID, Destination
from drypull_core.support import files
from drypull_core.support.errors import BadInput, raise_all, unknown

_COLUMNS = Destination.__struct_fields__
_ALIASES = {"position_x": "x", "position_y": "y", "map_id": "map", "mapid": "map"}
_DELIMITERS = ",;\t|"
_EMPTY = ("", "-", "na", "n/a", "#n/a", "null", "none", "nan", r"\n")
_TEXT_FORMULA = re.compile(r'="(.*)"')
MAX_TITLE_ROWS = 50
MAX_YARDS = 10**9

_Line = tuple[int, list[str]]


def read_destinations(data: bytes) -> list[dict[str, Any]]:
    """Return a table for each row. Raises `BadInput` for every row that cannot be used."""
    text = files.decode(data)
    delimiter, header_line = _find_header(text)
    lines = [line for line in _lines(text, delimiter) if line[0] >= header_line]
    header = _header(*lines[0])
    body = [(n, cells) for n, cells in lines[1:] if _is_row(cells, header)]
    if not body:
        raise BadInput("the table has a header but no rows", line=header_line)
    if len(body) > table.MOST_ROWS:
        raise BadInput(f"{len(body)} rows are over the limit of {table.MOST_ROWS} destinations")
    positions = [
        c for _, cells in body for h, c in zip(header, cells, strict=False) if h in ("x", "y")
    ]
    mark = numbers.decimal_mark(positions) or (
        "." if delimiter == "," and "," not in "".join(positions) else None
    )
    rows, errors = [], []
    seen: dict[int, int] = {}
    for number, cells in body:
        try:
            rows.append(row := _row(header, cells, mark))
            if "id" in row and (first := seen.setdefault(row["id"], number)) != number:
                raise BadInput(f"the id {row['id']} is already on line {first}")
        except BadInput as error:
            errors.append(BadInput(error.cause, line=number))
    raise_all(errors)
    return rows


def _lines(text: str, delimiter: str) -> Iterator[_Line]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            yield number, [_tidied(cell) for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"not valid CSV: {error}", line=number) from None


def _tidied(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").split())
    return found[1] if (found := _TEXT_FORMULA.fullmatch(cell)) else cell


def _column(cell: str) -> str:
    name = re.sub(r"[\W_]+", "_", re.sub(r"[(\[].*", "", cell.casefold())).strip("_")
    return _ALIASES.get(name, name)


def _find_header(text: str) -> tuple[str, int]:
    """Return the header's delimiter and line, or those of the row that is most like a header."""
    head = "\n".join(text.split("\n", MAX_TITLE_ROWS)[:MAX_TITLE_ROWS])
    best = (0, "", 1)
    for delimiter in _DELIMITERS:
        for number, cells in _lines(head, delimiter):
            known = {_column(cell) for cell in cells}.intersection(_COLUMNS)
            if known.issuperset(table.REQUIRED):
                return delimiter, number
            if len(known) > best[0]:
                best = len(known), delimiter, number
    if best[0] < 2:
        raise BadInput("no header row like id,name,zone,continent,map,x,y,faction", line=1)
    return best[1:]


def _header(number: int, cells: Sequence[str]) -> list[str]:
    header = [_column(cell) for cell in cells]
    absent = [name for name in _COLUMNS if name not in header]
    for name in header:
        if name in _COLUMNS and header.count(name) > 1:
            raise BadInput(f"the column {name!r} is there twice", line=number)
        # Any other column is the user's own, unless it looks like a slip for one that is absent.
        if len(name) > 3 and name not in _COLUMNS and table.is_slip(name, absent):
            raise BadInput(unknown("column", name, absent).cause, line=number)
    if missing := [name for name in table.REQUIRED if name in absent]:
        raise BadInput(f"the header lacks {', '.join(map(repr, missing))}", line=number)
    return header


def _is_row(cells: Sequence[str], header: Sequence[str]) -> bool:
    """Pass over empty rows, comments, and the header where it is printed again."""
    if not any(cells) or (cells[0].startswith("#") and not cells[0][1:2].isdigit()):
        return False
    return any(_column(cell) != name for cell, name in zip(cells, header, strict=False))


def _row(header: Sequence[str], cells: Sequence[str], mark: str | None) -> dict[str, Any]:
    if any(cells[len(header) :]):
        cause = f"the row has {len(cells)} cells, but the header has {len(header)}"
        raise BadInput(f"{cause}; put quotes around a cell that holds the delimiter")
    row: dict[str, Any] = {}
    for name, cell in zip(header, cells, strict=False):
        try:
            if name in _COLUMNS and cell.casefold() not in _EMPTY:
                row[name] = _value(name, cell, mark)
        except BadInput as error:
            raise BadInput(f"{name}: {error.cause}") from None
    return table.checked(row)


def _value(column: str, cell: str, mark: str | None) -> str | int | Decimal:
    if column in ("name", "zone"):
        return cell
    cell = unicodedata.normalize("NFKC", cell)
    if column in ("continent", "faction"):
        return cell
    if column == "orientation":
        mark = "," if "," in cell else "."
    number = numbers.read_number(cell, mark)
    if column in ("id", "map"):
        least = int(column == "id")
        if not least <= number <= MOST_ID or number % 1:
            raise BadInput(f"{cell!r} is not a whole number from {least} to {MOST_ID}")
    elif abs(number) > MAX_YARDS:
        raise BadInput(f"{cell!r} is over the limit of {MAX_YARDS}")
    return round(number, 6).normalize() if number % 1 else int(number)
