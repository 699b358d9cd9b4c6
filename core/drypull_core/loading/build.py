"""From merged data to a checked scenario. This opens no file, so a running world may use it."""

from __future__ import annotations

import contextlib
import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

import msgspec

from drypull_core.engine.plugin import Plugin
from drypull_core.engine.scenario import Scenario
from drypull_core.feed.catalog import catalog
from drypull_core.loading import consistency, resolve
from drypull_core.schema import Content, validate
from drypull_core.schema.actors import BUILTIN_AI, Template
from drypull_core.schema.base import Spec
from drypull_core.schema.source import Source
from drypull_core.support import limits
from drypull_core.support.errors import BadInput, blaming_plugin, first_errors, raise_all, unknown
from drypull_core.support.keys import (
    KeyFault,
    MissingEntry,
    Setting,
    Table,
    look_up,
    merged,
    without,
)

_FIXED_WHILE_RUNNING = ("maps", "player", "format")
_PLACING = ("template", "map", "at")


def build(data: Table, plugins: Sequence[type[Plugin[Any]]], source: Source) -> Scenario:
    """Check and resolve `data`. Raises `KeyFault`, or `ManyErrors` that holds several."""
    settings, whole = _derive(data, plugins)
    consistency.check_size(whole)
    faults = first_errors(validate.faults(whole, Content, (), whole))
    if faults:
        raise_all(first_errors([*faults, *_further_faults(whole, faults, plugins)]))
    content = _content(whole, settings)
    raise_all(_inconsistencies(content, whole, plugins))
    everything = catalog(
        [event for each in plugins for event in each.events],
        {reason: words for each in plugins for reason, words in each.reasons.items()},
        [about for each in plugins for about in each.about],
    )
    for each in plugins:
        for kind in each.hooks("on"):
            if isinstance(kind, str) and kind not in everything.events:
                cause = unknown("event", kind, everything.events).cause
                raise KeyFault(("plugins", each.name), f"in its @on: {cause}")
    source = msgspec.structs.replace(source, plugins=tuple(settings))
    return Scenario(source, data, content, tuple(plugins), settings, everything)


def reconfigured(scenario: Scenario, settings: Iterable[Setting]) -> Scenario:
    """Return the scenario with some keys changed, as a running world can take them."""
    data = scenario.data
    for each in settings:
        path = each.path
        placing = path[0] == "actors" and path[2:3] in ((), ("at",), ("map",), ("template",))
        names_file = any(path == ("plugins", *key) for key in scenario.setting_files)
        if path[0] in _FIXED_WHILE_RUNNING or placing or names_file:
            raise BadInput(f"{each.key} cannot change while the world runs")
        if path[0] == "plugins":
            look_up(data.get("plugins", {}), path[1:2])
        check_entry_exists(each, scenario.content)
        data = merged(data, each.table())
    rebuilt = build(data, scenario.plugins, scenario.source)
    return dataclasses.replace(rebuilt, files=scenario.files, setting_files=scenario.setting_files)


def check_entry_exists(setting: Setting, content: Content | Template) -> None:
    """Refuse a key inside a spell, actor or row that is not there: it is a typo, not a new one."""
    value: Any = content
    for depth, key in enumerate(setting.path[:-1]):
        if isinstance(value, dict) and key not in value and setting.path[0] != "plugins":
            raise unknown(f"key in {'.'.join(setting.path[:depth])}", key, value)
        value = value.get(key) if isinstance(value, dict) else getattr(value, key, None)


