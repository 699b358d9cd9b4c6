"""`import sql -o stock.sql`: the rows that a pick or a module needs, so CI needs no database."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from drypull_core.azerothcore.conversion.layer import Request, convert
from drypull_core.azerothcore.conversion.references import Thing
from drypull_core.azerothcore.sources import dump
from drypull_core.azerothcore.sources.folders import STOCK_HEAD
from drypull_core.azerothcore.sources.reading import read_sql
from drypull_core.azerothcore.sql.database import Base
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.azerothcore.tables.rows import Row
from drypull_core.azerothcore.tables.shapes import STOCK
from drypull_core.schema.azerothcore import AzerothCore
from drypull_core.support import files
from drypull_core.support.errors import BadInput

_ADVICE = """\
-- Rows that a server or client already has, for drypull's tests. Keep this file out of data/sql.
"""


class Stock(NamedTuple):
    """The file's text, and what there is to say of it."""

    sql: str
    rows: dict[str, int]
    findings: list[Finding]
    """What the sources lack as well."""


def stock_rows(
    sources: Sequence[Path],
    options: AzerothCore,
    *,
    named: Sequence[Thing] = (),
    mine: Sequence[Path] = (),
    base: Base | None = None,
    client_folder: Path | None = None,
    output: Path | None = None,
) -> Stock:
    """Return the rows that playing the pick reads, or playing `mine`, less those of `mine`."""
    # An earlier export may lie among the inputs, and must not stand in for the sources.
    earlier = [output] if output and output.exists() else []
    beneath = read_sql(sources, base=base, without=[*mine, *earlier])
    applied = read_sql(mine, base=beneath.tables, without=earlier, reapply=True)
    conversion = convert(applied, Request(options, client_folder, {}, named))
    selection, own_files = conversion.selection, applied.tables.own_files
    found: dict[str, dict[object, Row]] = defaultdict(dict)

    def keep(table: str, row: Row, otherwise: object) -> None:
        if table in STOCK and row.origin.file not in own_files:
            found[table].setdefault(tuple(map(row.get, STOCK[table].primary_key)) or otherwise, row)

    for table, taken in selection.taken.items():
        for key, row in taken.items():
            if (table, key) not in selection.made_up:
                keep(table, row, id(row))
    # What `mine` updates or copies is needed as it was before.
    for table, row in applied.tables.rows_read:
        keep(table, row, id(row))
    for (table, _), row in selection.spells.client_rows.items():
        keep(table, row, id(row))
    body = _ADVICE + dump.statements({table: list(rows.values()) for table, rows in found.items()})
    counts = {table: len(rows) for table, rows in sorted(found.items())}
    lacking = [each for each in conversion.findings if each.level == "stand_in"]
    return Stock(f"{STOCK_HEAD} {files.seal(body)}\n{body}", counts, lacking)


def check_replaceable(path: Path, force: bool) -> None:
    """Refuse a path that holds the user's own SQL; or, without `force`, an edited export."""
    if not path.exists():
        return
    head, _, body = files.read_text(path).partition("\n")
    if (head or body) and not head.startswith(STOCK_HEAD):
        raise BadInput("drypull did not write this file, so it is never overwritten", path)
    if body and not force and head != f"{STOCK_HEAD} {files.seal(body)}":
        raise BadInput(
            "this file was edited since it was imported; add --force to replace it", path
        )
