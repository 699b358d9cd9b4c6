"""An index of one type of event, so that thousands of checks need not each read the whole run."""

from __future__ import annotations

import heapq
from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, islice
from typing import Any

from drypull_core.feed.events.base import Event
from drypull_core.script.matching import FieldTest, LooseTest, folded
from drypull_core.support import text

Row = tuple[int, Event]
"""An event, after its position in the run."""

_MAX_VALUES = 64
"""A test that more of a field's values pass does not narrow a search enough to be worth using."""


class EventIndex:
    """Finds the rows that may pass some tests. The caller still has to test each of them."""

    def __init__(self) -> None:
        self.end = 0
        """The position up to which it has been given the run's events."""
        self._rows: list[Row] = []
        self._columns: dict[str, _Column] = {}

    def extend(self, rows: Iterable[Row], end: int) -> None:
        """Add the rows up to a position."""
        self._rows += rows
        self.end = end

    def candidates(self, start: int, tests: Sequence[FieldTest]) -> Iterator[Row]:
        """Yield rows from a position on, in order, among which are all that pass the tests."""
        rows = self._rows
        low, high = bisect_left(rows, start, key=lambda row: row[0]), len(rows)
        for test in tests:
            if test.field == "ms":
                first, stop = _span(rows, test, key=lambda row: row[1].ms)
                low, high = max(low, first), min(high, stop)
        best: list[Sequence[int]] = [range(low, high)]
        for test in tests:
            groups = self._column(test.field).groups_passing(test)
            if groups is not None and sum(map(len, groups)) < sum(map(len, best)):
                best = groups
        numbers = heapq.merge(*(_between(group, low, high) for group in best))
        return (rows[number] for number in numbers)

    def _column(self, field: str) -> _Column:
        column = self._columns.setdefault(field, _Column())
        for _, event in self._rows[column.size :]:
            column.add(getattr(event, field, None))
        return column


class _Column:
    """The numbers of the rows that hold each value of one field."""

    def __init__(self) -> None:
        self.size = 0
        self._groups: dict[Any, list[int]] = {}
        self._unhashable: list[int] = []
        self._numbers: list[int | Decimal] = []
        self._texts: list[str] = []
        self._text_offsets: list[int] = []
        self._all_text = ""
        """Every text value, folded and joined, so that one search covers them all."""

    def add(self, value: Any) -> None:
        try:
            group = self._groups.setdefault(value, [])
        except TypeError:
            group = self._unhashable
        if not group and isinstance(value, int | Decimal):
            insort(self._numbers, value)
        elif not group and isinstance(value, str):
            self._texts.append(value)
        group.append(self.size)
        self.size += 1

    def groups_passing(self, test: FieldTest) -> list[Sequence[int]] | None:
        """Return groups that hold every row which passes, or None when there are too many."""
        values = self._likely_values(test)
        if values is None or len(few := list(islice(values, _MAX_VALUES + 1))) > _MAX_VALUES:
            return None
        groups = (self._groups[each] for each in few if each in self._groups and test.holds(each))
        return [*groups, self._unhashable]

    def _likely_values(self, test: FieldTest) -> Iterable[Any] | None:
        if type(test) not in (FieldTest, LooseTest) or test.operator == "!=":
            return self._groups
        if type(test) is FieldTest and test.operator == "=":
            return [test.value]
        if test.operator not in ("=", "~"):
            first, stop = _span(self._numbers, test)
            return self._numbers[first : min(stop, first + _MAX_VALUES + 1)]
        absent = [None] if None in self._groups else []
        if len(self._texts) + len(absent) < len(self._groups):
            return self._groups
        return chain(self._texts_containing(folded(str(test.value))), absent)

    def _texts_containing(self, part: str) -> Iterator[str]:
        pieces, offset = [], len(self._all_text)
        for value in self._texts[len(self._text_offsets) :]:
            pieces.append(folded(value) + "\n")
            if "|" in value:
                pieces[-1] += folded(text.plain(value)) + "\n"
            self._text_offsets.append(offset)
            offset += len(pieces[-1])
        self._all_text += "".join(pieces)
        number = 0
        while number < len(self._texts):
            if (found := self._all_text.find(part, self._text_offsets[number])) < 0:
                return
            number = bisect_right(self._text_offsets, found)
            yield self._texts[number - 1]


def _span(ordered: Sequence[Any], test: FieldTest, key: Any = None) -> tuple[int, int]:
    """Return the slice of a sorted sequence outside which a test on numbers cannot pass."""
    left = bisect_left(ordered, test.value, key=key)
    right = bisect_right(ordered, test.value, key=key)
    spans = {
        "=": (left, right),
        "<": (0, left),
        "<=": (0, right),
        ">": (right, len(ordered)),
        ">=": (left, len(ordered)),
    }
    return spans.get(test.operator, (0, len(ordered)))


def _between(numbers: Sequence[int], low: int, high: int) -> Iterator[int]:
    return (numbers[n] for n in range(bisect_left(numbers, low), bisect_left(numbers, high)))
