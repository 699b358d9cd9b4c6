"""What is to be played: the user's picks, or else whatever the user's own files are about."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from drypull_core.azerothcore.conversion.references import Kind, Thing, owner_of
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
_DEFINED_IN: dict[Kind, tuple[str, str]] = {
    "creature": ("creature_template", "entry"),
    "spawn": ("creature", "guid"),
    "object": ("gameobject_template", "entry"),
    "quest": ("quest_template", "id"),
}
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
    rows = sorted(own_rows("smart_scripts"), key=lambda row: row.origin.line or 0)
    return [owner for owner in dict.fromkeys(map(owner_of, rows)) if owner is not None]


def written(own_rows: OwnRows) -> list[Thing]:
    """Return everything that the user's own files have rows of."""
    return list(dict.fromkeys([*scripted(own_rows), *_owners(own_rows)]))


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
