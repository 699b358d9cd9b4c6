"""Events as msgpack and JSON. Decimals are strings in the first and numbers in the second."""

from __future__ import annotations

import functools
import operator
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec

from drypull_core.feed.catalog import Catalog, EventSchema, FieldSchema
from drypull_core.feed.events import CORE_EVENTS
from drypull_core.feed.events.base import Event
from drypull_core.support.errors import BadInput
from drypull_core.support.text import safe_json

_MSGPACK = msgspec.msgpack.Encoder()
_JSON = msgspec.json.Encoder(decimal_format="number")
_TYPES: dict[str, Any] = {"decimal": Decimal, "point": tuple[int, int]}


class EventCodec:
    """Reads the events of one catalog. A type that the core lacks gets a stand-in class."""

    def __init__(self, catalog: Catalog) -> None:
        try:
            self.classes = CORE_EVENTS | {
                name: _stand_in(name, schema)
                for name, schema in catalog.events.items()
                if name not in CORE_EVENTS
            }
            union: Any = functools.reduce(operator.or_, self.classes.values())
            self._decoder: msgspec.msgpack.Decoder[list[Event]] = msgspec.msgpack.Decoder(
                list[union]
            )
        except (TypeError, ValueError) as error:
            raise BadInput(f"the event schemas are damaged: {error}") from None

    def decode(self, data: bytes | msgspec.Raw) -> list[Event]:
        """Read what `encode` wrote."""
        try:
            return self._decoder.decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise BadInput(f"an event is damaged: {error}") from None


def encode(events: Sequence[Event]) -> bytes:
    """Return a msgpack array of maps, each with `type`, `ms` and the event's fields."""
    return _MSGPACK.encode(events)


def check_types(event: Event) -> None:
    """Raise `TypeError` for an event that could not be read back once it is recorded."""
    if _reads_back(event, type(event)):
        return
    for field in msgspec.structs.fields(event):
        if not _reads_back(value := getattr(event, field.name), field.type):
            shown = (
                repr(value)[:40] if isinstance(value, int | float | str) else type(value).__name__
            )
            raise TypeError(f"the field {field.name!r} of {event.type} cannot hold {shown}")


def _reads_back(value: object, kind: Any) -> bool:
    try:
        msgspec.msgpack.decode(_MSGPACK.encode(value), type=kind)
    except (TypeError, ValueError, OverflowError, RecursionError):
        return False
    return True


def as_dict(event: Event) -> dict[str, Any]:
    """Return `ms`, `type`, then the fields."""
    return {"ms": event.ms, "type": event.type, **msgspec.structs.asdict(event)}


def as_json(event: Event) -> str:
    """Return the event as one line of JSON."""
    return safe_json(msgspec.json.format(_JSON.encode(as_dict(event)), indent=0).decode())


def _stand_in(name: str, schema: EventSchema) -> type[Event]:
    fields = [(key, _python_type(field)) for key, field in schema.fields.items()]
    made: Any = msgspec.defstruct("StandIn", fields, bases=(Event,), tag=name, frozen=True)
    made.log, made.topic = schema.log, schema.topic
    return made  # type: ignore[no-any-return]


def _python_type(field: FieldSchema) -> Any:
    one = _TYPES.get(field.kind)
    one = Any if one is None else one | None
    return tuple[one, ...] | None if field.many else one  # type: ignore[valid-type]
