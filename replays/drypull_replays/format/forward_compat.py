"""Reading what a later release wrote, in a replay or on the wire.

It may have added keys, which are left out, and words to a choice such as a school, which are
kept as they are. The strict decoders are much faster, so these run only once one has refused.
"""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin

import msgspec

from drypull_core.feed.codec import EventCodec
from drypull_core.feed.events.base import Event
from drypull_core.support.errors import BadInput

T = TypeVar("T")

_MAX_BYTES = 4 * 2**20
"""Lenient reading is slow, so anything larger that the strict decoder refuses counts as damage."""
_EVENT_TABLES: Any = Annotated[list[dict[str, Any]], msgspec.Meta(max_length=50_000)]
_fields = cache(msgspec.structs.fields)


def decode(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    """Like `msgspec.msgpack.decode`, and it raises the same."""
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except msgspec.ValidationError:
        if len(data) > _MAX_BYTES:
            raise
        return cast("T", _converted(msgspec.msgpack.decode(data), kind))


def events(codec: EventCodec, data: bytes | msgspec.Raw) -> list[Event]:
    """Like `codec.decode`."""
    try:
        return codec.decode(data)
    except BadInput:
        if len(data) > _MAX_BYTES:
            raise
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError, KeyError, TypeError):
            tables = msgspec.msgpack.decode(data, type=_EVENT_TABLES)
            return [_converted(each, codec.classes[each["type"]]) for each in tables]
        raise


def _converted(value: Any, kind: Any) -> Any:
    """Convert `value`, allowing only for additions. Any other mismatch is raised."""
    if kind is msgspec.Raw:
        return msgspec.Raw(msgspec.msgpack.encode(value))
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        origin, inner = get_origin(kind), get_args(kind)
        if origin is Literal and isinstance(value, str):
            return value
        if origin is Annotated and isinstance(value, dict | list):
            return _converted(value, inner[0])
        for each in inner if origin in (Union, UnionType) else ():
            with suppress(msgspec.ValidationError):
                return _converted(value, each)
        if origin is dict and isinstance(value, dict):
            return {_converted(key, inner[0]): _converted(v, inner[1]) for key, v in value.items()}
        if origin is tuple and inner[1:] == (...,) and isinstance(value, list):
            return tuple(_converted(each, inner[0]) for each in value)
        if isinstance(kind, type) and issubclass(kind, msgspec.Struct) and isinstance(value, dict):
            given = [each for each in _fields(kind) if each.encode_name in value]
            with suppress(TypeError, ValueError):
                return kind(**{f.name: _converted(value[f.encode_name], f.type) for f in given})
        raise
