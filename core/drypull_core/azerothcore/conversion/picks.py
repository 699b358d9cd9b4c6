"""What is to be played: the user's picks, or else whatever the user's own files are about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from drypull_core.azerothcore.conversion.references import (
    Kind,
    Thing,
    owner_of,
    script_references,
)
from drypull_core.azerothcore.conversion.selection import SPAWN_TABLES
from drypull_core.azerothcore.conversion.stand_ins import LISTS_A_CREATURE, StandIns
from drypull_core.azerothcore.declarations.script_row import ScriptRow
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.tables.codes import ConditionSource
from drypull_core.azerothcore.tables.rows import Row, Tables
from drypull_core.schema.azerothcore import AzerothCore, listed
from drypull_core.support.errors import BadInput

OwnRows = Callable[[str], Sequence[Row]]
"""Gives the rows of a table that the user's own files wrote, as against a dump or a database."""

# For each table: the kind of thing that a row of it belongs to, and the column with that id.
_OWNERS: dict[str, tuple[Kind, str]] = {
    "creature_template": ("creature", "entry"),
    "creature_template_addon": ("creature", "entry"),
    "creature_summon_groups": ("creature", "summonerid"),
    "creature_text": ("creature", "creatureid"),
    "creature_queststarter": ("quest", "quest"),
    "creature_questender": ("quest", "quest"),
    "creature": ("spawn", "guid"),
    "creature_addon": ("spawn", "guid"),
    "creature_formations": ("spawn", "memberguid"),
    "gameobject_template": ("object", "entry"),
    "gameobject": ("object_spawn", "guid"),
    "quest_template": ("quest", "id"),
    "quest_template_addon": ("quest", "id"),
    "gossip_menu": ("menu", "menuid"),
    "gossip_menu_option": ("menu", "menuid"),
    "spell_dbc": ("spell", "id"),
    "waypoints": ("escort", "entry"),
    "waypoint_data": ("path", "id"),
    "factiontemplate_dbc": ("faction", "id"),
}
KEYS: dict[Kind, str] = {
    "creature": "creature", "spawn": "guid", "object": "object", "object_spawn": "object_guid",
    "quest": "quest", "menu": "menu", "list": "action_list",
}  # fmt: skip
"""The key under `[azerothcore]` that picks each kind of thing."""

ON_STAGE = ("creature", "spawn", "object", "object_spawn")
_RUN_LIST = 80
_MAX_LIST_DEPTH = 4


def own_rows_of(database: Database) -> OwnRows:
    """Return the rows that the user's files write, or would update if the input had them."""
    return partial(_own_rows, database)


def _own_rows(database: Database, table: str) -> Sequence[Row]:
    return [*database.own_rows(table), *database.guessed_rows(table)]


def picked(options: AzerothCore, database: Database) -> list[Thing]:
    """Return what `[azerothcore]` picks. Raises `BadInput` for an id that the input lacks."""
    picks = [
        Thing(kind, each)
        for kind, key in KEYS.items()
        for each in dict.fromkeys(listed(getattr(options, key)))
    ]
    for pick in picks:
        if not is_in(database, pick):
            raise BadInput(f"the SQL has nothing of {KEYS[pick.kind].replace('_', ' ')} {pick.id}")
    return picks


def is_in(database: Database, thing: Thing) -> bool:
    """Tell whether the input has any row of a thing's, or updates one."""
    lookups = [(table, column) for table, (kind, column) in _OWNERS.items() if kind == thing.kind]
    for table, column in lookups:
        equal = {column: thing.id}
        if database.rows(table, **equal) or database.guessed_rows(table, **equal):
            return True
    number = -thing.id if thing.kind in SPAWN_TABLES else thing.id
    if any(owner_of(row) == thing for row in database.rows("smart_scripts", entryorguid=number)):
        return True
    return thing.kind == "creature" and bool(database.rows("creature", id1=thing.id))


def scripted(own_rows: OwnRows) -> list[Thing]:
    """Return the things that the user's own files write scripts for, in the order of the files."""
    rows = sorted(
        own_rows("smart_scripts"), key=lambda row: (row.origin.file, row.origin.line or 0)
    )
    return [owner for owner in dict.fromkeys(map(owner_of, rows)) if owner is not None]


