"""The one way in: files and folders, applied in order to one database."""

from __future__ import annotations

import hashlib
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from drypull_core.azerothcore.sources import folders
from drypull_core.azerothcore.sources.folders import SqlFile, Use
from drypull_core.azerothcore.sql import applying
from drypull_core.azerothcore.sql.database import Base, Database
from drypull_core.azerothcore.sql.errors import Code, Refused
from drypull_core.azerothcore.sql.session import Session
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.support import encodings, files, garbage, progress
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

FILE_BYTES = 512 * 2**20
MIN_REPORTED_BYTES = 4 * 2**20
MIN_CACHED_BYTES = 2**20
"""A smaller checkout is applied about as soon as its cache could be read."""


class FileRead(NamedTuple):
    """A file of the input."""

    path: Path
    name: str
    """Its path from the folder that was given, so the same on every machine."""
    sha256: str


class Applied(NamedTuple):
    """What some SQL comes to. A row's or a finding's origin has its file's path as given."""

    tables: Database
    files: list[FileRead]
    findings: list[Finding]
    statements: Counter[str]
    """The number of statements on each stock table, and on each that is passed over."""


def read_sql(
    paths: Sequence[Path],
    *,
    base: Base | None = None,
    whole: bool = False,
    without: Sequence[Path] = (),
    reapply: bool = False,
) -> Applied:
    """Apply files and folders, over `base` if there is one.

    The files in `without` are left out. With `reapply`, the database's list of applied updates is
    ignored. A long load reports to `support.progress`.

    Raises `BadInput` at the first statement that MySQL would refuse.
    """
    found = folders.find(paths, has_base=base is not None)
    if without:
        left_out = {file.path.resolve() for file in folders.find(without)}
        found = [file for file in found if file.path.resolve() not in left_out]
    reader = _Reader(found, reapply)
    stock = [] if base else list(takewhile(lambda file: file.role in ("base", "released"), found))
    with garbage.uncollected(), closing(reader):
        if sum(reader.sizes[file] for file in stock) >= MIN_CACHED_BYTES:
            base, found = reader.cached(stock), found[len(stock) :]
        database = Database(base, whole)
        reader.apply(found, database)
    findings = [*reader.findings, *folders.order_findings(reader.uses)]
    return Applied(database, list(reader.read.values()), findings, reader.statements)


class _Reader:
    def __init__(self, found: Sequence[SqlFile], reapply: bool) -> None:
        self._reapply = reapply
        self.sizes = {file: _size(file.path) for file in found}
        self._total_bytes, self._done_bytes = sum(self.sizes.values()), 0
        self.read: dict[Path, FileRead] = {}
        self.findings: list[Finding] = []
        self.statements: Counter[str] = Counter()
        self.uses: dict[SqlFile, Use] = {}

    def close(self) -> None:
        progress.report("", 1)

    def cached(self, stock: Sequence[SqlFile]) -> Base:
        """Return what a checkout's own files come to, applying them only if that is not on disk."""
        from drypull_core.azerothcore.sources import cache

        for file in stock:
            self._bytes_of(file)
        names = [str(file.path) for file in stock]
        hashes = [f"{file.role} {file.path.name} {self.read[file.path].sha256}" for file in stock]
        key = cache.key_for([*hashes, os.environ.get(encodings.VARIABLE, "")])
        if found := cache.load(key, names):
            self.findings += found.findings
            self.statements += found.statements
            self._total_bytes -= sum(self.sizes[file] for file in stock)
            return found
        database = Database()
        self.apply(stock, database)
        cache.save(key, names, database, self.findings, self.statements)
        return database

    def apply(self, found: Sequence[SqlFile], database: Database) -> None:
        names = {file.path.name for file in self.sizes}
        for file in found:
            data = self._bytes_of(file)
            is_due = self._reapply or not _was_applied(file, data, database, names)
            if is_due and file.role != "other database":
                try:
                    self._apply_one(file, data, database)
                except BadInput as error:
                    raise error.at(file.path) from None
                except MemoryError:
                    raise BadInput("there is not enough memory for this file", file.path) from None
            self._done_bytes += self.sizes[file]

    def _apply_one(self, file: SqlFile, data: bytes, database: Database) -> None:
        name, is_own = str(file.path), file.role == "own"
        text, doubt, line = encodings.decoded(data, _set_names(data))
        if doubt:
            self.findings.append(Finding("warning", "encoding", doubt, Origin(name, line)))

        def tell(characters: int) -> None:
            if self._total_bytes >= MIN_REPORTED_BYTES:
                done = self._done_bytes + self.sizes[file] * characters / len(text)
                progress.report(file.name, min(done / self._total_bytes, 0.999))

        session = Session(database, name, is_own)
        applying.apply(text, session, tell)
        self.findings += session.findings.values()
        self.statements += session.statements
        if is_own:
            database.own_files.add(name)
            self.uses[file] = Use(session.created, session.needed)
            # A dump makes each of its tables anew, so it cannot fail the second time.
            if session.needed or session.created - session.dropped:
                self.findings += _second_run(text, name, database)

    def _bytes_of(self, file: SqlFile) -> bytes:
        if not file.path.is_file():
            raise BadInput("this is not an ordinary file", file.path)
        data = files.read_bytes(file.path, FILE_BYTES)
        self.read[file.path] = FileRead(file.path, file.name, hashlib.sha256(data).hexdigest())
        return data


def _set_names(data: bytes) -> str | None:
    """Return the code page that a file states in MySQL's own way."""
    found = re.search(rb"(?i)SET NAMES '?(cp\d+|gbk|gb\d+|big5|euckr|sjis|latin2)\b", data[:2048])
    return found[1].decode() if found else None


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}", path) from None


def _was_applied(file: SqlFile, data: bytes, database: Database, names: set[str]) -> bool:
    """Tell whether the `updates` table shows that the server's updater would pass a file over."""
    if file.role == "base" or not file.in_folder:
        return False
    # Git may have given the file other line ends than it had when it was listed.
    forms = {data, data.replace(b"\r\n", b"\n")}
    hashes = {hashlib.sha1(form, usedforsecurity=False).hexdigest().upper() for form in forms}
    for row in database.rows("updates", name=file.path.name):
        is_archived = row.text("state") == "ARCHIVED" and "archive" in file.name.split("/")
        return is_archived or row.text("hash").upper() in ("", *hashes)
    same = (row for each in sorted(hashes) for row in database.rows("updates", hash=each))
    return any(row.text("name") not in names for row in same)


def _second_run(text: str, name: str, database: Database) -> Iterator[Finding]:
    """Apply a file again, to a scratch database that lies over the real one."""
    try:
        applying.apply(text, Session(Database(database, database.whole), name, is_own=True))
    except Refused as error:
        why = error.cause
        if error.code == Code.DUPLICATE_KEY:
            why = "nothing deletes this row before it is inserted; add a DELETE, or use REPLACE"
        message = (
            f"this file fails when it is applied twice, as the updater does after any edit: {why}"
        )
        yield Finding("warning", "fails_when_applied_twice", message, Origin(name, error.line))
    except BadInput:
        # One of our own limits says nothing about the server.
        return
