"""MySQL's values: how text becomes a number and a number text, and how two of them compare."""

from __future__ import annotations

import math
import re
import struct
import unicodedata
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from drypull_core.azerothcore.sql.errors import Code, refused

Number = int | Decimal | float
Scalar = Number | str | None

DECIMALS = Context(prec=200, rounding=ROUND_HALF_UP, traps=[])
"""Wide enough for a product of two of MySQL's DECIMALs, which have up to 65 digits."""

_LEADING_NUMBER = re.compile(
    r"\s*+([-+]?(?:\d++\.?+\d*+|\.\d++)(?:e[-+]?\d{1,4}+)?+)\s*+", re.I | re.A
)
_FLOAT = struct.Struct("<f")


class Hex(int):
    """`0x41`: a number beside numbers, and elsewhere the text "A"."""


class Binary(str):
    """Text that compares exactly, where other text ignores case, accents and trailing spaces."""


class Rounded(Decimal):
    """A quotient, which holds more decimals than it shows inside a text."""

    shown_decimals: int


def decimals_of(number: Number) -> int:
    """Return how many digits a value shows after its point."""
    if isinstance(number, Rounded):
        return number.shown_decimals
    return max(0, -int(number.as_tuple().exponent)) if isinstance(number, Decimal) else 0


def to_decimals(number: Decimal, decimals: int, rounding: str = ROUND_HALF_UP) -> Decimal:
    return number.quantize(Decimal((0, (1,), -decimals)), rounding, DECIMALS)


def leading_number(text: str) -> tuple[str, bool]:
    """Return the number that a text starts with, if any, and whether that is all of it."""
    found = _LEADING_NUMBER.match(text)
    return (found[1], found.end() == len(text)) if found else ("", False)


def as_number(value: Number | str, strict: bool) -> Number:
    """Text counts as the number that it starts with, which a `strict` statement refuses."""
    if not isinstance(value, str):
        return value
    digits, is_all = leading_number(value)
    if strict and not is_all and value.strip() and not isinstance(value, Binary):
        raise refused(Code.NOT_A_NUMBER, f"{value[:40]!r} is used as a number, but is not one")
    return max(-1e308, min(float(digits or 0), 1e308))


def as_integer(number: Number) -> int:
    """An exact half goes away from zero, and an inexact one to the even neighbour."""
    if isinstance(number, Decimal):
        return int(number.to_integral_value(ROUND_HALF_UP))
    return int(number) if isinstance(number, int) else round(number)


def as_text(value: Number | str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Hex):
        return value.to_bytes(max(1, (value.bit_length() + 7) // 8)).decode("utf-8", "replace")
    if isinstance(value, Decimal):
        return f"{to_decimals(value or value.copy_abs(), decimals_of(value)):f}"
    if isinstance(value, float):
        return _float_text(value)
    return str(value)


def _float_text(number: float) -> str:
    text = f"{Decimal(repr(number)).normalize(DECIMALS):e}" if abs(number) >= 1e15 else repr(number)
    return text.removesuffix(".0").replace("e+", "e")


def in_full(value: Scalar) -> Scalar:
    """Return a value as a column or a variable takes it: a quotient with all its decimals."""
    return DECIMALS.plus(value) if isinstance(value, Rounded) else value


def as_float32(number: float) -> float:
    """Return exactly what a FLOAT column holds: for 0.1, that is 0.100000001490116."""
    return float(_FLOAT.unpack(_FLOAT.pack(number))[0])


def shortest_float32(number: float) -> float:
    """Return the shortest number that a FLOAT column holds in the same way."""
    held = as_float32(number)
    for digits in (6, 7, 8):
        short = float(f"{held:.{digits}g}")
        if math.fabs(short) < 3.4e38 and as_float32(short) == held:
            return short
    return float(f"{held:.9g}")


@lru_cache(maxsize=4096)
def unaccented(text: str) -> str:
    """Return text without case or accents, as the collation `utf8mb4_unicode_ci` sees it."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in parts if not unicodedata.combining(each))


def comparable(value: Scalar) -> Scalar:
    """Return what stands for a value in a key: equal for values that MySQL takes as equal."""
    if type(value) is str:
        return unaccented(value).rstrip(" ")
    return value


def compare(left: Scalar, right: Scalar, strict: bool) -> int | None:
    """Return -1, 0 or 1, or None when either is NULL."""
    if left is None or right is None:
        return None
    if type(left) is int and type(right) is int:
        return (left > right) - (left < right)
    if isinstance(left, str | Hex) and isinstance(right, str | Hex):
        first, second = as_text(left), as_text(right)
        if type(left) is str and type(right) is str:
            first, second = unaccented(first).rstrip(" "), unaccented(second).rstrip(" ")
        return (first > second) - (first < second)
    one, other = as_number(left, strict), as_number(right, strict)
    if isinstance(one, float) or isinstance(other, float):
        one, other = float(one), float(other)
    return (one > other) - (one < other)


def sort_key(value: Scalar) -> tuple[int, Scalar]:
    """NULL sorts first."""
    if value is None:
        return 0, 0
    return (2 if isinstance(value, str) else 1), comparable(value)
