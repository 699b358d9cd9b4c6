"""What each kind of row leads to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from drypull_core.azerothcore.declarations import references as declared
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.tables.rows import Row

Kind = Literal[
    "creature", "object", "spawn", "object_spawn", "list", "menu", "quest", "spell", "escort",
    "path", "npc_text", "broadcast_text", "faction", "display", "immunities", "item",
    "conditions", "point_of_interest", "game_event", "emote",
]  # fmt: skip
Role = Literal["", "summoned", "sought", "entry"]
"""The row summons it, looks for it among those nearby, or is a spawn of it."""


class Thing(NamedTuple):
    """Something of the world database that has an id, and rows in one table or several."""

    kind: Kind
    id: int


class Reference(NamedTuple):
    """A row's mention of a thing."""

    thing: Thing
    role: Role = ""
    fought: bool = False


CREATURE_SCRIPT, OBJECT_SCRIPT, ACTION_LIST = 0, 1, 9
"""The values of `smart_scripts.source_type` that play."""

_COLUMNS: dict[str, dict[str, Kind]] = {
    "creature_addon": {"path_id": "path"},
    "creature_formations": {"leaderguid": "spawn", "memberguid": "spawn"},
    "creature_template": {
        "gossip_menu_id": "menu", "faction": "faction", "creatureimmunitiesid": "immunities",
    },
    "creature_template_addon": {"path_id": "path"},
    "creature_template_model": {"creaturedisplayid": "display"},
    "creature_template_spell": {"spell": "spell"},
    "creature_text": {"broadcasttextid": "broadcast_text"},
    "gameobject_template_addon": {"faction": "faction"},
    "gossip_menu": {"textid": "npc_text"},
    "gossip_menu_option": {
        "actionmenuid": "menu", "optionbroadcasttextid": "broadcast_text",
        "boxbroadcasttextid": "broadcast_text", "actionpoiid": "point_of_interest",
    },
    "npc_spellclick_spells": {"spell_id": "spell"},
    "npc_text": {f"broadcasttextid{number}": "broadcast_text" for number in range(8)},
    "quest_template": {
        "rewardspell": "spell", "rewarddisplayspell": "spell", "startitem": "item",
        **{f"requireditemid{number}": "item" for number in range(1, 7)},
    },
    "quest_template_addon": {"sourcespellid": "spell"},
}  # fmt: skip

# For each type of game object, what its Data columns hold.
_OBJECT_DATA: dict[int, dict[int, Kind]] = {
    2: {3: "menu"},
    3: {7: "object", 8: "quest"},
    6: {3: "spell"},
    8: {2: "object"},
    10: {1: "quest", 10: "spell", 12: "object", 19: "menu"},
    22: {0: "spell"},
}
_CONDITION_VALUES: dict[int, Kind] = {
    1: "spell", 2: "item", 8: "quest", 9: "quest", 14: "quest", 25: "spell", 28: "quest",
    29: "creature", 30: "object", 43: "quest", 47: "quest", 48: "quest", 101: "quest",
}  # fmt: skip
_DECLARED_KINDS: dict[str, Kind] = {
    "creature": "creature", "object": "object", "creature_guid": "spawn",
    "object_guid": "object_spawn", "quest": "quest", "item": "item", "menu": "menu",
    "npc_text": "npc_text", "broadcast_text": "broadcast_text", "escort_path": "escort",
    "path": "path", "list": "list", "spell": "spell", "faction": "faction",
    "game_event": "game_event", "emote": "emote",
}  # fmt: skip
_WORLD_EDGE_YARDS = 17_066
_IS_ENTRY = 31
_ENTRY_KINDS: dict[int, Kind] = {3: "creature", 5: "object"}


