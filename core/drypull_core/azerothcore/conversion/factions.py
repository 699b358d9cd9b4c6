"""Faction templates, which a world database leaves to the client's FactionTemplate.dbc."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from drypull_core.azerothcore.conversion.references import Thing
from drypull_core.azerothcore.conversion.selection import Selection
from drypull_core.azerothcore.tables.dbc import Dbc
from drypull_core.azerothcore.tables.embedded import EmbeddedTables
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.support import files
from drypull_core.support.files import Origin

TABLE = "factiontemplate_dbc"
HUMAN, ORC, MONSTER, FRIENDLY, ESCORTED = 1, 2, 14, 35, 250

_PLAYERS, _ALLIANCE, _HORDE, _MONSTERS = 1, 2, 4, 8
_CLIENT_FILE = "factiontemplate.dbc"


class _Attitude(NamedTuple):
    words: str
    group: int
    friends: int
    enemies: int


_HOSTILE = _Attitude("hostile to players", _MONSTERS, 0, _PLAYERS)
_PEACEFUL = _Attitude("friendly to players", 0, _PLAYERS, 0)
# The templates that scripts use most. They are model-chosen, and only for want of a client.
_USUAL = {
    _HOSTILE: (14, 16, 21),
    _PEACEFUL: (35,),
    _Attitude("an enemy of monsters", _PLAYERS, _PLAYERS, _MONSTERS): (113, 231, 232, 250, 495),
    _Attitude("neutral", 0, 0, 0): (7, 31, 32, 188, 189, 190),
    _Attitude("of the Alliance", _PLAYERS | _ALLIANCE, _ALLIANCE, _HORDE | _MONSTERS): (
        1, 3, 4, 10, 11, 12, 55, 57, 79, 80, 84, 115, 1629,
    ),
    _Attitude("of the Horde", _PLAYERS | _HORDE, _HORDE, _ALLIANCE | _MONSTERS): (
        2, 5, 6, 29, 33, 68, 71, 83, 85, 104, 105, 116, 126, 1610,
    ),
}  # fmt: skip
_ATTITUDES = {faction_id: attitude for attitude, ids in _USUAL.items() for faction_id in ids}


def fill(selection: Selection, client_folder: Path | None, whole: bool) -> list[Finding]:
    """Add each needed faction that the SQL lacks, from the client or else by a guess."""
    selection.add([Thing("faction", HUMAN), Thing("faction", ORC)])
    client, findings = _client_file(client_folder), []
    for faction_id in selection.ids("faction"):
        if selection.row(TABLE, faction_id):
            continue
        mention = selection.things[Thing("faction", faction_id)]
        if client is not None and faction_id in client.starts:
            shape = STOCK[TABLE]
            cells = [client.integer(faction_id, field) for field in range(len(shape.columns))]
            selection.keep(TABLE, Row(cells, shape.positions, Origin(client.path.name)))
        elif faction_id in (HUMAN, ORC) or not (whole or client):
            attitude = _guess(selection, faction_id, mention)
            if mention is not None and faction_id not in _ATTITUDES:
                words = (
                    f"faction {faction_id} is taken as {attitude.words}; --dbc gives the real one"
                )
                findings.append(Finding("stand_in", "made_up_faction", words, mention.origin))
    return findings


def is_friendly(tables: EmbeddedTables, faction_id: int, side: str) -> bool:
    """Tell whether a faction template is a friend of the `alliance` or of the `horde`."""
    faction = tables.first(TABLE, id=faction_id)
    if faction is None or is_hostile(tables, faction_id, side):
        return False
    return bool((faction.integer("friendgroup") | faction.integer("factiongroup")) & _groups(side))


def is_hostile(tables: EmbeddedTables, faction_id: int, side: str) -> bool:
    """Tell whether a faction template attacks the players of a side."""
    faction = tables.first(TABLE, id=faction_id)
    return faction is not None and bool(faction.integer("enemygroup") & _groups(side))


def _groups(side: str) -> int:
    return _PLAYERS | (_ALLIANCE if side == "alliance" else _HORDE)


def _guess(selection: Selection, faction_id: int, mention: Row | None) -> _Attitude:
    serves_players = mention is not None and mention.integer("npcflag")
    attitude = _ATTITUDES.get(faction_id, _PEACEFUL if serves_players else _HOSTILE)
    cells = {
        "id": faction_id, "faction": faction_id, "friend_1": faction_id,
        "factiongroup": attitude.group, "friendgroup": attitude.friends,
        "enemygroup": attitude.enemies,
    }  # fmt: skip
    selection.make_up(TABLE, None, cells)
    return attitude


def _client_file(folder: Path | None) -> Dbc | None:
    if folder is None:
        return None
    # Archives are extracted in any case of letters.
    beside = (folder if folder.is_dir() else folder.parent).iterdir()
    path = next((each for each in beside if each.name.lower() == _CLIENT_FILE), None)
    return Dbc(files.read_bytes(path), path, len(STOCK[TABLE].columns)) if path else None
