"""Decimal arithmetic that no caller's or plugin's own decimal context can change."""

from __future__ import annotations

import decimal
import struct
from contextlib import AbstractContextManager


def context(digits: int) -> decimal.Context:
    """Return a context that takes nothing from `decimal.DefaultContext`."""
    traps = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow]
    return decimal.Context(digits, decimal.ROUND_HALF_EVEN, -999_999, 999_999, 1, 0, [], traps)


_USUAL = context(50)


def arithmetic() -> AbstractContextManager[decimal.Context]:
    """Use drypull's own context inside a `with` block."""
    return decimal.localcontext(_USUAL)


def times(amount: int, factor: decimal.Decimal) -> int:
    """Return a whole number times a factor, rounded down."""
    top, bottom = factor.as_integer_ratio()
    return amount * top // bottom


def float32(value: float) -> float:
    """Return a number as single precision holds it. A greater one than that holds is its most."""
    single: float = struct.unpack("f", struct.pack("f", min(value, 3.4e38)))[0]
    return single


def shortest_float32(value: float) -> decimal.Decimal:
    """Return the shortest decimal that reads back as the same float32."""
    single = float32(value)
    texts = (f"{value:.{digits}g}" for digits in range(1, 18))
    return decimal.Decimal(next(text for text in texts if float32(float(text)) == single))
