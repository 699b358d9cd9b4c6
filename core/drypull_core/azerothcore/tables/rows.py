"""Rows of the world database, wherever they are kept. Names are in lower case."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

Value = int | float | str | None

_LEAST, _MOST = -(2**31), 2**32 - 1


class Row(NamedTuple):
    """A row of a table. A column that it lacks reads as NULL, 0 or empty."""

    cells: Sequence[Value]
    positions: Mapping[str, int]
    origin: Origin

    def get(self, column: str) -> Value:
        position = self.positions.get(column)
        return None if position is None else self.cells[position]

    def real(self, column: str, default: float = 0) -> float:
        value = self.get(column)
        try:
            number = default if value is None else float(value)
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise BadInput(f"{column} is {str(value)[:40]!r}, not a number", *self.origin)
        return number

    def integer(self, column: str, default: int = 0) -> int:
        """MySQL rounds a fraction that goes into a whole-number column, halves away from 0."""
        position = self.positions.get(column)
        value = None if position is None else self.cells[position]
        if not isinstance(value, int):
            number = self.real(column, default)
            value = int(number + math.copysign(0.5, number))
        if not _LEAST <= value <= _MOST:
            raise BadInput(f"{column} is {self.get(column)}, out of its range", *self.origin)
        return value

    def unsigned(self, column: str, default: int = 0) -> int:
        if (value := self.integer(column, default)) < 0:
            raise BadInput(f"{column} is {value}, but cannot be negative", *self.origin)
        return value

    def text(self, column: str) -> str:
        value = self.get(column)
        return "" if value is None else str(value).replace("\r\n", "\n").replace("\0", "")


class Tables(Protocol):
    """A world database to read: applied SQL files, a live server, or the rows inside a scenario."""

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        """Return the rows whose columns have these values, in primary key order."""

    def is_whole(self, table: str) -> bool:
        """Tell whether a row that this table lacks is known to be missing on the server too."""
