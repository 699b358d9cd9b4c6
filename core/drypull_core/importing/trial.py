"""`--scenario`: a room, a player, and what was imported, placed so that it can be tried at once."""

from __future__ import annotations

from drypull_core.importing.pack import Pack, given
from drypull_core.support.keys import Table

MAP = "trial"
MOST_PLACED = 12

_BAR_SLOTS = 9
_CELL_FIELDS = 5
_HALL_Y = 5
_HERO = {
    "template": "dummy", "name": "Hero", "class": 1, "level": 80, "faction": "alliance",
    "copper": 1_000_000, "attack_damage": [80, 120],
}  # fmt: skip


def add_scenario(pack: Pack, title: str, spell_keys: list[str]) -> None:
    """Place the pack's content around a player, whose action bar holds the first of the spells."""
    templates = pack.data.get("templates", {})
    creatures = [key for key in templates if key != "speaker"]
    actors, hints = pack.table("actors"), []
    actors["hero"] = _placed(_HERO | given(spells=spell_keys[:_BAR_SLOTS]), 3, _HALL_Y)
    if "speaker" in templates:
        actors["speaker"] = _placed({"template": "speaker"}, 2, _HALL_Y)
        hints.append("Talk to the speaker, beside you.")
    if spell_keys:
        _add_targets(pack, spell_keys[:_BAR_SLOTS])
        hints.append("Cast at the targets in the hall.")
    for number, key in enumerate(creatures[:MOST_PLACED]):
        x, y = 3 + number // 2 * _CELL_FIELDS, 9 if number % 2 else 1
        # Each stays in its cell until it is visited, so that they can be fought one at a time.
        actors[key] = _placed({"template": key, "aggro_yards": 5}, x, y)
    if creatures:
        hints.append("Each creature waits in a cell.")
    if len(creatures) > MOST_PLACED:
        reason = f"it has room for {MOST_PLACED} of the {len(creatures)} creatures"
        pack.note("warning", "the scenario", f"{reason}; `gm spawn` brings in any other")
    if "waygate" in pack.data:
        _join_network(pack)
        hints.append("Say .waygate to travel.")
    cells = max(3, -(-min(len(creatures), MOST_PLACED) // 2))
    pack.table("maps")[MAP] = {"yards_per_field": 2, "rows": _rows(cells)}
    pack.data |= {"title": title, "description": " ".join(hints), "player": "hero"}


def _add_targets(pack: Pack, spell_keys: list[str]) -> None:
    """Rows of four, 4 yd apart: within any chain's jump. The friends are hurt, to be healed."""
    aims = {pack.table("spells", key)["target"] for key in spell_keys}
    for number in range(1, 5):
        x, actors = 3 + 2 * number, pack.table("actors")
        target = {"template": "dummy", "team": "enemy"}
        actors[f"target_{number}"] = _placed(target, x, _HALL_Y)
        if "friend" in aims:
            friend = {"template": "dummy", "health": 10_000 * number}
            actors[f"friend_{number}"] = _placed(friend, x, _HALL_Y + 1)


def _join_network(pack: Pack) -> None:
    """Attune the imported stones, and add a flight to one, from which all others can be found."""
    ids = [int(each) for each in pack.table("waygate", "extra")]
    pack.table("waygate").update(require_intro_quest=False, attuned={"hero": ids})
    pack.table("actors")["flight_master"] = _placed({"team": "neutral"}, 1, _HALL_Y + 1)
    pack.table("flights")["flight_master"] = {"links": [f"taxi_{ids[0]}"]}


def _placed(keys: Table, x: int, y: int) -> Table:
    return keys | {"map": MAP, "at": [x, y]}


def _rows(cells: int) -> str:
    """A hall, with cells along both sides."""
    wall, hall = "#" * (cells * _CELL_FIELDS + 1), "#" + "." * (cells * _CELL_FIELDS - 1) + "#"
    cell, doors = "#...." * cells + "#", "##..#" * cells + "#"
    return "\n".join([wall, cell, cell, doors, hall, hall, hall, doors, cell, cell, wall])
