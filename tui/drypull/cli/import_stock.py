"""`drypull import sql ... -o stock.sql`."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from drypull_core.support import text
from drypull_core.support.errors import BadInput, short_path

if TYPE_CHECKING:
    from drypull_core.azerothcore.sql.database import Base
    from drypull_core.importing.sql_import import Wanted

_MAX_LISTED = 10


class Job(NamedTuple):
    """Where the rows come from, and which are wanted."""

    sources: Sequence[Path]
    base: Base | None
    client_folder: Path | None
    wanted: Wanted
    quests: Sequence[int]
    mine: Sequence[Path]


def write(job: Job, output: Path, force: bool) -> None:
    """Write the rows, and say what they are and what the sources lack."""
    from drypull_core.azerothcore import export
    from drypull_core.azerothcore.conversion.references import Thing
    from drypull_core.importing import writing
    from drypull_core.schema.azerothcore import AzerothCore

    wanted = job.wanted
    if not (wanted.creatures or wanted.menus or wanted.spells or job.quests or job.mine):
        raise BadInput("say which rows to write: --creature, --quest, --menu, --spell or --for")
    export.check_replaceable(output, force)
    options = AzerothCore(
        creature=tuple(wanted.creatures),
        quest=tuple(job.quests),
        difficulty=int(wanted.difficulty == "heroic"),
    )
    named = [Thing("menu", each) for each in wanted.menus]
    named += [Thing("spell", each) for each in wanted.spells]
    made = export.stock_rows(
        job.sources,
        options,
        named=named,
        mine=job.mine,
        base=job.base,
        client_folder=job.client_folder,
        output=output,
    )
    writing.save(made.sql, output)
    lacking = list(dict.fromkeys(each.message for each in made.findings))
    for message in lacking[:_MAX_LISTED]:
        click.echo(text.one_line(f"stand-in: {message}"))
    if lacking[_MAX_LISTED:]:
        click.echo(f"... and {len(lacking) - _MAX_LISTED} more stand-ins")
    tables = ", ".join(f"{table} ({count})" for table, count in made.rows.items())
    shown = text.one_line(short_path(output))
    click.echo(
        f"Wrote {text.counted(sum(made.rows.values()), 'row')} to {shown}: {tables or 'none'}."
    )
    played = f"{short_path(job.mine[0])} --with {shown}" if job.mine else shown
    picks = "".join(f" --creature {each}" for each in wanted.creatures)
    picks += "".join(f" --quest {each}" for each in job.quests)
    click.echo(text.one_line(f"Try it: drypull play {played}{picks}"))
