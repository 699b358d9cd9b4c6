"""A plugin's declarations, checked before it runs: most slips in them would be silent."""

from __future__ import annotations

import inspect
import typing
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import inspect as types

from drypull_core.engine.plugin import Plugin, takes
from drypull_core.feed.events.base import Event, Topic
from drypull_core.feed.words import fields_in
from drypull_core.schema.base import Spec
from drypull_core.support import reserved
from drypull_core.support.errors import unknown

_METHODS = ("__init__", "start", "gate_entering", "use")
_CLASS_METHODS = ("read_file", "derive", "warnings", "may_name")


def faults(plugin: type[Plugin[Any]]) -> Iterator[str]:
    """Yield what is declared wrongly. Only the first is sure to make sense."""
    for key in ("events", "about", "files"):
        if not isinstance(getattr(plugin, key), tuple | list):
            yield f"its `{key}` must be a tuple; one item needs a comma after it"
    if not isinstance(plugin.reasons, Mapping):
        yield "its `reasons` must be a dict, from each reason to its words for the log"
    if not all(isinstance(each, type) and issubclass(each, Event) for each in plugin.events):
        yield "its `events` must be subclasses of Event"
    if not (isinstance(plugin.Settings, type) and issubclass(plugin.Settings, Spec)):
        yield "its `Settings` must be a subclass of Spec"
    yield from _method_faults(plugin)
    yield from _settings_faults(plugin.Settings)
    for event in plugin.events:
        yield from _event_faults(plugin.name, event)
    for name in plugin.hooks("gm_command"):
        if name in reserved.GM_COMMANDS:
            yield f"`gm {name}` is already a command, so its @gm_command needs another name"


def _method_faults(plugin: type[Plugin[Any]]) -> Iterator[str]:
    for name in (*_METHODS, *_CLASS_METHODS):
        wanted = list(inspect.signature(getattr(Plugin, name)).parameters)
        if takes(getattr(plugin, name), len(wanted)):
            continue
        if name in _METHODS:
            yield f"its `{name}` must take ({', '.join(wanted)})"
        else:
            yield f"its `{name}` must be a @classmethod that takes (cls, {', '.join(wanted)})"


def _settings_faults(settings: type[Spec]) -> Iterator[str]:
    for field in _fields(settings):
        if isinstance(field.type, types.FloatType):
            yield f"its setting {field.name!r} is a float, which is not exact; make it a Decimal"
    annotated = inspect.get_annotations(settings)
    for name, value in vars(settings).items():
        is_code = name[0] == "_" or hasattr(value, "__get__") or isinstance(value, type)
        if not is_code and name not in annotated:
            yield f"its setting {name!r} needs a type, as in `{name}: int = 1`"


def _event_faults(plugin: str, event: type[Event]) -> Iterator[str]:
    it = f"its event {event.type!r}"
    if not event.type.startswith(f"{plugin}."):
        yield f"{it} must be tagged '{plugin}.{event.type.lower()}'"
    fields = {each.name: each.type for each in _fields(event) if each.name != "ms"}
    for name in ("log", "topic"):
        if name in fields:
            yield f"{it} must set `{name}` without a type, which would make it a field"
    if event.topic not in typing.get_args(Topic):
        yield f"{it} has an {unknown('topic', str(event.topic), typing.get_args(Topic)).cause}"
    for template in (event.log,) if isinstance(event.log, str) else event.log:
        for name in (each for each in fields_in(template) if each not in fields):
            yield f"the `log` of {it} has an {unknown('field', name, fields).cause}"


def _fields(struct: type) -> tuple[types.Field, ...]:
    info = types.type_info(struct)
    assert isinstance(info, types.StructType)
    return info.fields
