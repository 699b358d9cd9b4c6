"""Fitting a value to a column: MySQL's strict mode refuses what IGNORE would bend."""

from __future__ import annotations

from decimal import Decimal
from functools import lru_cache

from drypull_core.azerothcore.sql import values
from drypull_core.azerothcore.sql.errors import Code, refused
from drypull_core.azerothcore.sql.syntax.tokens import literal_value
from drypull_core.azerothcore.sql.values import Number, Scalar
from drypull_core.azerothcore.tables.rows import Value
from drypull_core.azerothcore.tables.shapes import Column
from drypull_core.support.errors import unknown

_MAX_REMEMBERED = 512
_MAX_REMEMBERED_LENGTH = 64


def stored(column: Column, value: Scalar, strict: bool) -> Value:
    """Return what the column holds once it is given this value."""
    if (value := values.in_full(value)) is None:
        if column.nullable:
            return None
        if strict:
            raise refused(Code.NULL_VALUE, f"{column.name} cannot be NULL")
        return column.zero
    if column.is_number:
        return _number(column, value, strict)
    if column.kind == "any":
        return float(value) if isinstance(value, Decimal) else value
    if column.kind == "enum":
        return _choice(column, value, strict)
    return _text(column, str.__str__(values.as_text(value)), strict)


class Literals(dict[str, Value]):
    """What each literal comes to in one column. A dump repeats the same few, so they are kept."""

    def __init__(self, column: Column, strict: bool) -> None:
        self._column, self._strict = column, strict

    def __missing__(self, literal: str) -> Value:
        value = stored(self._column, literal_value(literal), self._strict)
        if len(literal) < _MAX_REMEMBERED_LENGTH:
            if len(self) > _MAX_REMEMBERED:
                self.clear()
            self[literal] = value
        return value


literals = lru_cache(maxsize=2048)(Literals)


def _number(column: Column, value: Number | str, strict: bool) -> int | float:
    number = _parsed(column, value, strict) if isinstance(value, str) else value
    if column.kind == "integer" and -1e30 < number < 1e30:
        is_negative = isinstance(value, Decimal) and value < 0
        number = values.as_integer(number)
        # Even -0.1 is too low for an unsigned column.
        number -= is_negative and number == column.least == 0
    elif column.kind == "decimal" and -1e70 < number < 1e70:
        number = float(values.to_decimals(Decimal(str(number)), column.decimals))
    if not column.least <= number <= column.most:
        if strict:
            span = f"from {values.as_text(column.least)} to {values.as_text(column.most)}"
            cause = f"{column.name} cannot hold {values.as_text(value)[:40]}: its range is {span}"
            raise refused(Code.OUT_OF_RANGE, cause)
        number = column.least if number < column.least else column.most
    if column.kind == "integer":
        return int(number)
    return values.shortest_float32(float(number)) if column.kind == "float" else float(number)


def _parsed(column: Column, text: str, strict: bool) -> Decimal:
    digits, is_all = values.leading_number(text)
    if strict and not is_all:
        code = Code.TRUNCATED if digits or column.kind in ("float", "double") else Code.WRONG_VALUE
        raise refused(code, f"{column.name} must be a number, not {text[:40]!r}")
    return Decimal(digits or 0)


def _text(column: Column, text: str, strict: bool) -> str:
    most = int(column.most)
    if column.kind == "text":
        kept = text.encode()[:most].decode(errors="ignore") if len(text) * 4 > most else text
    else:
        kept = text[:most]
    if strict and text[len(kept) :].strip(" "):
        unit = "bytes" if column.kind == "text" else "characters"
        raise refused(Code.TOO_LONG, f"the text is too long for {column.name}: {most} {unit} fit")
    return kept.rstrip(" ") if column.kind == "char" else kept


def _choice(column: Column, value: Number | str, strict: bool) -> str:
    """An ENUM's value may be given in any case, or by its number."""
    by_text: dict[Scalar, str] = {str(n): each for n, each in enumerate(column.choices, 1)}
    by_text |= {values.comparable(each): each for each in column.choices}
    choice = by_text.get(values.comparable(text := values.as_text(value)))
    if choice is None and strict:
        raise refused(Code.TRUNCATED, unknown(column.name, text, column.choices).cause)
    return choice or ""
