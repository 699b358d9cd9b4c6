"""Which files an import reads, in what order, and where the server's own order would differ."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from drypull_core.packs.pack import Pack
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

_DATABASE = re.compile(r"(?:pending[-_])?(?:db[-_]|acore_)?(world|characters|auth|playerbots)")


@dataclass
class SqlFile:
    """One file to apply."""

    path: Path
    name: str
    """Its path from the folder that was given, so the same on every machine."""
    creates: set[str] = field(default_factory=set)
    needs: dict[str, int] = field(default_factory=dict)
    """The tables that it uses without having created them, each with the first such line."""

    def touch(self, table: str, line: int, creates: bool) -> None:
        """Record a statement."""
        if creates:
            self.creates.add(table)
        elif table not in self.creates:
            self.needs.setdefault(table, line)

    @property
    def database(self) -> str:
        """Which of the server's databases its folder is for."""
        found = (_DATABASE.fullmatch(part.lower()) for part in reversed(self.path.parent.parts))
        return next((each[1] for each in found if each), "world")


def find(paths: Sequence[Path]) -> list[SqlFile]:
    """Return the files in the order given, each once. A folder's `base/` comes first in it."""
    found: dict[str, SqlFile] = {}
    for path in paths:
        if not path.exists():
            raise BadInput("no such file or folder", path)
        inside = sorted(_walk(path), key=_place) if path.is_dir() else [SqlFile(path, path.name)]
        if not inside:
            raise BadInput("there is no .sql file in this folder", path)
        for file in inside:
            found.setdefault(os.path.normcase(os.path.realpath(file.path)), file)
    return list(found.values())


def warn_of_server_order(pack: Pack, files: Sequence[SqlFile]) -> None:
    """AzerothCore's updater takes files by bare name, whatever folder or module they are in."""
    ordered = sorted(files, key=lambda file: file.path.name)
    creators: dict[tuple[str, str], SqlFile] = {}
    for file in ordered:
        for table in file.creates:
            creators.setdefault((file.database, table), file)
    named: dict[tuple[str, str], SqlFile] = {}
    for file in ordered:
        twin = named.setdefault((file.database, file.path.name), file)
        if twin is not file:
            other = twin.name if twin.name != file.name else twin.path.as_posix()
            reason = f"{other} has the same name, and the server's updater needs each name once"
            pack.note("warning", f"the {file.database} database", reason, Origin(file.name))
        for table, line in file.needs.items():
            creator = creators.get((file.database, table))
            if creator is not None and (creator is file or creator.path.name > file.path.name):
                reason = (
                    "the server's updater sorts by file name, and would reach this before"
                    f" {creator.name} creates the table"
                )
                pack.note("warning", table, reason, Origin(file.name, line))


def _walk(folder: Path) -> Iterator[SqlFile]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"cannot be read: {error.strerror}", error.filename)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in names:
            if name.lower().endswith(".sql") and not name.startswith("."):
                path = Path(parent, name)
                yield SqlFile(path, path.relative_to(folder).as_posix())


def _place(file: SqlFile) -> tuple[int, str, str]:
    folders = file.name.lower().split("/")[:-1]
    stage = 0 if "base" in folders else 2 if "updates" in folders else 1
    return stage, file.path.name, file.name