def written(own_rows: OwnRows) -> list[Thing]:
    """Return everything that the user's own files have rows of."""
    return list(dict.fromkeys([*scripted(own_rows), *_owners(own_rows)]))


def leads(
    chosen: Sequence[Thing], own_rows: OwnRows, stand_ins: StandIns, make_up: bool = True
) -> list[Thing]:
    """Return who should be there at the start: the picks, or those that the files are about.

    With `make_up`, an action list or a menu that nobody uses gets a creature that does.
    """
    selection = stand_ins.selection
    if chosen:
        return _on_stage(chosen, stand_ins, make_up)
    everything = written(own_rows)
    menus = [each for each in everything if each.kind == "menu"]
    for candidates in (scripted(own_rows), [e for e in everything if e.kind != "menu"], menus):
        found = _on_stage(candidates, stand_ins, make_up)
        # Those that the others summon will come when they are called.
        if found := [each for each in found if each not in selection.summoned] or found[:1]:
            return found
    return []


def _on_stage(things: Sequence[Thing], stand_ins: StandIns, make_up: bool) -> list[Thing]:
    found = [each for each in things if each.kind in ON_STAGE]
    found += _callers([each for each in things if each.kind == "list"], stand_ins, make_up)
    found += stand_ins.selection.sought_by(each for each in things if each.kind == "quest")
    found += _speakers([each.id for each in things if each.kind == "menu"], stand_ins, make_up)
    return list(dict.fromkeys(found))


def caller_of(action_list: Thing, tables: Tables, depth: int = 0) -> Thing | None:
    """Return a creature, an object or a spawn whose script leads to an action list."""
    rows = tables.rows("smart_scripts", action_type=_RUN_LIST, action_param1=action_list.id)
    owners = [owner for owner in map(owner_of, rows) if owner]
    # A list that is one of several to draw from is found by the custom for its id.
    entry = action_list.id // LISTS_A_CREATURE
    for row in tables.rows("smart_scripts", entryorguid=entry):
        if any(each.thing == action_list for each in script_references(ScriptRow.of(row))):
            owners += filter(None, [owner_of(row)])
    for owner in owners:
        if owner.kind != "list":
            return owner
        if depth < _MAX_LIST_DEPTH and (caller := caller_of(owner, tables, depth + 1)):
            return caller
    return None


def _callers(lists: Sequence[Thing], stand_ins: StandIns, make_up: bool) -> list[Thing]:
    selection, callers = stand_ins.selection, []
    called = {each.thing for found in selection.leads_to.values() for each in found}
    for each in lists:
        if each not in called and (caller := caller_of(each, selection.tables)):
            selection.add_with_quests([caller])
            callers.append(caller)
    called = {each.thing for found in selection.leads_to.values() for each in found}
    if make_up and not selection.is_whole("smart_scripts"):
        callers += [stand_ins.caller_of(each.id) for each in lists if each not in called]
    return callers


def _speakers(menus: Sequence[int], stand_ins: StandIns, make_up: bool) -> list[Thing]:
    selection, speakers = stand_ins.selection, []
    for menu_id in dict.fromkeys(map(stand_ins.top_of, menus)):
        if rows := selection.tables.rows("creature_template", gossip_menu_id=menu_id):
            speakers.append(Thing("creature", rows[0].integer("entry")))
        elif make_up:
            speakers.append(stand_ins.speaker_for(menu_id))
    selection.add_with_quests(speakers)
    return speakers


def _owners(own_rows: OwnRows) -> Iterator[Thing]:
    for table, (kind, column) in _OWNERS.items():
        for row in own_rows(table):
            if table != "creature_summon_groups" or row.integer("summonertype") == 0:
                yield Thing(kind, row.integer(column))
    for row in own_rows("conditions"):
        source, entry = row.integer("sourcetypeorreferenceid"), row.integer("sourceentry")
        if source in (ConditionSource.MENU_TEXT, ConditionSource.MENU_OPTION):
            yield Thing("menu", row.integer("sourcegroup"))
        elif source == ConditionSource.QUEST:
            yield Thing("quest", entry)
        elif source == ConditionSource.SMART_EVENT and row.integer("sourceid") == 0:
            yield Thing("creature" if entry > 0 else "spawn", abs(entry))
