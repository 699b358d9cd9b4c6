"""A JSON Schema of scenario files, for editors. No key is required: a layer may be partial."""

from __future__ import annotations

import json
from typing import Any

from msgspec import inspect as types

from drypull_core.reference.declarations import builtin_plugins, keys_of, summary
from drypull_core.schema import Content

Schema = dict[str, Any]

LAYER_KEYS = {
    "include": "Packs, built-in scenarios or paths from this file, applied before it.",
    "remove": "Dotted keys to delete from the layers beneath, before this file applies.",
}
_STRINGS: Schema = {"type": "array", "items": {"type": "string"}}
_SIMPLE: dict[type[types.Type], str] = {
    types.StrType: "string",
    types.BoolType: "boolean",
    types.DecimalType: "number",
    types.FloatType: "number",
}


def scenario_schema() -> str:
    """Return the schema as JSON text."""
    tables: dict[str, Schema] = {}
    root = _table(Content, tables)
    own = root["properties"]
    own["plugins"] = {"description": own["plugins"]["description"], "type": ["array", "object"]}
    for key, doc in LAYER_KEYS.items():
        own[key] = {"description": doc, "anyOf": [_STRINGS, {"type": "string"}]}
    for plugin in builtin_plugins():
        own[plugin.name] = settings = _table(plugin.Settings, tables)
        for key in plugin.files:
            about = settings["properties"][key].get("description", "")
            settings["properties"][key] = {"description": about, "type": "string"}
    draft = "http://json-schema.org/draft-07/schema#"
    whole = {"$schema": draft, "title": "drypull scenario", **root, "definitions": tables}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _table(struct: type, tables: dict[str, Schema]) -> Schema:
    properties = {
        key.name: ({"description": key.doc} if key.doc else {}) | _schema(key.type, tables)
        for key in keys_of(struct)
    }
    return {
        "description": summary(struct),
        "type": "object",
        "additionalProperties": False,
        "properties": properties,
    }


def _schema(kind: types.Type, tables: dict[str, Schema]) -> Schema:
    match kind:
        case types.Metadata():
            return _schema(kind.type, tables)
        case types.UnionType():
            some = [_schema(t, tables) for t in kind.types if not isinstance(t, types.NoneType)]
            return some[0] if len(some) == 1 else {"anyOf": some}
        case types.StructType():
            name = kind.cls.__name__
            if name not in tables:
                tables[name] = {}  # A condition holds conditions.
                tables[name] = _table(kind.cls, tables)
            return {"allOf": [{"$ref": f"#/definitions/{name}"}]}
        case types.DictType():
            names = _schema(kind.key_type, tables)
            table = {"type": "object", "additionalProperties": _schema(kind.value_type, tables)}
            return table | ({"propertyNames": names} if "enum" in names else {})
        case types.VarTupleType() | types.ListType():
            return {"type": "array", "items": _schema(kind.item_type, tables)}
        case types.TupleType():
            size, items = len(kind.item_types), _schema(kind.item_types[0], tables)
            return {"type": "array", "items": items, "minItems": size, "maxItems": size}
        case types.LiteralType():
            return {"enum": list(kind.values)}
        case types.IntType():
            bounds = {"minimum": kind.ge, "maximum": kind.le}
            return {"type": "integer"} | {k: v for k, v in bounds.items() if v is not None}
    return {"type": _SIMPLE[type(kind)]} if type(kind) in _SIMPLE else {}
