"""The rows that coverage counts."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from drypull_core.azerothcore.conversion.references import owner_of, script_name
from drypull_core.azerothcore.sql.database import Database
from drypull_core.support.files import Origin


class Coverable(Mapping[str, tuple[Origin, str]]):
    """The place and the words of each of the user's rows that a test could reach, by its name.

    Few runs ask for it, so it is worked out on first use.
    """

    def __init__(self, database: Database) -> None:
        self._database = database

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (self._rows,)

    def __getitem__(self, name: str) -> tuple[Origin, str]:
        return self._rows[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    @cached_property
    def _rows(self) -> dict[str, tuple[Origin, str]]:
        found = {}
        for row in self._database.own_rows("smart_scripts"):
            if owner := owner_of(row):
                name = f"{script_name(owner)} row {row.integer('id')}"
                found[name] = row.origin, row.text("comment")
        for row in self._database.own_rows("gossip_menu_option"):
            name = f"menu_{row.integer('menuid')} option {row.integer('optionid')}"
            found[name] = row.origin, row.text("optiontext")
        return found
