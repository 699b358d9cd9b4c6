"""Where plugins come from: built in, installed, or a file that the user names."""

from __future__ import annotations

import hashlib
import importlib
import sys
import traceback
import types
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from drypull_core.engine.plugin import Plugin
from drypull_core.loading import plugin_checks
from drypull_core.support import files
from drypull_core.support.errors import BadInput, unknown
from drypull_core.support.keys import BUILTIN_PLUGINS, KeyFault

ENTRY_POINT_GROUP = "drypull.plugins"

PluginClass = type[Plugin[Any]]


def find_plugins(names: Iterable[str], plugin_files: Sequence[Path] = ()) -> list[PluginClass]:
    """Return the plugin of each name. Content gives only names, so it never picks a file."""
    given = {each.name: each for path in plugin_files for each in _plugins_in(_run_file(path))}
    return [_checked(given.get(name) or _find(name, given)) for name in names]


def _find(name: str, given: Iterable[str]) -> PluginClass:
    if name in BUILTIN_PLUGINS:
        return _plugins_in(importlib.import_module(f"drypull_core.plugins.{name}"))[0]
    from importlib import metadata  # Slow to import, and seldom needed.

    installed = {each.name: each for each in metadata.entry_points(group=ENTRY_POINT_GROUP)}
    if name not in installed:
        cause = unknown("plugin", name, [*BUILTIN_PLUGINS, *given, *installed]).cause
        raise KeyFault(("plugins", name), f"{cause} (install it, or give --plugin FILE.py)")
    try:
        found = installed[name].load()
    except Exception as error:
        raise KeyFault(("plugins", name), f"the plugin failed to load: {error!r}") from error
    if not (isinstance(found, type) and issubclass(found, Plugin) and found.name == name):
        raise KeyFault(("plugins", name), f"its entry point is not a Plugin named {name!r}")
    return found


def _run_file(path: Path) -> types.ModuleType:
    """Run a plugin file, once for each version of its text."""
    text = files.read_text(path)
    name = "drypull_plugin_" + hashlib.sha256(text.encode()).hexdigest()[:16]
    if name in sys.modules:
        return sys.modules[name]
    sys.modules[name] = module = types.ModuleType(name)
    module.__file__ = str(path)
    try:
        exec(compile(text, str(path), "exec", dont_inherit=True), vars(module))
        if not _plugins_in(module):
            raise LookupError("it defines no Plugin subclass with a `name`")
    except (Exception, SystemExit) as error:
        del sys.modules[name]
        own = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == str(path)
        ]
        line = own[-1] if own else getattr(error, "lineno", None)
        raise BadInput(f"{type(error).__name__}: {error}", path, line) from error
    return module


def _plugins_in(module: types.ModuleType) -> list[PluginClass]:
    classes = (each for each in vars(module).values() if isinstance(each, type))
    return [each for each in classes if issubclass(each, Plugin) and each.name]


def _checked(plugin: PluginClass) -> PluginClass:
    """Refuse a user's plugin that is declared wrongly."""
    if plugin.__module__.startswith("drypull_core."):
        return plugin
    try:
        cause = next(plugin_checks.faults(plugin), None)
    except (NameError, TypeError, ValueError) as error:
        cause = f"its declarations cannot be read: {error}"
    if cause is not None:
        raise KeyFault(("plugins", plugin.name), cause)
    return plugin
