"""Finding tests that no event could pass, such as `amount>100 amount<50`."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from drypull_core.feed.catalog import FieldSchema
from drypull_core.script.matching import FieldTest, literal
from drypull_core.support import limits, text


def contradiction(
    tests: Sequence[FieldTest], fields: Mapping[str, FieldSchema], now_ms: int
) -> str | None:
    """Say why no event up to `now_ms` can pass all the tests, if none can."""
    for field in dict.fromkeys(test.field for test in tests):
        own = [test for test in tests if test.field == field]
        written = " ".join(f"{field}{test.operator}{literal(test.value)}" for test in own)
        if field == "ms":
            if not _any_whole_number(own, 0, limits.RUN_MS, limits.TICK_MS):
                return f"no tick has {written}; ticks are {limits.TICK_MS}ms apart"
            if not _any_whole_number(own, 0, now_ms, limits.TICK_MS):
                return f"the run has only reached {text.clock(now_ms)}, so nothing has {written}"
        elif not _is_possible(own, fields.get(field, FieldSchema("any"))):
            return f"nothing can have {written}"
    return None


def _is_possible(tests: Sequence[FieldTest], schema: FieldSchema) -> bool:
    """Tell whether some value of one field passes all of its tests."""
    if any(type(test) is not FieldTest for test in tests):
        return True
    values: list[Any] = [test.value for test in tests if test.operator == "="]
    if not values and not schema.many and (schema.choices or schema.kind == "bool"):
        values = list(schema.choices or (True, False))
        values += [None] if schema.nullable else []
    if values and not any(all(test.holds(value) for test in tests) for value in values):
        return False
    if schema.many or any(test.value is None for test in tests if test.operator == "="):
        return True
    numeric = [test for test in tests if test.value is not None]
    if schema.kind in ("int", "copper"):
        return _any_whole_number(numeric, -limits.SEED, limits.SEED)
    return _bounds_overlap(numeric)


def _any_whole_number(tests: Sequence[FieldTest], least: int, most: int, step: int = 1) -> bool:
    for test in tests:
        value = Fraction(test.value)
        if test.operator in ("=", ">=", ">"):
            least = max(least, math.ceil(value))
        if test.operator in ("=", "<=", "<"):
            most = min(most, math.floor(value))
    # Within the bounds, a test rules out one number at most.
    numbers = islice(range(least + -least % step, most + 1, step), len(tests) + 1)
    return any(all(test.holds(number) for test in tests) for number in numbers)


def _bounds_overlap(tests: Sequence[FieldTest]) -> bool:
    lower = [test for test in tests if test.operator in (">", ">=")]
    upper = [test for test in tests if test.operator in ("<", "<=")]
    return all(low.holds(up.value) and up.holds(low.value) for low in lower for up in upper)
