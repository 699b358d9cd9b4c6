"""`key=value` tests, on events and on actors."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from drypull_core.feed.catalog import FieldSchema
from drypull_core.script.names import Names, one_of
from drypull_core.script.words import is_quoted, quote, unquote
from drypull_core.support import text
from drypull_core.support.errors import BadInput

_TEST = re.compile(r"([\w.]+)(!=|<=|>=|==|=|<|>|~)(.*)", re.DOTALL)
_NUMBER = re.compile(r"-?(?:[0-9]{1,30}(?:\.[0-9]{1,200})?|\.[0-9]{1,200})(?:[eE][-+]?[0-9]{1,4})?")
_ITEM = re.compile(r'"(?:\\.|[^"\\])*"|[^\s,]+')
_ORDER: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_NUMERIC = ("int", "decimal", "copper")
_CONSTANTS = {"null": None, "true": True, "false": False}
_COMMAND = FieldSchema("command")
_LOOKALIKES = str.maketrans("‘’“”\u00a0\n", "''\"\"  ")
_STRAY_QUOTE = re.compile(r"""^['‘“„]|"|[”]$""")


@dataclass(frozen=True, slots=True)
class FieldTest:
    """One `key=value`, with any operator."""

    field: str
    operator: str
    value: Any
    exact: bool = False
    """`~` looks for a whole element, since part of a name would let a typo through."""

    def holds(self, actual: Any) -> bool:
        """Tell whether a field's value passes."""
        if isinstance(actual, list):
            actual = tuple(actual)
        if self.operator == "=":
            return bool(actual == self.value)
        if self.operator == "!=":
            return bool(actual != self.value)
        if self.operator == "~":
            return any(map(self._contains, actual if isinstance(actual, tuple) else (actual,)))
        return isinstance(actual, int | Decimal) and _ORDER[self.operator](actual, self.value)

    def _contains(self, actual: Any) -> bool:
        if isinstance(actual, str) and not self.exact:
            return str(self.value) in actual or str(self.value) in text.plain(actual)
        return bool(actual == self.value)


@dataclass(frozen=True, slots=True)
class LooseTest(FieldTest):
    """`=` or `~` on text, ignoring letter case, colour codes and the style of quotes."""

    def holds(self, actual: Any) -> bool:
        """Tell whether a field's value passes, or nearly."""
        wanted = folded(self.value)
        values = actual if isinstance(actual, tuple | list) else (actual,)
        texts = (folded(text.plain(each)) for each in values if isinstance(each, str))
        if self.operator == "=":
            return wanted in texts
        return any(wanted in each for each in texts)


def folded(words: str) -> str:
    """Return text without the differences that a reader overlooks."""
    return words.casefold().translate(_LOOKALIKES)


def failing(tests: Sequence[FieldTest], subject: Any) -> list[FieldTest]:
    """Return the tests that an event, or anything with such attributes, does not pass."""
    return [test for test in tests if not test.holds(getattr(subject, test.field, None))]


def read_tests(
    words: Sequence[str], fields: Mapping[str, FieldSchema], owner: str, names: Names
) -> tuple[FieldTest, ...]:
    """Read tests, checking each field and each name in a value."""
    tests, quoted = [], []
    for word in words:
        found = _TEST.fullmatch(word)
        if found is None or not found[3]:
            raise BadInput(f"{word[:40]!r} is not a test; write it like amount=810, with no spaces")
        field = one_of(f"field of {owner}", found[1], fields)
        schema = _COMMAND if (owner, field) == ("refused", "command") else fields[field]
        tests.append(_test(field, found[2].replace("==", "="), found[3], schema, names))
        quoted.append(is_quoted(found[3]))
    equal: dict[str, Any] = {}
    for test in (each for each in tests if each.operator == "="):
        if equal.setdefault(test.field, test.value) != test.value:
            raise BadInput(
                f"{test.field} is given twice, so nothing can match; use a line for each"
            )
    for n, test in enumerate(tests):
        if (owner, test.field) == ("why", "subject"):
            whole = test.operator != "~"
            subject = names.check_subject(test.value, equal.get("about"), quoted[n], whole)
            tests[n] = replace(test, value=subject)
    return tuple(tests)


def literal(value: Any) -> str:
    """Return a field's value as a test writes it."""
    if value is None or isinstance(value, bool):
        return {None: "null", True: "true", False: "false"}[value]
    if isinstance(value, tuple | list):
        return "[" + ",".join(map(literal, value)) + "]"
    if isinstance(value, str):
        return (
            f'"{value}"'
            if value.lower() in _CONSTANTS or _NUMBER.fullmatch(value)
            else quote(value)
        )
    return str(value)


def _test(field: str, sign: str, word: str, schema: FieldSchema, names: Names) -> FieldTest:
    if sign in _ORDER and (schema.many or schema.kind not in (*_NUMERIC, "any")):
        raise BadInput(f"{field} is not a number, so it cannot be tested with {sign}")
    if sign in _ORDER:
        return FieldTest(field, sign, _number(field, word))
    if sign == "~":
        if schema.kind in ("text", "any") and not schema.choices:
            return FieldTest(field, sign, _text(word))
        if not schema.many and schema.kind in (*_NUMERIC, "bool", "point"):
            raise BadInput(f"{field} is not text or a list, so it cannot be tested with ~")
        return FieldTest(field, sign, _scalar(field, word, schema, names), exact=True)
    if word.lower() == "null":
        if not schema.nullable:
            raise BadInput(f"{field} is never null")
        return FieldTest(field, sign, None)
    if schema.many:
        if not word.startswith("["):
            raise BadInput(f"{field} is a list: write {field}~{word} or {field}=[{word}]")
        items = tuple(_scalar(field, item, schema, names) for item in _items(word))
        return FieldTest(field, sign, items)
    return FieldTest(field, sign, _scalar(field, word, schema, names))


def _items(word: str) -> list[str]:
    if not (word.startswith("[") and word.endswith("]")):
        raise BadInput(f"{word[:40]!r} is not a list; write it like [1,2]")
    return _ITEM.findall(word[1:-1])


def _scalar(field: str, word: str, schema: FieldSchema, names: Names) -> Any:
    if schema.kind in _NUMERIC:
        return _number(field, word) if schema.kind == "decimal" else _whole(field, word)
    if schema.kind == "bool":
        return one_of(f"value of {field}", word, ("true", "false")) == "true"
    if schema.kind == "point":
        point = tuple(_whole(field, item) for item in _items(word))
        if len(point) != 2:
            raise BadInput(f"{field} is a field: write it like [139,31]")
        return point
    if schema.kind == "any":
        return _untyped(word)
    if schema.choices:
        return one_of(field, unquote(word), schema.choices)
    return names.check(schema.kind, unquote(word)) if names.covers(schema.kind) else _text(word)


def _text(word: str) -> str:
    if not is_quoted(word) and not word.startswith('"') and _STRAY_QUOTE.search(word):
        raise BadInput(f'{word[:40]} has a stray quote; put text in double quotes, "like this"')
    return unquote(word)


def _whole(field: str, word: str) -> int | Decimal:
    number = _number(field, word)
    if isinstance(number, Decimal) and number.as_integer_ratio()[1] != 1:
        raise BadInput(f"{field} is a whole number, so it is never {word[:40]}")
    return number


def _number(field: str, word: str) -> int | Decimal:
    if _NUMBER.fullmatch(word):
        return int(word) if word.lstrip("-").isdigit() else Decimal(word)
    if field == "ms" or field.endswith("_ms"):
        return text.parse_duration(word)
    raise BadInput(f"{field} is a number, not {word[:40]!r}")


def _untyped(word: str, depth: int = 0) -> Any:
    if is_quoted(word):
        return unquote(word)
    if word.startswith("[") and not depth:
        return tuple(_untyped(item, 1) for item in _items(word))
    return (
        _number("", word) if _NUMBER.fullmatch(word) else _CONSTANTS.get(word.lower(), _text(word))
    )
