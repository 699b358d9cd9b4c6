"""Events described as data, so that a replay or a client needs no plugin to read them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache

import msgspec
from msgspec import inspect

from drypull_core.feed.events import ABOUT, CORE_EVENTS, REASONS
from drypull_core.feed.events.base import Event
from drypull_core.support import reserved


class FieldSchema(msgspec.Struct, frozen=True, omit_defaults=True):
    """What one field holds."""

    kind: str
    """`int`, `decimal`, `bool`, `text`, `point`, `any`, or what it names, such as `actor`."""
    many: bool = False
    """A list of that kind."""
    nullable: bool = False
    choices: tuple[str, ...] = ()


class EventSchema(msgspec.Struct, frozen=True):
    """One type of event. Every event also has `ms` and `type`."""

    fields: dict[str, FieldSchema]
    log: tuple[str, ...]
    topic: str


class Catalog(msgspec.Struct, frozen=True):
    """Everything that a run may emit."""

    events: dict[str, EventSchema]
    reasons: dict[str, str]
    about: tuple[str, ...]


def catalog(
    events: Iterable[type[Event]] = (),
    reasons: Mapping[str, str] | None = None,
    about: Iterable[str] = (),
) -> Catalog:
    """Return the core's catalog, with plugins' additions."""
    classes = (*CORE_EVENTS.values(), *events)
    own = {key: words for key, words in (reasons or {}).items() if key not in reserved.REASONS}
    return Catalog(
        {each.type: schema_of(each) for each in classes},
        REASONS | own,
        (*ABOUT, *about),
    )


def schema_of(event: type[Event]) -> EventSchema:
    """Describe an event class."""
    return _schema_of(event)


@cache
def _schema_of(event: type) -> EventSchema:
    info = inspect.type_info(event)
    assert isinstance(info, inspect.StructType)
    assert issubclass(event, Event)
    fields = {each.name: field_schema(each.type) for each in info.fields if each.name != "ms"}
    log = (event.log,) if isinstance(event.log, str) else event.log
    return EventSchema(fields, log, event.topic)


_KINDS: dict[type[inspect.Type], str] = {
    inspect.IntType: "int",
    inspect.BoolType: "bool",
    inspect.StrType: "text",
    inspect.DecimalType: "decimal",
}


def field_schema(info: inspect.Type) -> FieldSchema:
    """Describe a field from its type."""
    match info:
        case inspect.Metadata(extra={"names": str(kind)}):
            return FieldSchema(kind)
        case inspect.Metadata():
            return field_schema(info.type)
        case inspect.UnionType():
            others = [each for each in info.types if not isinstance(each, inspect.NoneType)]
            inner = field_schema(others[0]) if len(others) == 1 else FieldSchema("any")
            return msgspec.structs.replace(inner, nullable=info.includes_none)
        case inspect.LiteralType():
            return FieldSchema("text", choices=tuple(map(str, info.values)))
        case inspect.TupleType(item_types=(inspect.IntType(), inspect.IntType())):
            return FieldSchema("point")
        case inspect.VarTupleType() | inspect.ListType():
            return msgspec.structs.replace(field_schema(info.item_type), many=True)
    return FieldSchema(_KINDS.get(type(info), "any"))
