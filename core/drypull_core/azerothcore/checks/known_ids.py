"""The kinds of id that the checks look up, and the ids in a client's files."""

from __future__ import annotations

from collections.abc import Container
from pathlib import Path

from drypull_core.azerothcore.declarations.notation import IDS, Home
from drypull_core.azerothcore.tables.dbc import Dbc
from drypull_core.support import files

MAX_FILE_BYTES = 128 * 2**20

PLAYABLE_CLASSES = 0b101_1111_1111
PLAYABLE_RACES = 0b110_1111_1111
MAX_SKILL = 450
LAST_AURA_TYPE = 316


def _client(noun: str, stem: str) -> Home:
    return Home(f"{stem.lower()}_dbc", "id", noun, f"{stem}.dbc")


_ONLY_CHECKED = {
    "point_of_interest": Home("points_of_interest", "id", "point of interest"),
    "page_text": Home("page_text", "id", "page text"),
    "model_info": Home("creature_model_info", "displayid", "model"),
    "achievement": _client("achievement", "Achievement"),
    "lock": _client("lock", "Lock"),
    "mail_template": _client("mail template", "MailTemplate"),
    "object_model": _client("object model", "GameObjectDisplayInfo"),
    "pet_spells": _client("pet spell list", "CreatureSpellData"),
    "quest_sort": _client("quest category", "QuestSort"),
    "reputation": _client("faction", "Faction"),
    "skill": _client("skill", "SkillLine"),
    "spell_focus": _client("spell focus", "SpellFocusObject"),
    "title": _client("title", "CharTitles"),
    "vehicle": _client("vehicle", "Vehicle"),
}
HOMES = IDS | _ONLY_CHECKED
QUIET_KINDS = {*_ONLY_CHECKED, "map", "area", "model"}
"""Play needs nothing in place of these, so their absence from the input is not reported."""


class ClientIds:
    """The ids in the `.dbc` files of a folder, each file read when first asked for."""

    def __init__(self, folder: Path | None) -> None:
        self._paths: dict[str, Path] = {}
        self._ids: dict[str, Container[int]] = {}
        if folder is not None:
            beside = (folder if folder.is_dir() else folder.parent).iterdir()
            self._paths = {path.name.lower(): path for path in beside}

    def of(self, name: str) -> Container[int] | None:
        """Return the ids in a file, or None if the folder lacks it."""
        path = self._paths.get(name.lower())
        if path is not None and name not in self._ids:
            self._ids[name] = Dbc(files.read_bytes(path, MAX_FILE_BYTES), path, 1).starts
        return self._ids.get(name)