def references(table: str, row: Row) -> Iterator[Reference]:
    """Yield what a row of any table but `smart_scripts` mentions."""
    for column, kind in _COLUMNS.get(table, {}).items():
        yield Reference(Thing(kind, row.integer(column)))
    if table == "creature":
        for column in ("id1", "id2", "id3"):
            yield Reference(Thing("creature", row.integer(column)), "entry")
    elif table == "gameobject":
        yield Reference(Thing("object", row.integer("id")), "entry")
    elif table == "conditions":
        yield from _of_condition(row)
    elif table in ("creature_addon", "creature_template_addon"):
        for spell_id in re.findall(r"\d{1,9}", row.text("auras")):
            yield Reference(Thing("spell", int(spell_id)))
    elif table == "creature_summon_groups":
        yield Reference(Thing("creature", row.integer("entry")), "summoned")
    elif table == "gameobject_summon_groups":
        yield Reference(Thing("object", row.integer("entry")), "summoned")
    elif table == "gameobject_template":
        for number, kind in _OBJECT_DATA.get(row.integer("type"), {}).items():
            yield Reference(Thing(kind, row.integer(f"data{number}")))
    elif table == "quest_template":
        for number in range(1, 5):
            entry = row.integer(f"requirednpcorgo{number}")
            goal = Thing("creature" if entry > 0 else "object", abs(entry))
            yield Reference(goal, "sought", fought=True)


def position_in(table: str, row: Row) -> tuple[float, float] | None:
    """Return the server's X and Y, if the row sends someone to a place or puts someone there."""
    if table == "smart_scripts":
        goes_there = row.integer("target_type") == 8 and row.integer("action_type") != 62
        position = row.real("target_x"), row.real("target_y")
        return position if goes_there and any(position) and is_in_world(position) else None
    if table in ("waypoints", "waypoint_data") or table.endswith("_summon_groups"):
        position = row.real("position_x"), row.real("position_y")
        return position if is_in_world(position) else None
    return None


def is_in_world(position: tuple[float, float]) -> bool:
    """Tell whether a position is on the server's maps at all."""
    return max(map(abs, position)) <= _WORLD_EDGE_YARDS


def owner_of(row: Row) -> Thing | None:
    """Return what a row of `smart_scripts` belongs to, if that kind of script plays."""
    number, source = row.integer("entryorguid"), row.integer("source_type")
    if source == ACTION_LIST:
        return Thing("list", number)
    if source == CREATURE_SCRIPT:
        return Thing("creature" if number > 0 else "spawn", abs(number))
    if source == OBJECT_SCRIPT:
        return Thing("object" if number > 0 else "object_spawn", abs(number))
    return None


def script_name(owner: Thing) -> str:
    """Return what `row_fired` calls a thing's script."""
    stem = {"spawn": "creature_guid", "object_spawn": "object_guid"}.get(owner.kind, owner.kind)
    return f"{stem}_{owner.id}"


def script_references(row: ScriptRow) -> Iterator[Reference]:
    """Yield what a row of `smart_scripts` mentions."""
    action = row.action
    summons = action.name.startswith("summon")
    for mention in declared.references(row):
        if mention.kind not in _DECLARED_KINDS:
            continue
        thing = Thing(_DECLARED_KINDS[mention.kind], mention.id)
        if mention.column.startswith("target") or mention.column == "action_param":
            yield Reference(thing, "sought", fought=action.name == "attack")
        elif mention.column.startswith("event"):
            yield Reference(thing, "sought" if row.event.name.endswith("_near") else "")
        elif summons:
            attacks = action.has("attack_invoker") and action.get("attack_invoker")
            yield Reference(thing, "summoned", fought=bool(attacks))
        else:
            yield Reference(thing, "sought" if action.name == "follow" else "")


def entry_in_mode(template: Row, mode: int) -> int:
    """Return the entry whose figures a creature takes in a mode of its map, or 0 for its own.

    A heroic raid falls back on the normal one of its size, and any other mode on the one before.
    """
    while mode > 0 and not template.integer(f"difficulty_entry_{mode}"):
        mode -= 2 if mode > 1 else 1
    return template.integer(f"difficulty_entry_{mode}") if mode > 0 else 0


def _of_condition(row: Row) -> Iterator[Reference]:
    condition, first = row.integer("conditiontypeorreference"), row.integer("conditionvalue1")
    if condition < 0:
        yield Reference(Thing("conditions", -condition))
    elif condition in _CONDITION_VALUES:
        yield Reference(Thing(_CONDITION_VALUES[condition], first), "sought")
    elif condition == _IS_ENTRY and first in _ENTRY_KINDS:
        yield Reference(Thing(_ENTRY_KINDS[first], row.integer("conditionvalue2")), "sought")
