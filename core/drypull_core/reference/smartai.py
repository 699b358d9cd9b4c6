"""The reference page of SmartAI, from its declarations."""

from __future__ import annotations

import re
from collections.abc import Iterator

from drypull_core.azerothcore.declarations.marks import mark_of
from drypull_core.azerothcore.declarations.notation import IDS, Declaration, Parameter, Role, Source
from drypull_core.azerothcore.declarations.script_row import DECLARED

INTRODUCTION = """\
Every event, action and target of AzerothCore's `smart_scripts`, with its parameters in the order \
of their columns. A dash is a column that may hold anything. [`drypull check`](../check.md) tests \
rows against these tables.

| Played | Means |
|---|---|
| recorded | As in a recording of a real server, which the tests replay |
| read | As the server's source reads. No recording covers it |
| unmodelled | Not played. `check` says so, and so does a run that reaches the row |
| dropped | The server refuses it, and so does drypull |"""

HEADINGS = ("Number", "Name", "Parameters", "Reads as", "Notes", "Played")


def rows(role: Role) -> Iterator[tuple[str, ...]]:
    """Yield a table row for each event, action or target."""
    for number, declared in sorted(DECLARED[role].items()):
        parameters = ", ".join(map(_parameter, declared.parameters))
        played = "dropped" if declared.refused or not declared.sources else mark_of(role, number)
        name, notes = f"`{declared.name}`", "; ".join(_notes(role, declared))
        yield str(number), name, parameters, _reading(declared), notes, played


def _parameter(parameter: Parameter) -> str:
    if parameter.name == "_":
        return "-"
    name = f"`{parameter.name}`"
    if parameter.choices:
        values = (f"{n} {each.replace('_', ' ')}" for n, each in enumerate(parameter.choices))
        return f"{name} ({', '.join(values)})"
    if parameter.kind == "bool":
        return f"{name} (0 or 1)"
    if parameter.limits:
        low, high = parameter.limits
        return f"{name} (not 0)" if high == 2**32 - 1 else f"{name} ({low} to {high})"
    if parameter.kind in IDS and not parameter.name.startswith(parameter.kind):
        return f"{name} ({IDS[parameter.kind].noun})"
    return name


def _reading(declared: Declaration) -> str:
    """Return a sentence as it reads when every parameter is set."""
    text = re.sub(r"\[([^\]|]*)[^\]]*\]", r"\1", declared.sentence)
    for parameter in declared.parameters:
        if parameter.kind == "bool":
            text = text.replace(f"{{{parameter.name}}}", "")
    return re.sub(r"\{(\w+)\}", r"*\1*", text.replace("}{", "} or {"))


def _notes(role: Role, declared: Declaration) -> Iterator[str]:
    owners = [each for each in declared.sources if each != Source.LIST]
    if 0 < len(owners) < 3:
        yield " and ".join(f"{each.name.lower().replace('_', ' ')}s" for each in owners)
    if declared.invoker:
        yield "has an invoker" if role == "event" else "needs an invoker"
