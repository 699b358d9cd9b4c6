"""What a row of `smart_scripts` points to in other tables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from drypull_core.azerothcore.declarations.notation import IDS
from drypull_core.azerothcore.declarations.script_row import Part, ScriptRow

MAX_RANGE = 200
"""The most ids that are followed in a range of lists or paths."""

_ZERO_IS_AN_ID = ("text", "summon_group", "map")


class Reference(NamedTuple):
    """An id in a row. A text group or a summon group is an id among those of one creature."""

    kind: str
    """A key of `IDS`, which gives its table and column."""
    id: int
    column: str
    tested: bool = False
    """The server drops the row if the id does not exist."""


def references(row: ScriptRow) -> Iterator[Reference]:
    """Yield every id that a row names, but for its own script's."""
    if not row.in_list:
        yield from part_references(row.event)
    yield from part_references(row.action)
    yield from part_references(row.target)
    if inner := row.inner_target:
        for each in part_references(inner):
            yield Reference(each.kind, each.id, "action_param")


def part_references(part: Part) -> Iterator[Reference]:
    """Yield the ids in an event, an action or a target."""
    declared = part.declared
    if declared is None:
        return
    highs = {pair.low: pair.high for pair in declared.pairs.values()}
    for parameter, value in zip(declared.parameters, part.values, strict=False):
        kind = _kind(part, parameter.name, parameter.kind)
        if kind not in IDS or parameter.name in highs.values():
            continue
        if value or not parameter.zero_is_none or kind in _ZERO_IS_AN_ID:
            last = part.get(highs[parameter.name]) if parameter.name in highs else value
            for number in range(value, last + 1)[:MAX_RANGE]:
                yield Reference(kind, number, part.column(parameter.name), parameter.must_exist)


def _kind(part: Part, name: str, kind: str) -> str:
    """Settle the kinds that hang on another parameter."""
    if kind == "path" and part.has("path_source") and part.get("path_source"):
        return "escort_path"
    if name == "entry":
        return "object" if part.get("kind") else "creature"
    if name == "credit":
        return "quest" if part.get("credit_type") else "creature"
    if part.name == "respawn" and kind in IDS:
        return kind if part.get("where") == ("map", "area").index(kind) + 1 else "number"
    return kind
