"""Lines that stand in for `creature_text`, so that a row which talks can be seen to."""

from __future__ import annotations

from collections.abc import Iterator

from drypull_core.azerothcore.conversion.references import Thing, script_references
from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.tables.rows import Value

_SAY = 12
_MAX_GROUP = 255
_MAX_SPEAKERS, _MAX_LISTS = 8, 200
_ANYONE = ("stored", "summons", "invoker", "owner")
"""The targets that name no entry."""


def fill(selection: Selection) -> None:
    """Give a line to each group that is said by a creature with no texts at all in the input."""
    if selection.is_whole("creature_text"):
        return
    for owner in [thing for thing in selection.scripts if thing.kind != "list"]:
        said = _said(selection, owner, _entry_of(selection, owner), set())
        for entry, group in dict.fromkeys(said):
            if entry and not selection.tables.rows("creature_text", creatureid=entry):
                cells: dict[str, Value] = {"creatureid": entry, "groupid": group, "type": _SAY}
                cells |= {"text": f"[text {group}]", "probability": 100.0}
                selection.make_up("creature_text", None, cells)


def _said(
    selection: Selection, script: Thing, entry: int, seen: set[Thing]
) -> Iterator[tuple[int, int]]:
    """Yield the entry and the group of each text that a script may have someone say."""
    for row in selection.scripts.get(script, ()):
        mentions = list(script_references(row))
        others = [_entry_of(selection, each.thing) for each in mentions if each.role == "sought"]
        if row.target.name in _ANYONE:
            summons = sorted(each.id for each in selection.summoned if each.kind == "creature")
            others = summons[:_MAX_SPEAKERS]
        if row.action.name in ("talk", "simple_talk") and row.action.get("text") <= _MAX_GROUP:
            yield from ((each, row.action.get("text")) for each in (entry, *others))
        runner = entry if row.target.name == "self" else next(filter(None, others), entry)
        for action_list in (each.thing for each in mentions if each.thing.kind == "list"):
            if action_list not in seen and len(seen) < _MAX_LISTS:
                seen.add(action_list)
                yield from _said(selection, action_list, runner, seen)


def _entry_of(selection: Selection, thing: Thing) -> int:
    if thing.kind == "spawn" and (row := selection.row("creature", thing.id)):
        return row.integer("id1")
    return thing.id if thing.kind == "creature" else 0
