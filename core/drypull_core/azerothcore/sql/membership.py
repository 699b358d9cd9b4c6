"""Comparing rows of values, and finding one among many: `(a, b) IN (...)`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from drypull_core.azerothcore.sql import values
from drypull_core.azerothcore.sql.scope import Scope
from drypull_core.azerothcore.sql.values import Scalar

Cells = tuple[Scalar, ...]


def compare_rows(left: Cells, right: Cells, strict: bool) -> int | None:
    """Like `values.compare`: the first pair that differs decides."""
    orders = [values.compare(*pair, strict) for pair in zip(left, right, strict=True)]
    return next((order for order in orders if order), None if None in orders else 0)


class Membership:
    """IN. While the choices stay the same list of whole numbers, a set answers at once."""

    def __init__(
        self, left: Callable[[], Cells], choices: Callable[[], Sequence[Cells]], scope: Scope
    ) -> None:
        self._left, self._choices, self._scope = left, choices, scope
        self._last: Sequence[Cells] | None = None
        self._whole: set[Cells] | None = None

    def __call__(self) -> Scalar:
        cells, choices = self._left(), self._choices()
        if choices is not self._last:
            self._scope.session.step(len(choices))
            is_whole = all(type(each) is int for choice in choices for each in choice)
            self._last, self._whole = choices, set(choices) if is_whole else None
        if self._whole is not None and all(type(each) is int for each in cells):
            return int(cells in self._whole)
        self._scope.session.step(len(choices))
        orders = {compare_rows(cells, choice, self._scope.strict) for choice in choices}
        if 0 in orders:
            return 1
        return None if None in orders else 0
