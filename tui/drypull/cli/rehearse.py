"""`drypull rehearse`"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from drypull.cli import options
from drypull_core.support import text
from drypull_core.support.errors import short_path

if TYPE_CHECKING:
    from drypull_core.azerothcore.conversion.references import Thing

_MANY_SUBJECTS = 20


@click.command("rehearse")
@click.argument("inputs", nargs=-1, metavar="SQL...")
@click.option(
    "--with", "layers", multiple=True, metavar="SQL", help="Show what this update changes."
)
@options.sets
@options.sql
@options.seed
@options.plugins
@click.option(
    "--format",
    "form",
    type=click.Choice(("text", "markdown", "json")),
    default="text",
    help="Print text, Markdown for a pull request, or a line of JSON for each script.",
)
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Keep each scene here as a script and a replay.",
)
@options.force
def command(
    inputs: tuple[str, ...],
    layers: tuple[str, ...],
    sets: tuple[str, ...],
    seed: int | None,
    plugin_files: tuple[Path, ...],
    form: str,
    out: Path | None,
    force: bool,
) -> None:
    """Show what a script does, with no test written, and why any of its rows never fires.

    It stages whatever would set each row off: waiting, a fight, each health threshold, each gossip
    option and quest, an evade and a death. With no pick, it takes all that the files script.
    """
    from drypull_core.schema.source import WORLD_DATABASE, Source
    from drypull_replays.rehearse import formats, keeping
    from drypull_replays.rehearse.report import Report
    from drypull_replays.rehearse.subjects import Version

    # --server puts the database among the layers, but it is what an update applies to.
    inputs += tuple(each for each in layers if each == WORLD_DATABASE)
    updates = [each for each in layers if each != WORLD_DATABASE]
    if not inputs:
        raise click.UsageError("name the SQL to rehearse, or give --server")
    version = Version(Source(inputs[0], (*inputs[1:], *updates), sets), plugin_files)
    before = version.before(len(updates)) if updates else None
    report, kept = Report(version, before, seed or 0), []
    render = formats.as_markdown if form == "markdown" else formats.as_text
    for subject in _with_progress(version.subjects(before), shown=form == "json"):
        for part in report.parts_for(subject):
            if part.is_empty and not version.has_picks:
                continue
            if out is not None and not part.is_gone:
                kept += keeping.keep(part.rehearsal, out, force)
            if form != "json":
                click.echo("\n".join(render(part, before is not None)))
    if before is None and not version.has_picks:
        report.add_the_unplayable()
    for line in report.scripts() if form == "json" else ():
        click.echo(json.dumps(line))
    click.echo(formats.ending(report, form == "markdown"), err=form == "json")
    if out is not None:
        where = text.one_line(short_path(out))
        words = f"Kept {text.counted(len(kept) // 2, 'scene')}. To run them: drypull verify {where}"
        click.echo(words, err=True)


def _with_progress(subjects: Sequence[Thing], shown: bool) -> Iterator[Thing]:
    """JSON comes only at the end, so a long run shows a bar meanwhile."""
    if shown and len(subjects) > _MANY_SUBJECTS and sys.stderr.isatty():
        with click.progressbar(subjects, label="Rehearsing", file=sys.stderr) as bar:
            yield from bar
    else:
        yield from subjects
