"""What is to be played: the user's picks, or else whatever the user's own files are about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from drypull_core.azerothcore.conversion.references import Kind, Thing, owner_of, script_name
from drypull_core.azerothcore.conversion.stand_ins import StandIns
from drypull_core.azerothcore.tables.rows import Row, Tables
from drypull_core.schema.azerothcore import AzerothCore, listed
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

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
_DEFINED_IN: dict[Kind, tuple[str, str]] = {
    "creature": ("creature_template", "entry"),
    "spawn": ("creature", "guid"),
    "object": ("gameobject_template", "entry"),
    "quest": ("quest_template", "id"),
}
_ON_STAGE = ("creature", "spawn", "object", "object_spawn")
_RUN_LIST = 80
_SMART_EVENT, _MENU_SOURCES, _QUEST_AVAILABLE = 22, (14, 15), 19


def picked(options: AzerothCore, tables: Tables) -> list[Thing]:
    """Return what `[azerothcore]` picks. Raises `BadInput` for an id that the input lacks."""
    given: dict[Kind, tuple[int, ...]] = {
        "creature": listed(options.creature),
        "spawn": listed(options.guid),
        "object": listed(options.object),
        "quest": listed(options.quest),
    }
    picks = [Thing(kind, each) for kind, ids in given.items() for each in dict.fromkeys(ids)]
    for pick in picks:
        table, column = _DEFINED_IN[pick.kind]
        if not tables.rows(table, **{column: pick.id}) and not _has_script(pick, tables):
            known = "" if pick.kind == "quest" else ", and no smart_scripts for it"
            raise BadInput(f"the SQL has no row of {table} with {column} {pick.id}{known}")
    return picks


def scripted(own_rows: OwnRows) -> list[Thing]:
    """Return the things that the user's own files write scripts for, in the order of the files."""
    rows = sorted(
        own_rows("smart_scripts"), key=lambda row: (row.origin.file, row.origin.line or 0)
    )
    return [owner for owner in dict.fromkeys(map(owner_of, rows)) if owner is not None]


def written(own_rows: OwnRows) -> list[Thing]:
    """Return everything that the user's own files have rows of."""
    return list(dict.fromkeys([*scripted(own_rows), *_owners(own_rows)]))


def coverable(own_rows: OwnRows) -> dict[str, tuple[Origin, str]]:
    """Return the place and the words of each of the user's rows that a test could reach."""
    found = {}
    for row in own_rows("smart_scripts"):
        if owner := owner_of(row):
            name = f"{script_name(owner)} row {row.integer('id')}"
            found[name] = row.origin, row.text("comment")
    for row in own_rows("gossip_menu_option"):
        name = f"menu_{row.integer('menuid')} option {row.integer('optionid')}"
        found[name] = row.origin, row.text("optiontext")
    return found


def leads(
    chosen: Sequence[Thing], own_rows: OwnRows, stand_ins: StandIns, make_up: bool = True
) -> list[Thing]:
    """Return who should be there at the start: the picks, or those that the files are about.

    With `make_up`, an action list or a menu that nobody uses gets a creature that does.
    """
    selection = stand_ins.selection
    if chosen:
        parts = (selection.sought_by([pick]) if pick.kind == "quest" else [pick] for pick in chosen)
        return list(dict.fromkeys(each for part in parts for each in part))
    with_scripts, everything = scripted(own_rows), written(own_rows)
    for candidates in (with_scripts, everything):
        found = [each for each in candidates if each.kind in _ON_STAGE]
        if candidates is with_scripts:
            found += _callers([e for e in candidates if e.kind == "list"], stand_ins, make_up)
        else:
            found += selection.sought_by(each for each in candidates if each.kind == "quest")
        # Those that the others summon will come when they are called.
        found = [each for each in found if each not in selection.summoned] or found[:1]
        if found:
            return list(dict.fromkeys(found))
    menus = [each.id for each in everything if each.kind == "menu"]
    return _speakers(menus, stand_ins, make_up)


def _callers(lists: Sequence[Thing], stand_ins: StandIns, make_up: bool) -> list[Thing]:
    selection, callers = stand_ins.selection, []
    for each in lists:
        rows = selection.tables.rows("smart_scripts", action_type=_RUN_LIST, action_param1=each.id)
        real = [owner for owner in map(owner_of, rows) if owner and owner.kind in _ON_STAGE]
        selection.add_with_quests(real[:1])
        callers += real[:1]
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
        if source in _MENU_SOURCES:
            yield Thing("menu", row.integer("sourcegroup"))
        elif source == _QUEST_AVAILABLE:
            yield Thing("quest", entry)
        elif source == _SMART_EVENT and row.integer("sourceid") == 0:
            yield Thing("creature" if entry > 0 else "spawn", abs(entry))


def _has_script(pick: Thing, tables: Tables) -> bool:
    rows = tables.rows("smart_scripts", entryorguid=-pick.id if pick.kind == "spawn" else pick.id)
    return any(owner_of(row) == pick for row in rows)
