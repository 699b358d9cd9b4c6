"""Which files are applied, in what order, and where the server's own order would differ."""

from __future__ import annotations

import codecs
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin

Role = Literal["base", "released", "stock", "own", "other database"]
"""A checkout's dump; a released update; exported rows; a file under test; one not applied."""

STOCK_HEAD = "-- Stock rows, written by `drypull import sql`."

_DATABASE = re.compile(r"(?:pending[-_])?(?:db[-_]|acore_)?(world|characters|auth|playerbots)")
_BASE = ("base", "db_world")
_RELEASED = (("archive", "db_world"), ("updates", "db_world"))
_LAST = (("updates", "pending_db_world"), ("custom", "db_world"))


class SqlFile(NamedTuple):
    """One file to apply."""

    path: Path
    name: str
    """Its path from the folder that was given, so the same on every machine."""
    role: Role = "own"
    in_folder: bool = True
    """False for one that was named itself, which is applied even if the updater has applied it."""


class Use(NamedTuple):
    """What a file does with tables."""

    creates: set[str]
    needs: Mapping[str, int]
    """The tables that it uses without having created them, each with the first such line."""


def find(paths: Sequence[Path], has_base: bool = False) -> list[SqlFile]:
    """Return the files, each once. `has_base` says that a whole database lies beneath them."""
    found: dict[str, SqlFile] = {}
    for path in paths:
        if not path.exists():
            raise BadInput("no such file or folder", path)
        inside = _in_folder(path) if path.is_dir() else [SqlFile(path, path.name, in_folder=False)]
        if not inside:
            raise BadInput(f"there is no .sql file in this folder{_hint(path)}", path)
        for file in inside:
            folders = file.path.absolute().parts[-3:-1]
            if folders == _BASE:
                file, has_base = file._replace(role="base"), True
            elif folders in _RELEASED and has_base and file.in_folder:
                file = file._replace(role="released")
            elif file.role == "own" and _is_export(file.path):
                file = file._replace(role="stock")
            identity = os.path.normcase(os.path.realpath(file.path))
            if identity in found and not file.in_folder and file.role == "own":
                # A checkout's update that is also named is under test, listed as applied or not.
                found[identity] = found[identity]._replace(role="own", in_folder=False)
            found.setdefault(identity, file)
    return _exports_first(list(found.values()))


def order_findings(uses: Mapping[SqlFile, Use]) -> Iterator[Finding]:
    """AzerothCore's updater takes files by bare name, whatever folder or module they are in."""
    ordered = sorted(uses, key=lambda file: file.path.name)
    creators: dict[str, SqlFile] = {}
    for file in ordered:
        for table in uses[file].creates:
            creators.setdefault(table, file)
    named: dict[str, SqlFile] = {}
    for file in ordered:
        twin = named.setdefault(file.path.name, file)
        if twin is not file and (file.in_folder or twin.in_folder):
            other = twin.name if twin.name != file.name else twin.path.as_posix()
            message = f"{other} has the same name, and the server's updater needs each name once"
            yield Finding("warning", "same_file_name", message, Origin(str(file.path)))
        for table, line in uses[file].needs.items():
            creator = creators.get(table)
            if file.in_folder and creator and creator.path.name > file.path.name:
                message = (
                    "the server's updater sorts by file name, and would reach this before"
                    f" {creator.name} creates the table"
                )
                yield Finding("warning", "file_order", message, Origin(str(file.path), line), table)


def _is_export(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with path.open("rb") as file:
            return STOCK_HEAD.encode() in file.read(len(STOCK_HEAD) + len(codecs.BOM_UTF8))
    except OSError:
        return False


def _exports_first(files: list[SqlFile]) -> list[SqlFile]:
    """Exported rows lie beneath the files under test. With no such file, they are under test."""
    exports = [file for file in files if file.role == "stock"]
    first_own = next((at for at, file in enumerate(files) if file.role == "own"), None)
    if first_own is None:
        return [file._replace(role="own") if file in exports else file for file in files]
    before, after = files[:first_own], files[first_own:]
    return before + sorted(after, key=lambda file: file.role != "stock")


def _in_folder(folder: Path) -> list[SqlFile]:
    for data_sql in (folder, folder / "sql", folder / "data" / "sql"):
        if data_sql.joinpath(*_BASE).is_dir():
            return _in_checkout(data_sql)
    files = sorted(_walk(folder, folder), key=_place_in_module)
    return [file if _is_for_world(file) else file._replace(role="other database") for file in files]


def _in_checkout(data_sql: Path) -> list[SqlFile]:
    """The base, then released updates, then pending, custom and module files: each by bare name."""

    def by_name(folders: Iterable[Path]) -> list[SqlFile]:
        found = (file for each in folders if each.is_dir() for file in _walk(each, data_sql))
        return sorted(found, key=lambda file: file.path.name)

    modules: list[Path] = []
    if data_sql.absolute().parts[-2:] == ("data", "sql"):
        root = Path(os.path.normpath(data_sql / ".." / ".."))
        modules = sorted(root.glob("modules/*/data/sql/*world*"))
    base = by_name([data_sql.joinpath(*_BASE)])
    released = by_name(data_sql.joinpath(*each) for each in _RELEASED)
    return [
        *(file._replace(role="base") for file in base),
        *(file._replace(role="released") for file in released),
        *by_name([*(data_sql.joinpath(*each) for each in _LAST), *modules]),
    ]


def _walk(folder: Path, given: Path) -> Iterator[SqlFile]:
    def refuse(error: OSError) -> None:
        raise BadInput(f"cannot be read: {error.strerror}", error.filename)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        inside = Path(os.path.relpath(parent, given))
        for name in names:
            if name.lower().endswith(".sql") and not name.startswith("."):
                yield SqlFile(Path(parent, name), (inside / name).as_posix())


def _place_in_module(file: SqlFile) -> tuple[int, str, str]:
    folders = file.name.lower().split("/")[:-1]
    stage = 0 if "base" in folders else 2 if "updates" in folders else 1
    return stage, file.path.name, file.name


def _is_for_world(file: SqlFile) -> bool:
    folders = reversed(file.name.lower().split("/")[:-1])
    found = (_DATABASE.fullmatch(folder) for folder in folders)
    return next((each[1] for each in found if each), "world") == "world"


def _hint(folder: Path) -> str:
    """Say what to do with a folder that holds something other than SQL."""
    suffixes = {path.suffix.lower() for path in folder.glob("*")}
    if ".toc" in suffixes:
        return "; it is an addon, so run `drypull play casts --addon FOLDER`"
    if ".toml" in suffixes:
        return "; for a scenario, name its .toml file"
    return ""
