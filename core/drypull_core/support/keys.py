"""Dotted keys, and merging the tables that they point into. Nothing here changes its input."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from drypull_core.support import limits, toml
from drypull_core.support.errors import BadInput, UnknownName, unknown

Table = dict[str, Any]
KeyPath = tuple[str, ...]

BUILTIN_PLUGINS = ("raklion", "waygate")
"""Their settings may be written at the top level: `raklion.x` is `plugins.raklion.x`."""


class KeyFault(BadInput):
    """A fault at one key. The loader finds its file and line."""

    def __init__(self, path: KeyPath, cause: str, row: int = 0) -> None:
        super().__init__(f"{dotted(path)}: {cause}" if path else cause)
        self.path = path
        self.row = row
        """For a multi-line string: the line within it, from 1."""

    def __reduce__(self) -> tuple[Any, ...]:
        return BadInput, (self.cause, self.file, self.line)


class MissingEntry(KeyFault):
    """A key names a spell, template or other entry that no table holds."""


class Setting(NamedTuple):
    """One `dotted.key=value`."""

    key: str
    text: str
    path: KeyPath
    value: Any

    def table(self) -> Table:
        """Return the setting as a layer."""
        value = self.value
        for key in reversed(self.path):
            value = {key: value}
        return dict(value)


def parse_setting(word: str) -> Setting:
    """Read `dotted.key=value`. The value is TOML, and a bare word is a string."""
    key, equals, text = (part.strip() for part in word.partition("="))
    if not equals or not all(key.split(".")) or key.count(".") >= limits.TABLE_DEPTH:
        raise BadInput(f"{word[:80]!r} is not of the form dotted.key=value, with no spaces")
    try:
        (value,) = toml.parse(f"value = {text}").values()
    except (BadInput, ValueError):
        if text[:1] in "[{\"'":
            raise BadInput(f"{key}: {text[:80]!r} is not a TOML value") from None
        value = {"true": True, "false": False}.get(text.lower(), text)
    return Setting(key, text, split_key(key), value)


def split_key(key: str) -> KeyPath:
    """Return the path that a dotted key stands for."""
    path = tuple(key.split("."))
    return ("plugins", *path) if path[0] in BUILTIN_PLUGINS else path


def dotted(path: KeyPath) -> str:
    """Return a path as users write it."""
    short = len(path) > 1 and path[0] == "plugins" and path[1] in BUILTIN_PLUGINS
    return ".".join(path[1:] if short else path)


def title_for(key: str) -> str:
    """Return `Chain Lightning` for `chain_lightning`."""
    return " ".join(word.capitalize() for word in key.split("_"))


def merged(under: Mapping[str, Any], over: Mapping[str, Any]) -> Table:
    """Return `over` on top of `under`: tables merge, and anything else replaces."""
    result = dict(under)
    for key, value in over.items():
        below = result.get(key)
        both_tables = isinstance(value, dict) and isinstance(below, dict)
        result[key] = merged(result[key], value) if both_tables else value
    return result


def look_up(table: Mapping[str, Any], path: KeyPath) -> Any:
    """Return the value at `path`, or raise `UnknownName` with the nearest key that exists."""
    value: Any = table
    for depth, key in enumerate(path):
        if not isinstance(value, Mapping):
            raise UnknownName(f"{dotted(path[:depth])} is not a table, so it has no {key!r}")
        if key not in value:
            inside = f" in {dotted(path[:depth])}" if depth else ""
            raise unknown(f"key{inside}", key, value)
        value = value[key]
    return value


def without(table: Mapping[str, Any], path: KeyPath) -> Table:
    """Return the table less one key, which must exist."""
    look_up(table, path)
    result = dict(table)
    if len(path) == 1:
        del result[path[0]]
    else:
        result[path[0]] = without(table[path[0]], path[1:])
    return result


def flattened(table: Mapping[str, Any], prefix: KeyPath = ()) -> dict[str, Any]:
    """Return every value that is not a table, by dotted key."""
    flat: dict[str, Any] = {}
    for key, value in table.items():
        if isinstance(value, Mapping):
            flat |= flattened(value, (*prefix, key))
        else:
            flat[dotted((*prefix, key))] = value
    return flat
