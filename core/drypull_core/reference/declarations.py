"""Reading a struct's keys, with the docstring that stands under each."""

from __future__ import annotations

import ast
import inspect
import textwrap
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect as types

from drypull_core.loading.registry import PluginClass, find_plugins
from drypull_core.support.keys import BUILTIN_PLUGINS


class Key(NamedTuple):
    """One key of a table, or one field of an event."""

    name: str
    type: types.Type
    default: Any
    """`msgspec.NODEFAULT` when it must be given."""
    doc: str
    inherited: bool


def keys_of(struct: type) -> list[Key]:
    """Return a struct's keys, in the order declared."""
    info = types.type_info(struct)
    assert isinstance(info, types.StructType)
    docs = {name: doc for base in struct.__mro__[::-1] for name, doc in _docstrings(base).items()}
    own = inspect.get_annotations(struct)
    return [
        Key(
            each.encode_name,
            each.type,
            _default(each),
            docs.get(each.name, ""),
            each.name not in own,
        )
        for each in info.fields
    ]


def summary(declared: object) -> str:
    """Return the first paragraph of a docstring, as one line."""
    return " ".join((inspect.getdoc(declared) or "").partition("\n\n")[0].split())


def builtin_plugins() -> list[PluginClass]:
    """Return the plugins that come with drypull."""
    return find_plugins(BUILTIN_PLUGINS)


def _default(field: types.Field) -> Any:
    factory = field.default_factory
    return field.default if factory is msgspec.NODEFAULT else factory()


@cache
def _docstrings(struct: type) -> dict[str, str]:
    if not struct.__module__.startswith("drypull"):
        return {}
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(struct))).body
    assert isinstance(definition, ast.ClassDef)
    docs = {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(ast.Constant(str(doc))):
                docs[name] = " ".join(doc.split())
    return docs
