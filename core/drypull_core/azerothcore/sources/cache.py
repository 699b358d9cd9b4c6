"""A checkout's applied tables on disk, under a key made of its files' hashes.

An entry is plain MessagePack, checked against its types and a checksum, so a damaged or planted
one can run no code. A table is decoded only when it is first asked for.
"""

from __future__ import annotations

import hashlib
import os
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

import msgspec
import platformdirs

from drypull_core.azerothcore.sql.database import Database
from drypull_core.azerothcore.sql.table import EVERY_ROW, Wanted
from drypull_core.azerothcore.sql.values import comparable
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row, Value
from drypull_core.azerothcore.tables.shapes import Shape
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

MAX_ENTRIES = 4

_CHECKSUM_BYTES = 32
_Cells = tuple[Value, ...]


class _StoredTable(msgspec.Struct):
    shape: Shape
    whole: bool
    rows: msgspec.Raw
    """Each row's cells, then its file's number, then its line."""


class _Entry(msgspec.Struct):
    tables: dict[str, _StoredTable]
    findings: list[Finding]
    """Their origins have a file's number for its name, since a checkout may move."""
    statements: dict[str, int]


class Cached:
    """An entry, as the `Base` of a database. `files` has the paths of its files on this machine."""

    def __init__(self, entry: _Entry, files: Sequence[str], path: Path) -> None:
        self._tables, self._files, self._path = entry.tables, files, path
        self.statements = Counter(entry.statements)
        self.findings = [
            replace(each, origin=each.origin._replace(file=files[int(each.origin.file)]))
            for each in entry.findings
        ]
        self._rows: dict[str, list[tuple[_Cells, int, int]]] = {}
        self._indexes: dict[tuple[str, ...], dict[tuple[object, ...], list[int]]] = {}

    def shape(self, table: str) -> Shape | None:
        return self._tables[table].shape if table in self._tables else None

    def is_whole(self, table: str) -> bool:
        return table in self._tables and self._tables[table].whole

    def fetch(self, table: str, wanted: Wanted) -> list[Row]:
        rows, positions = self._decoded(table), self._tables[table].shape.positions
        numbers: set[int] = set()
        for equal in wanted:
            index = self._index(table, tuple(equal))
            numbers.update(index.get(tuple(map(comparable, equal.values())), ()))
        found = (rows[number] for number in sorted(numbers))
        return [
            Row(cells, positions, Origin(self._files[file], line)) for cells, file, line in found
        ]

    def _decoded(self, table: str) -> list[tuple[_Cells, int, int]]:
        if table not in self._rows:
            try:
                self._rows[table] = msgspec.msgpack.decode(
                    self._tables[table].rows, type=list[tuple[_Cells, int, int]]
                )
            except msgspec.MsgspecError:
                raise BadInput("this cache is damaged; delete it", self._path) from None
        return self._rows[table]

    def _index(self, table: str, names: tuple[str, ...]) -> dict[tuple[object, ...], list[int]]:
        if (table, *names) not in self._indexes:
            index = self._indexes[table, *names] = {}
            places = [self._tables[table].shape.positions[name] for name in names]
            for number, (cells, _, _) in enumerate(self._decoded(table)):
                index.setdefault(tuple([comparable(cells[at]) for at in places]), []).append(number)
        return self._indexes[table, *names]


def folder() -> Path:
    home = os.environ.get("DRYPULL_HOME")
    return (Path(home, "cache") if home else platformdirs.user_cache_path("drypull")) / "sql"


def key_for(facts: Iterable[str]) -> str:
    """Return the key of all that a result depends on, drypull's own reading of SQL included."""
    text = "\n".join([_code_digest(), *facts])
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


@cache
def _code_digest() -> str:
    package = Path(__file__).parents[1]
    patterns = ("sql/**/*.py", "sources/*.py", "tables/shapes.*", "../support/encodings.py")
    paths = sorted(path for pattern in patterns for path in package.glob(pattern))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def load(key: str, files: Sequence[str]) -> Cached | None:
    """Return an entry, unless it is missing or damaged."""
    path = folder() / f"{key}.msgpack"
    try:
        data = memoryview(path.read_bytes())
        if hashlib.sha256(body := data[_CHECKSUM_BYTES:]).digest() != data[:_CHECKSUM_BYTES]:
            return None
        found = Cached(msgspec.msgpack.decode(body, type=_Entry), files, path)
    except (OSError, ValueError, IndexError, msgspec.MsgspecError):
        return None
    with suppress(OSError):
        path.touch()
    return found


def save(
    key: str,
    files: Sequence[str],
    database: Database,
    findings: Sequence[Finding],
    statements: Counter[str],
) -> None:
    """Write an entry, and remove the least lately used. A disk that refuses only costs time."""
    numbers = {file: number for number, file in enumerate(files)}
    tables = {}
    for name, table in database.tables.items():
        if table is not None:
            found = database.fetch(name, EVERY_ROW)
            rows = [(row.cells, numbers[row.origin.file], row.origin.line) for row in found]
            encoded = msgspec.Raw(msgspec.msgpack.encode(rows))
            tables[name] = _StoredTable(table.shape, table.whole, encoded)
    numbered = [
        replace(each, origin=each.origin._replace(file=str(numbers[each.origin.file])))
        for each in findings
    ]
    body = msgspec.msgpack.encode(_Entry(tables, numbered, dict(statements)))
    unfinished = folder() / f"{key}.{os.getpid()}.part"
    try:
        folder().mkdir(parents=True, exist_ok=True)
        with unfinished.open("wb") as file:
            file.writelines((hashlib.sha256(body).digest(), body))
        unfinished.replace(folder() / f"{key}.msgpack")
        entries = sorted(folder().glob("*.msgpack"), key=lambda path: path.stat().st_mtime)
        for path in entries[:-MAX_ENTRIES]:
            path.unlink()
    except OSError:
        with suppress(OSError):
            unfinished.unlink()
