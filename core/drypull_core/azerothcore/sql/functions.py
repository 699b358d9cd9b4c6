"""The operators and functions that give NULL for any NULL, and need nothing but their arguments."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import lru_cache, partial
from typing import Any, NamedTuple

from drypull_core.azerothcore.sql import values
from drypull_core.azerothcore.sql.errors import Unsupported
from drypull_core.azerothcore.sql.values import DECIMALS, Binary, Number, Rounded, Scalar
from drypull_core.support.errors import BadInput

MAX_TEXT_CHARACTERS = 256 * 2**10

_ALL_BITS = 2**64 - 1
_MAX_SEARCHED = 1000
_MAX_DECIMALS = 30
_DIVISION_DECIMALS = 4
_DIGITS_PER_WORD = 9


class Function(NamedTuple):
    """`takes` has a letter for each argument: Number, Integer, Bits, Text or Value as it is.

    A small letter marks one that may be left out, and `*` any number more of the last.
    """

    takes: str
    run: Callable[..., Scalar]


def check_length(characters: int) -> None:
    if characters > MAX_TEXT_CHARACTERS:
        raise BadInput(f"a value is over the limit of {MAX_TEXT_CHARACTERS // 2**10} KiB")


def as_bits(number: Number) -> int:
    """Bit operators work on unsigned 64-bit numbers."""
    return max(-(2**63), min(values.as_integer(number), _ALL_BITS)) & _ALL_BITS


def _showing(number: Decimal, decimals: int) -> Decimal:
    if values.decimals_of(DECIMALS.plus(number)) > 2 * _MAX_DECIMALS:
        number = values.to_decimals(number, 2 * _MAX_DECIMALS)
    rounded = Rounded(number)
    rounded.shown_decimals = min(decimals, _MAX_DECIMALS)
    return rounded


def _arithmetic(
    plain: Callable[[Any, Any], Number],
    exact: Callable[[Any, Any], Decimal],
    decimals: Callable[[int, int], int],
) -> Function:
    def run(left: Number, right: Number) -> Number:
        if isinstance(left, int) and isinstance(right, int):
            return plain(left, right)
        if isinstance(left, float) or isinstance(right, float):
            return plain(float(left), float(right))
        shown = decimals(values.decimals_of(left), values.decimals_of(right))
        return _showing(exact(left, right), shown)

    return Function("NN", run)


def _divide(left: Number, right: Number) -> Number:
    """An exact quotient shows four more decimals than `left`, but is kept to a multiple of nine."""
    if not right:
        raise ZeroDivisionError
    if isinstance(left, float) or isinstance(right, float):
        return float(left) / float(right)
    shown = values.decimals_of(left) + _DIVISION_DECIMALS
    held = [values.decimals_of(DECIMALS.plus(each)) for each in (left, right)]
    words = [math.ceil(each / _DIGITS_PER_WORD) for each in (*held, sum(held) + _DIVISION_DECIMALS)]
    kept = max(words[0] + words[1], words[2]) * _DIGITS_PER_WORD
    return _showing(values.to_decimals(DECIMALS.divide(left, right), kept, ROUND_DOWN), shown)


def _whole_quotient(left: Number, right: Number) -> int:
    if not right:
        raise ZeroDivisionError
    return int(DECIMALS.divide(Decimal(str(left)), Decimal(str(right))))


def _remainder(left: Number, right: Number) -> Number:
    """The result has the sign of `left`."""
    if not right:
        raise ZeroDivisionError
    if isinstance(left, float) or isinstance(right, float):
        return math.fmod(left, right)
    remainder = DECIMALS.remainder(left, right)
    return int(remainder) if isinstance(left, int) and isinstance(right, int) else remainder


def _negate(number: Number) -> Number:
    if isinstance(number, Decimal):
        return _showing(DECIMALS.minus(number), values.decimals_of(number))
    return -number


def _round(rounding: str, number: Number, decimals: int = 0) -> Number:
    decimals = max(-_MAX_DECIMALS, min(decimals, _MAX_DECIMALS))
    if isinstance(number, float):
        scaled = number * 10.0**decimals
        return (round(scaled) if rounding == ROUND_HALF_UP else int(scaled)) / 10.0**decimals
    rounded = values.to_decimals(Decimal(number), decimals, rounding)
    return int(rounded) if isinstance(number, int) else rounded


def _real(function: Callable[..., float], *numbers: Number) -> float | None:
    try:
        return function(*map(float, numbers))
    except ValueError:
        return None


def _extreme(pick: Callable[..., Any], *given: Number | str) -> Scalar:
    if any(isinstance(each, str) for each in given):
        return str(pick(map(values.as_text, given), key=values.comparable))
    picked: Number = pick(given)
    return picked


def _concat(*parts: str) -> str:
    check_length(sum(map(len, parts)))
    return "".join(parts)


def _replace(text: str, old: str, new: str) -> str:
    check_length(len(text) + text.count(old) * (len(new) - len(old)))
    return text.replace(old, new) if old else text


def _repeat(text: str, times: int) -> str:
    check_length(len(text) * times)
    return text * max(times, 0) if text else ""


def _padded(on_left: bool, text: str, length: int, pad: str) -> str | None:
    if length < 0:
        return None
    check_length(length)
    missing = max(length - len(text), 0)
    padding = (pad * (missing // max(len(pad), 1) + 1))[:missing]
    return (padding + text if on_left else text + padding)[:length]


def _substring(text: str, start: int, length: int = MAX_TEXT_CHARACTERS) -> str:
    if start == 0 or -start > len(text):
        return ""
    return text[start - 1 if start > 0 else start :][: max(length, 0)]


def _substring_index(text: str, mark: str, count: int) -> str:
    parts = text.split(mark) if mark else []
    return mark.join(parts[:count] if count >= 0 else parts[count:])


def _locate(part: str, text: str, start: int = 1) -> int:
    return text.lower().find(part.lower(), start - 1) + 1 if start > 0 else 0


def _find_in_set(item: str, listed: str) -> int:
    items = values.unaccented(listed).split(",") if listed else []
    wanted = values.unaccented(item)
    return items.index(wanted) + 1 if wanted in items else 0


def _like(text: str, pattern: str, escape: str) -> int:
    if not isinstance(text, Binary) and not isinstance(pattern, Binary):
        text, pattern = values.unaccented(text), values.unaccented(pattern)
    return int(_like_pattern(pattern, escape).fullmatch(text) is not None)


@lru_cache(maxsize=256)
def _like_pattern(pattern: str, escape: str) -> re.Pattern[str]:
    pieces, characters = [""], iter(pattern)
    for each in characters:
        if each == escape:
            pieces[-1] += re.escape(next(characters, escape))
        elif each == "%":
            pieces.append("")
        else:
            pieces[-1] += "." if each == "_" else re.escape(each)
    # Each inner piece keeps its first match, so that many `%` cannot take exponential time.
    inner = "".join(f"(?>.*?{piece})" for piece in pieces[1:-1])
    last = f".*{pieces[-1]}" if len(pieces) > 1 else ""
    return re.compile(pieces[0] + inner + last, re.DOTALL)


def _regexp(text: str, pattern: str) -> int:
    """Only patterns that cannot take long: those with no repeated group, and few repeats."""
    if re.search(r"\)[*+{]|\[:|\\[1-9]", pattern) or len(re.findall(r"[*+{?]", pattern)) > 2:
        raise Unsupported("this regular expression is not modelled")
    if len(text) > _MAX_SEARCHED:
        raise Unsupported(f"REGEXP on over {_MAX_SEARCHED} characters is not modelled")
    try:
        return int(re.search(pattern, text, re.IGNORECASE) is not None)
    except re.error:
        raise Unsupported("this regular expression is not modelled") from None


_REAL_FUNCTIONS = {
    "SIN": math.sin, "COS": math.cos, "TAN": math.tan, "ASIN": math.asin, "ACOS": math.acos,
    "ATAN": math.atan, "SQRT": math.sqrt, "EXP": math.exp, "RADIANS": math.radians,
    "DEGREES": math.degrees,
}  # fmt: skip

FUNCTIONS: dict[str, Function] = {
    "+": _arithmetic(operator.add, DECIMALS.add, max),
    "-": _arithmetic(operator.sub, DECIMALS.subtract, max),
    "*": _arithmetic(operator.mul, DECIMALS.multiply, operator.add),
    "/": Function("NN", _divide),
    "DIV": Function("NN", _whole_quotient),
    "MOD": Function("NN", _remainder),
    "NEGATE": Function("N", _negate),
    "|": Function("BB", operator.or_),
    "&": Function("BB", operator.and_),
    "^": Function("BB", operator.xor),
    "~": Function("B", lambda bits: bits ^ _ALL_BITS),
    "<<": Function("BB", lambda bits, by: (bits << min(by, 64)) & _ALL_BITS),
    ">>": Function("BB", lambda bits, by: bits >> min(by, 64)),
    "BIT_COUNT": Function("B", int.bit_count),
    "NOT": Function("N", lambda number: int(not number)),
    "XOR": Function("NN", lambda left, right: int(bool(left) != bool(right))),
    "ABS": Function("N", lambda number: _negate(number) if number < 0 else number),
    "SIGN": Function("N", lambda number: (number > 0) - (number < 0)),
    "FLOOR": Function("N", math.floor),
    "CEIL": Function("N", math.ceil),
    "ROUND": Function("Ni", partial(_round, ROUND_HALF_UP)),
    "TRUNCATE": Function("NI", partial(_round, ROUND_DOWN)),
    "PI": Function("", lambda: math.pi),
    "POW": Function("NN", partial(_real, math.pow)),
    "ATAN2": Function("NN", partial(_real, math.atan2)),
    **{name: Function("N", partial(_real, each)) for name, each in _REAL_FUNCTIONS.items()},
    "GREATEST": Function("VV*", partial(_extreme, max)),
    "LEAST": Function("VV*", partial(_extreme, min)),
    "CONCAT": Function("T*", _concat),
    "REPLACE": Function("TTT", _replace),
    "REPEAT": Function("TI", _repeat),
    "LPAD": Function("TIT", partial(_padded, True)),
    "RPAD": Function("TIT", partial(_padded, False)),
    "LENGTH": Function("T", lambda text: len(text.encode())),
    "CHAR_LENGTH": Function("T", len),
    "LOWER": Function("T", str.lower),
    "UPPER": Function("T", str.upper),
    "REVERSE": Function("T", lambda text: text[::-1]),
    "TRIM": Function("T", lambda text: text.strip(" ")),
    "LTRIM": Function("T", lambda text: text.lstrip(" ")),
    "RTRIM": Function("T", lambda text: text.rstrip(" ")),
    "LEFT": Function("TI", lambda text, length: text[: max(length, 0)]),
    "RIGHT": Function("TI", lambda text, length: text[-length:] if length > 0 else ""),
    "SUBSTRING": Function("TIi", _substring),
    "SUBSTRING_INDEX": Function("TTI", _substring_index),
    "LOCATE": Function("TTi", _locate),
    "INSTR": Function("TT", lambda text, part: _locate(part, text)),
    "FIND_IN_SET": Function("TT", _find_in_set),
    "ASCII": Function("T", lambda text: text.encode()[0] if text else 0),
    "STRCMP": Function("TT", lambda left, right: values.compare(left, right, strict=False)),
    "LIKE": Function("TTT", _like),
    "REGEXP": Function("TT", _regexp),
    "BINARY": Function("T", Binary),
    "CAST AS CHAR": Function("T", str),
    "CAST AS UNSIGNED": Function("B", int),
    "CAST AS SIGNED": Function("B", lambda bits: bits - 2**64 * (bits >> 63)),
    "CAST AS DOUBLE": Function("N", float),
    "DATABASE": Function("", lambda: "acore_world"),
}
_SYNONYMS = {
    "CEILING": "CEIL", "POWER": "POW", "CHARACTER_LENGTH": "CHAR_LENGTH", "LCASE": "LOWER",
    "UCASE": "UPPER", "SUBSTR": "SUBSTRING", "MID": "SUBSTRING", "SCHEMA": "DATABASE",
    "CAST AS BINARY": "BINARY",
}  # fmt: skip
FUNCTIONS |= {synonym: FUNCTIONS[name] for synonym, name in _SYNONYMS.items()}


def _sum(numbers: list[Number]) -> Number:
    total: Any = 0
    for number in numbers:
        total = FUNCTIONS["+"].run(total, number)
    return Decimal(total) if isinstance(total, int) else total


def _or_all(numbers: list[Number]) -> int:
    bits = 0
    for number in numbers:
        bits |= as_bits(number)
    return bits


AGGREGATES: dict[str, Function] = {
    "COUNT": Function("V", len),
    "MAX": Function("V", lambda found: max(found, key=values.sort_key, default=None)),
    "MIN": Function("V", lambda found: min(found, key=values.sort_key, default=None)),
    "SUM": Function("N", lambda found: _sum(found) if found else None),
    "AVG": Function("N", lambda found: _divide(_sum(found), len(found)) if found else None),
    "BIT_OR": Function("N", _or_all),
    "GROUP_CONCAT": Function("T", lambda found: ",".join(found)[:1024] if found else None),
}
"""Each takes a group's values that are not NULL."""
