"""Decimal arithmetic that no caller's or plugin's own decimal context can change."""

from __future__ import annotations

import decimal
from contextlib import AbstractContextManager


def context(digits: int) -> decimal.Context:
    """Return a context that takes nothing from `decimal.DefaultContext`."""
    traps = [decimal.InvalidOperation, decimal.DivisionByZero, decimal.Overflow]
    return decimal.Context(digits, decimal.ROUND_HALF_EVEN, -999_999, 999_999, 1, 0, [], traps)


_USUAL = context(50)


def arithmetic() -> AbstractContextManager[decimal.Context]:
    """Use drypull's own context inside a `with` block."""
    return decimal.localcontext(_USUAL)
