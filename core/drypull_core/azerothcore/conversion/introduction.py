"""The title and the first words of a scenario that is nothing but SQL."""

from __future__ import annotations

from collections.abc import Sequence

from drypull_core.azerothcore.conversion.actors import key_of
from drypull_core.azerothcore.conversion.sites import Placed
from drypull_core.support.keys import Table

_MAX_NAMES = 3


def introduction(data: Table, staged: Sequence[Placed], lead_count: int) -> dict[str, str]:
    """Return `title` and `description`, which say who is there."""
    keys = dict.fromkeys(key_of(each.entry) for each in staged)
    cast = [data["templates"][key] for key in keys if key in data["actors"]]
    names = [each["name"] for each in cast]
    sentences = []
    if cast:
        how = "Press f to fight" if cast[0]["team"] == "enemy" else "Press e to use or talk to"
        sentences.append(f"{how} {names[0]}, to the east.")
    elif lead_count:
        sentences.append("The server would spawn nobody here. `drypull check` says why.")
    elif "target" in data["actors"]:
        sentences.append("The file's spells are on your bar. Try them on the target.")
    else:
        sentences.append("This SQL has no creature, object, menu, quest or spell to play.")
    if names[1:]:
        sentences.append(f"Also on the stage: {_listed(names[1:])}.")
    if "gates" in data:
        sentences.append("The gate to the north leads to those who stand elsewhere.")
    if lead_count > len(staged) > 0:
        sentences.append(f"{lead_count - len(staged)} more are left out; --creature N picks one.")
    return {"title": _listed(names) or "Stage", "description": " ".join(sentences)}


def _listed(names: Sequence[str]) -> str:
    if len(names) <= _MAX_NAMES:
        return ", ".join(names)
    return f"{', '.join(names[: _MAX_NAMES - 1])} and {len(names) - _MAX_NAMES + 1} more"
