"""Checking plain data against the schema, with every fault at once and the key of each."""

from __future__ import annotations

import types
import typing
from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from drypull_core.schema import Content
from drypull_core.support import limits
from drypull_core.support.errors import unknown
from drypull_core.support.keys import KeyFault, KeyPath, MissingEntry

_MAX_PLACES = 12
_MAX_KEYS_LISTED = 6
_LAYER_KEYS = ("include", "remove")
_WORDS = {
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`decimal`": "a decimal number",
    "`array`": "a list",
    "`object`": "a table",
    "`int | array`": "a whole number or [least, most]",
    "`str | array`": "text or a list",
    "Expected": "expected",
    "Invalid decimal string": "expected a decimal number",
}


class _Shape(NamedTuple):
    """A type, with `Annotated` and `| None` peeled off."""

    whole: Any
    bare: Any
    origin: Any
    args: tuple[Any, ...]
    marks: tuple[Any, ...]
    table: str | None


def faults(value: Any, kind: Any, path: KeyPath, data: Mapping[str, Any]) -> Iterator[KeyFault]:
    """Yield all that is wrong with `value` as a `kind`. Keys are looked up in `data`'s tables."""
    shape = _shape(kind)
    if shape.bare is Any or value is None:
        return
    if isinstance(shape.bare, type) and issubclass(shape.bare, msgspec.Struct):
        yield from _struct_faults(value, shape.bare, path, data)
    elif shape.origin is dict and isinstance(value, dict):
        for key, each in value.items():
            yield from faults(key, shape.args[0], (*path, key), data)
            yield from faults(each, shape.args[1], (*path, key), data)
    elif shape.origin is tuple and shape.args[-1] is ... and isinstance(value, list | tuple):
        for each in value:
            yield from faults(each, shape.args[0], path, data)
    elif cause := _leaf_fault(value, shape):
        yield KeyFault(path, cause)
    elif shape.table is not None:
        known = data.get(shape.table)
        known = known if isinstance(known, dict) else {}
        if value not in known:
            yield MissingEntry(path, unknown(shape.table[:-1], value, known).cause)


def _struct_faults(
    value: Any, kind: type[msgspec.Struct], path: KeyPath, data: Mapping[str, Any]
) -> Iterator[KeyFault]:
    if not isinstance(value, dict):
        keys = list(_fields(kind))
        listed = ", ".join(keys[:_MAX_KEYS_LISTED]) + (", ..." if keys[_MAX_KEYS_LISTED:] else "")
        hint = f"; its keys are {listed}" if keys else ""
        yield KeyFault(path, f"expected a table, got {_shown(value)}{hint}")
        return
    fields = _fields(kind)
    for key, each in value.items():
        if key in fields:
            yield from faults(each, fields[key].type, (*path, key), data)
        else:
            yield KeyFault((*path, key), _unknown_key(key, kind))
    for key, field in fields.items():
        if field.required and key not in value:
            yield KeyFault(path, f"the key {key!r} is missing")


def _unknown_key(key: str, kind: type[msgspec.Struct]) -> str:
    if kind is Content:
        return unknown("key", key, [*_fields(kind), *_LAYER_KEYS]).cause
    if key in (*_LAYER_KEYS, "format", "player", "plugins", "win_when_dead"):
        return f"unknown key {key!r} here; it goes at the top of the file, before any [table]"
    return unknown("key", key, _fields(kind)).cause


def _leaf_fault(value: Any, shape: _Shape) -> str | None:
    if shape.origin is Literal and isinstance(value, str) and value not in shape.args:
        return unknown("value", value, map(str, shape.args)).cause
    try:
        typed = msgspec.convert(value, shape.whole)
    except msgspec.ValidationError as error:
        cause = str(error).partition(" - at ")[0].partition(", got ")[0].replace(" | null", "")
        for jargon, words in _WORDS.items():
            cause = cause.replace(jargon, words)
        if cause == "expected a list" and shape.origin is tuple and shape.args[-1] is not ...:
            cause += (
                " like [least, most]" if "span" in shape.marks else f" of {len(shape.args)} numbers"
            )
        listed = isinstance(value, list) and value and isinstance(value[0], dict)
        hint = "; give each a key, as in [TABLE.KEY], in place of [[TABLE]]" if listed else ""
        return f"{cause}, got {_shown(value)}{hint}"
    for number in typed if isinstance(typed, tuple) else (typed,):
        if isinstance(number, Decimal) and (cause := _decimal_fault(number, bool(shape.marks))):
            return cause
        if isinstance(number, int) and abs(number) > limits.NUMBER:
            return f"{_shown(number)} is over the limit of {limits.NUMBER}"
        if isinstance(number, int) and number < 0 and "span" in shape.marks:
            return f"{number} is negative"
    if "span" in shape.marks and isinstance(typed, tuple) and typed[0] > typed[1]:
        return f"the least comes first, got {_shown(value)}"
    return None


def _decimal_fault(number: Decimal, amount: bool) -> str:
    if not number.is_finite() or number.copy_abs() > limits.NUMBER:
        return f"{number} is not a number within the limit of {limits.NUMBER}"
    if amount and number < 0:
        return f"{number} is negative"
    exponent = number.as_tuple().exponent
    too_fine = isinstance(exponent, int) and exponent < -_MAX_PLACES
    return f"{_shown(number)} has over {_MAX_PLACES} decimal places" if too_fine else ""


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_shown, value[:6])) + "]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return repr(value[:40]) if isinstance(value, str) else str(value)[:40]


@cache
def _fields(kind: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


_SHAPES: dict[int, _Shape] = {}


def _shape(kind: Any) -> _Shape:
    # By identity: hashing a nested annotation costs more than the check. The shape keeps it alive.
    if id(kind) in _SHAPES:
        return _SHAPES[id(kind)]
    bare = kind
    marks: tuple[Any, ...] = ()
    while True:
        origin, args = typing.get_origin(bare), typing.get_args(bare)
        others = [each for each in args if each is not type(None)]
        if origin is Annotated:
            bare, marks = args[0], (*marks, *args[1:])
        elif origin in (typing.Union, types.UnionType) and len(others) == 1:
            bare = others[0]
        else:
            break
    extras = [mark.extra for mark in marks if isinstance(mark, msgspec.Meta) and mark.extra]
    table = next((extra["table"] for extra in extras if "table" in extra), None)
    words = tuple(mark for mark in marks if isinstance(mark, str))
    _SHAPES[id(kind)] = _Shape(kind, bare, origin, args, words, table)
    return _SHAPES[id(kind)]
