"""The one way in: files and folders, applied in order to one database."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from drypull_core.azerothcore.sql import folders
from drypull_core.azerothcore.sql.applying import Applier
from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row, Tables, Value
from drypull_core.packs.pack import Pack
from drypull_core.support import files

Progress = Callable[[str, float], None]


class FileRead(NamedTuple):
    """A file that was applied."""

    path: Path
    name: str
    """Its path from the folder that was given, so the same on every machine."""
    sha256: str


class Applied(NamedTuple):
    """What some SQL comes to."""

    tables: Tables
    files: list[FileRead]
    findings: list[Finding]


class _Rows:
    def __init__(self, rows: dict[str, list[Row]], whole: bool) -> None:
        self._rows, self._whole = rows, whole

    def rows(self, table: str, **equal: Value) -> Sequence[Row]:
        every = self._rows.get(table, [])
        return [row for row in every if all(row.get(k) == v for k, v in equal.items())]

    def is_whole(self, table: str) -> bool:
        return self._whole


def read_sql(
    paths: Sequence[Path],
    *,
    whole: bool = False,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Applied:
    """Apply files and folders in order. Raises `BadInput` where MySQL would refuse a statement."""
    read = []
    with closing(Database(lambda: 0)) as database:
        applier = Applier(database, Pack())
        for file in folders.find(paths):
            data = files.read_bytes(file.path, 2**29)
            read.append(FileRead(file.path, file.name, hashlib.sha256(data).hexdigest()))
            file.name = str(file.path)
            applier.apply(file, files.decode(data), lambda share: None)
        rows = {
            name: list(database.rows(name, *shape.primary_key))
            for name, shape in database.shapes.items()
        }
    return Applied(_Rows(rows, whole), read, [])
