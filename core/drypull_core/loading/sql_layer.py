"""The layer that a scenario's `.sql` files become. Only a scenario that has some imports this."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from drypull_core.azerothcore.conversion.coverable import Coverable
from drypull_core.azerothcore.conversion.layer import Conversion, Request, convert
from drypull_core.azerothcore.conversion.references import Kind, Thing
from drypull_core.azerothcore.sources.reading import Applied, read_sql
from drypull_core.loading import world_database
from drypull_core.schema import validate
from drypull_core.schema.azerothcore import AzerothCore
from drypull_core.support.errors import BadInput, first_errors, raise_all
from drypull_core.support.keys import KeyFault, Table

_KINDS: dict[str, Kind] = {
    "creature": "creature", "object": "object", "spell": "spell", "menu": "menu", "quest": "quest",
}  # fmt: skip
_KEY = re.compile(rf"\b({'|'.join(_KINDS)})_([1-9]\d{{0,8}})(?!\d)")


class SqlRead(NamedTuple):
    """A scenario's SQL, applied. One reading serves for any number of picks."""

    applied: Applied
    files: list[Path]
    """The files that were read, and the folders in which another may appear."""
    own_rows: Coverable
    options: AzerothCore


def read(
    paths: Sequence[Path], others: Table, over_database: bool, without: Sequence[Path]
) -> SqlRead:
    """Apply the SQL. `others` are the scenario's other layers, merged."""
    database = world_database.read() if over_database else None
    options = _options(others)
    applied = read_sql(paths, base=database, whole=options.whole, without=without)
    watched = [*(file.path for file in applied.files), *_folders_in(paths)]
    return SqlRead(applied, watched, Coverable(applied.tables), options)


def converted(
    sql: SqlRead, others: Table, texts: Iterable[str], client_folder: Path | None
) -> Conversion:
    """Return the layer. Whatever the `texts` of the other layers name by its key is in it."""
    found = (match for text in texts for match in _KEY.findall(text))
    named = [Thing(_KINDS[word], int(number)) for word, number in found]
    conversion = convert(sql.applied, Request(_options(others), client_folder, others, named))
    has_subject = conversion.leads or named or sql.applied.tables.own_files or "maps" in others
    if world_database.is_open() and not has_subject:
        raise BadInput("say what to play of the database, with --creature, --guid or --quest")
    # A database's tables are looked for only as the conversion needs them.
    conversion.findings += world_database.findings()
    return conversion


def _options(others: Table) -> AzerothCore:
    given = others.get("azerothcore", {})
    raise_all(first_errors(validate.faults(given, AzerothCore, ("azerothcore",), others)))
    for key in ("columns", "dropped", "corrected", "whole_tables"):
        if key in given:
            raise KeyFault(("azerothcore", key), "this is filled in from the SQL, so cannot be set")
    return msgspec.convert(given, AzerothCore)


def _folders_in(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        for parent, folders, _ in os.walk(path):
            folders[:] = [name for name in folders if not name.startswith(".")]
            yield Path(parent)
