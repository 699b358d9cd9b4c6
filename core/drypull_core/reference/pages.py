"""The reference pages, as Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec
from msgspec import inspect as types

from drypull_core.azerothcore.declarations.script_row import DECLARED
from drypull_core.feed.catalog import FieldSchema, field_schema
from drypull_core.feed.events import CORE_EVENTS
from drypull_core.loading.loader import from_data
from drypull_core.reference import smartai
from drypull_core.reference.declarations import Key, builtin_plugins, keys_of, summary
from drypull_core.reference.json_schema import LAYER_KEYS, scenario_schema
from drypull_core.schema import Content
from drypull_core.schema.source import Source
from drypull_core.script.actor_fields import actor_fields
from drypull_core.script.matching import literal
from drypull_core.script.parser import Parser

_NOTE = "<!-- Made by `make docs` from the source's declarations. Edit those. -->"
_LINE_KINDS = {"play": "Play", "stage": "Staging", "time": "Time", "check": "Checks"}
_WORDS: dict[type[types.Type], str] = {
    types.IntType: "integer",
    types.DecimalType: "decimal",
    types.StrType: "text",
    types.BoolType: "boolean",
}


def all_files() -> dict[str, str]:
    """Return each generated file's text, by its path under `docs/`."""
    pages = {"scenario-keys": _scenario_keys, "script-lines": _script_lines, "events": _events}
    pages["smartai"] = _smartai
    files = {f"reference/{name}.md": "\n\n".join(make()) + "\n" for name, make in pages.items()}
    return files | {"reference/scenario.schema.json": scenario_schema()}


def _smartai() -> Iterator[str]:
    yield from (_NOTE, "# SmartAI", smartai.INTRODUCTION)
    for role in DECLARED:
        yield f"## {role.capitalize()}s"
        yield _table(smartai.HEADINGS, smartai.rows(role))


def _scenario_keys() -> Iterator[str]:
    yield from (
        _NOTE,
        "# Scenario keys",
        "[Scenarios](../scenarios.md) explains how files combine.",
    )
    homes: dict[type, str] = {Content: ""}
    homes |= {plugin.Settings: plugin.name for plugin in builtin_plugins()}
    waiting = list(homes)[::-1]
    while waiting:
        struct = waiting.pop()
        path, keys = homes[struct], [key for key in keys_of(struct) if not key.inherited]
        inner = []
        for key in keys:
            for nested, suffix in _nested(key.type):
                if nested not in homes:
                    homes[nested] = f"{path}.{key.name}{suffix}".lstrip(".")
                    inner.append(nested)
        waiting += inner[::-1]
        rows = [(f"`{k.name}`", _holds(k.type, homes), _default(k), k.doc) for k in keys]
        if struct is Content:
            rows[1:1] = [(f"`{key}`", "list of text", "", doc) for key, doc in LAYER_KEYS.items()]
        yield f"## `{path}`" if path else "## Top level"
        yield summary(struct)
        yield _table(("Key", "Holds", "Default", "Meaning"), rows)


def _nested(kind: types.Type, suffix: str = "") -> Iterator[tuple[type, str]]:
    match kind:
        case types.StructType():
            yield kind.cls, suffix
        case types.DictType():
            yield from _nested(kind.value_type, ".KEY")
        case types.VarTupleType() | types.ListType():
            yield from _nested(kind.item_type, suffix)
        case types.UnionType():
            for each in kind.types:
                yield from _nested(each, suffix)


def _holds(kind: types.Type, homes: dict[type, str]) -> str:
    match kind:
        case types.Metadata(extra={"table": str(table)}):
            return f"{table[:-1]} key"
        case types.Metadata():
            return _holds(kind.type, homes)
        case types.UnionType():
            return " or ".join(
                _holds(t, homes) for t in kind.types if not isinstance(t, types.NoneType)
            )
        case types.StructType():
            path = homes[kind.cls]
            return f"[table](#{path.replace('.', '').lower()})"
        case types.DictType(value_type=types.AnyType()):
            return "table"
        case types.DictType():
            by = "key" if isinstance(kind.key_type, types.StrType) else _holds(kind.key_type, homes)
            return f"{_holds(kind.value_type, homes)} by {by}"
        case types.VarTupleType() | types.ListType():
            return f"list of {_holds(kind.item_type, homes)}"
        case types.TupleType():
            return f"{len(kind.item_types)} {_holds(kind.item_types[0], homes)}s"
        case types.LiteralType():
            return ", ".join(f"`{value}`" for value in kind.values)
    return _WORDS.get(type(kind), "any")


def _default(key: Key) -> str:
    value: Any = key.default
    if value is msgspec.NODEFAULT:
        return "required"
    empty = value is None or value in ("", (), {}) or isinstance(value, msgspec.Struct)
    return "" if empty or key.name == "at" else f"`{literal(value)}`"


def _script_lines() -> Iterator[str]:
    yield from (_NOTE, "# Script lines", "[Scripts](../scripts.md) explains tests and time.")
    general = Parser(from_data({}, Source(""))).usages()
    for kind, title in _LINE_KINDS.items():
        forms: dict[str, list[str]] = {}
        for usage in general:
            if usage.kind == kind:
                forms.setdefault(usage.summary, []).append(f"`{usage.form}`")
        yield f"## {title}"
        yield _table(("Line", "Does"), [(" or ".join(each), does) for does, each in forms.items()])
    yield "## From the built-in plugins"
    rows = []
    for plugin in builtin_plugins():
        for name, hook in plugin.hooks("dot_command").items():
            rows.append((f"`say .{name}`", plugin.name, summary(hook.method)))
        for name, hook in plugin.hooks("gm_command").items():
            ways = " or ".join(f"`gm {name} {form}`" for form in hook.forms) or f"`gm {name}`"
            rows.append((ways, plugin.name, summary(hook.method)))
    yield _table(("Line", "Plugin", "Does"), rows)
    yield "## Keys of `expect actor`"
    yield _table(("Key", "Holds"), [(f"`{k}`", _field_holds(v)) for k, v in actor_fields().items()])


def _events() -> Iterator[str]:
    yield from (_NOTE, "# Events")
    yield (
        "Every event has `ms` and `type`. Actors, spells, auras and maps appear by key, and a "
        "point is `[x, y]`. A later release may add types and fields."
    )
    plugins = builtin_plugins()
    for event in (*CORE_EVENTS.values(), *(each for plugin in plugins for each in plugin.events)):
        keys = [key for key in keys_of(event) if key.name != "ms"]
        rows = [(f"`{k.name}`", _field_holds(field_schema(k.type)), k.doc) for k in keys]
        yield from (f"## `{event.type}`", summary(event), _table(("Field", "Holds", "Note"), rows))
    catalog = from_data({}, Source("")).catalog
    about = (*catalog.about, *(each for plugin in plugins for each in plugin.about))
    reasons = {k: v for plugin in plugins for k, v in plugin.reasons.items()} | catalog.reasons
    yield "## Reasons"
    yield "A `why` is about one of " + ", ".join(f"`{each}`" for each in dict.fromkeys(about)) + "."
    yield _table(("`reason`", "In the log"), [(f"`{k}`", v) for k, v in sorted(reasons.items())])


def _field_holds(field: FieldSchema) -> str:
    one = ", ".join(f"`{each}`" for each in field.choices) or field.kind
    return (f"list of {one}" if field.many else one) + (" or null" if field.nullable else "")


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = (" | ".join(cell.replace("|", "\\|") for cell in line) for line in lines)
    return "\n".join(f"| {line} |" for line in cells)
