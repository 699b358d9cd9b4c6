"""Loading a scenario from its source."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from drypull_core.engine.scenario import Scenario
from drypull_core.loading import build, world_database
from drypull_core.loading.layers import Stack
from drypull_core.loading.registry import PluginClass, find_plugins
from drypull_core.schema.source import WORLD_DATABASE, Source
from drypull_core.support import files, keys
from drypull_core.support.errors import BadInput, blaming_plugin
from drypull_core.support.keys import Table

if TYPE_CHECKING:
    from drypull_core.loading.sql_layer import SqlRead

_ALWAYS_INCLUDED = "pack:base"


def load(source: Source, plugin_files: Sequence[Path] = ()) -> Scenario:
    """Read and check a scenario. Relative paths in `source` start from the current folder."""
    return load_with_layers(source, plugin_files)[0]


def load_with_layers(
    source: Source, plugin_files: Sequence[Path] = (), sql: SqlRead | None = None
) -> tuple[Scenario, Stack]:
    """Like `load`, with the layers too, which can give any key's file and line.

    `sql` is what `read_sql` gave for the same files, to save reading them again.
    """
    source = source.anchored(Path.cwd())
    stack, settings = _stack_of(source)
    if stack.over_database and WORLD_DATABASE not in (source.scenario, *source.layers):
        # A replay must know, without reading any file, that it needs the database.
        source = msgspec.structs.replace(source, layers=(*source.layers, WORLD_DATABASE))
    if sql := sql or stack.read_sql(settings):
        stack.add_sql(sql, settings)
    before = _build(stack, source, plugin_files).content if _may_add(stack, settings) else None
    for setting in settings:
        try:
            if before is not None:
                build.check_entry_exists(setting, before)
        except BadInput as error:
            raise error.at(f"--set {setting.key}") from None
        stack.add_setting(setting)
    scenario = _build(stack, source, plugin_files)
    if sql and (conversion := stack.conversion):
        scenario = dataclasses.replace(
            scenario,
            origins=conversion.origins,
            findings=conversion.findings,
            own_rows=sql.own_rows,
        )
    return scenario, stack


def read_sql(source: Source, without: Sequence[Path] = ()) -> SqlRead | None:
    """Apply a scenario's SQL, if it has any, less some files. It makes no content of it."""
    stack, settings = _stack_of(source.anchored(Path.cwd()))
    return stack.read_sql(settings, without)


def from_data(data: Table, source: Source, plugin_files: Sequence[Path] = ()) -> Scenario:
    """Make a scenario again from its `data`, as a replay embeds it. No content file is read."""
    named = data.get("plugins", {})
    if not isinstance(named, dict):
        raise BadInput("the embedded content is damaged: `plugins` is not a table")
    return build.build(data, find_plugins(named, plugin_files), source)


def read_setting_file(plugin: PluginClass, setting: str, path: Path) -> Any:
    """Return what a plugin makes of the file that one of its settings names."""
    try:
        with blaming_plugin(plugin.name):
            return plugin.read_file(setting, files.read_bytes(path))
    except BadInput as error:
        for each in (error, *getattr(error, "errors", ())):
            each.at(path)
        raise


def _stack_of(source: Source) -> tuple[Stack, list[keys.Setting]]:
    stack = Stack()
    for name in (_ALWAYS_INCLUDED, source.scenario, *source.layers):
        stack.add_named(name, Path.cwd())
    stack.over_database |= stack.has_sql and world_database.is_open()
    return stack, [_setting(word) for word in source.sets]


def _setting(word: str) -> keys.Setting:
    try:
        return keys.parse_setting(word)
    except BadInput as error:
        raise error.at("--set") from None


def _may_add(stack: Stack, settings: Sequence[keys.Setting]) -> bool:
    """Tell whether some `--set` reaches into a table that no layer has written."""
    try:
        for setting in settings:
            keys.look_up(stack.data, setting.path[:-1])
    except BadInput:
        return True
    return False


def _build(stack: Stack, source: Source, plugin_files: Sequence[Path]) -> Scenario:
    with stack.locating():
        data, setting_files = stack.data, {}
        if isinstance(options := data.get("azerothcore"), dict) and "rows" not in options:
            cause = "this is for SQL, and no layer is a .sql file or a folder"
            raise keys.KeyFault(("azerothcore", *list(options)[:1]), cause)
        plugins = find_plugins(data.get("plugins", {}), plugin_files)
        for plugin in plugins:
            own = data["plugins"][plugin.name]
            for setting in plugin.files if isinstance(own, dict) else ():
                if isinstance(name := own.get(setting), str):
                    folder = stack.origin(("plugins", plugin.name, setting)).folder
                    path = setting_files[plugin.name, setting] = folder / name.replace("\\", "/")
                    read = read_setting_file(plugin, setting, path)
                    data = keys.merged(data, {"plugins": {plugin.name: {setting: read}}})
        scenario = build.build(data, plugins, source)
    return dataclasses.replace(scenario, files=tuple(stack.files), setting_files=setting_files)