def with_keys(scenario: Scenario, spec: Template, settings: Iterable[Setting]) -> Template:
    """Return an actor's template keys with some changed."""
    own: Table = {}
    for each in settings:
        if each.path[0] == "ai_rows":
            check_entry_exists(each, spec)
        own = merged(own, each.table())
    tables = {name: getattr(scenario.content, name) for name in Content.__struct_fields__}
    raise_all(list(validate.faults(own, Template, (), tables)))
    current = {key: value for key, value in plain_data(spec).items() if key not in _PLACING}
    changed = resolve.overridden(current, own)
    changed.setdefault("glyph", resolve.glyph_for(changed["name"]))
    result = msgspec.convert(changed, Template)
    errors = consistency.template_faults((), result, _brains(scenario.plugins))
    # Before the run there is no actor to hold health and mana against.
    raise_all([each for each in errors if spec.name or each.path[0] not in ("health", "mana")])
    return result


def plain_data(value: msgspec.Struct) -> Table:
    """Return content as tables, lists, strings and exact numbers, under the keys of its files."""
    table: Table = msgspec.to_builtins(value, builtin_types=(Decimal,))
    return table


def _content(whole: Table, settings: Mapping[str, Spec]) -> Content:
    resolved = resolve.resolved(whole)
    resolved["plugins"] = {name: plain_data(each) for name, each in settings.items()}
    return msgspec.convert(resolved, Content)


def _inconsistencies(
    content: Content, whole: Table, plugins: Sequence[type[Plugin[Any]]]
) -> list[KeyFault]:
    effects = _hook_names(plugins, "spell_effect")
    return first_errors(consistency.faults(content, whole, _brains(plugins), effects))


def _further_faults(
    whole: Table, faults: Sequence[KeyFault], plugins: Sequence[type[Plugin[Any]]]
) -> list[KeyFault]:
    """Check what is left without the faulty keys, so that one pass finds as much as it can."""
    if len(faults) == limits.ERRORS:
        return []
    for fault in faults:
        with contextlib.suppress(BadInput):
            whole = without(whole, fault.path or ("",))
    if any(validate.faults(whole, Content, (), whole)):
        return []
    # An entry that lost a key would only be blamed again for lacking it.
    spoiled = {fault.path[:2] for fault in faults}
    found = _inconsistencies(_content(whole, {}), whole, plugins)
    return [each for each in found if each.path[:2] not in spoiled]


def _derive(data: Table, plugins: Sequence[type[Plugin[Any]]]) -> tuple[dict[str, Spec], Table]:
    """Return each plugin's settings, and the data over all that the plugins derive from them."""
    settings, whole = {}, data
    for plugin in plugins:
        own, path = data["plugins"][plugin.name], ("plugins", plugin.name)
        raise_all(first_errors(validate.faults(own, plugin.Settings, path, whole)))
        try:
            settings[plugin.name] = msgspec.convert(own, plugin.Settings)
        except msgspec.ValidationError as error:
            raise KeyFault(path, str(error)) from None
        try:
            with blaming_plugin(plugin.name):
                derived = plugin.derive(settings[plugin.name], whole)
        except BadInput as error:
            if error.__cause__ is not None:
                # A plugin reads data that is not checked yet, so a fault there comes first.
                # A missing entry may be one that the plugin would have derived.
                faults = first_errors(validate.faults(whole, Content, (), whole))
                raise_all([each for each in faults if not isinstance(each, MissingEntry)])
            raise
        if not isinstance(derived, dict):
            raise KeyFault(path, f"its `derive` must return a dict, not {type(derived).__name__}")
        whole = _under(whole, derived)
    return settings, whole


def _under(data: Table, derived: Table) -> Table:
    """Merge `derived` beneath `data`, but keep the scenario's own entries first in order."""
    result = dict(data)
    for key, value in derived.items():
        if key not in data:
            result[key] = value
        elif isinstance(value, dict) and isinstance(data[key], dict):
            result[key] = _under(data[key], value)
    return result


def _hook_names(plugins: Sequence[type[Plugin[Any]]], kind: str) -> list[str]:
    return [name for each in plugins for name in each.hooks(kind)]


def _brains(plugins: Sequence[type[Plugin[Any]]]) -> list[str]:
    return [*BUILTIN_AI, *_hook_names(plugins, "brain")]
