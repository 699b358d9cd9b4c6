"""`drypull check`"""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from drypull.cli import BAD_INPUT, CHECK_FAILED, options
from drypull.cli import findings as printing
from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.schema.source import WORLD_DATABASE, Source, is_folder, is_path, is_sql
from drypull_core.support import text
from drypull_core.support.errors import BadInput, ManyErrors
from drypull_core.support.files import Origin
from drypull_core.support.keys import KeyPath, Setting, parse_setting

_DBC, _WHOLE = ("azerothcore", "dbc"), ("azerothcore", "whole")


@click.command("check")
@click.argument("inputs", nargs=-1, metavar="SCENARIO | SQL...")
@options.layers
@options.sets
@options.sql
@options.plugins
@click.option("--stock", is_flag=True, help="Check a checkout's or a database's own rows too.")
@click.option(
    "--format",
    "form",
    type=click.Choice(printing.FORMATS),
    default="text",
    help="Print text, a line of JSON for each finding, or GitHub's annotations.",
)
@click.option("--ignore", "ignored", multiple=True, metavar="CODE", help="Leave out one kind.")
@click.option("--all", "full", is_flag=True, help="List every stand-in and unmodelled row.")
@click.option("--strict", is_flag=True, help="Exit with status 1 when there is a warning.")
def command(
    inputs: tuple[str, ...],
    layers: tuple[str, ...],
    sets: tuple[str, ...],
    plugin_files: tuple[Path, ...],
    stock: bool,
    form: str,
    ignored: tuple[str, ...],
    full: bool,
    strict: bool,
) -> None:
    """List the errors and likely mistakes in a scenario, or in AzerothCore's SQL."""
    names = (*inputs, *layers)
    if not inputs and WORLD_DATABASE not in layers:
        raise click.UsageError("Name a scenario or some SQL, or give --server.")
    try:
        given = {each.path: each.value for each in map(_setting, sets)}
        # SQL alone needs no stage. With a pick, it is checked as `play` would load it.
        if all(map(_is_sql, names)) and given.keys() <= {_DBC, _WHOLE}:
            found = _check_sql(names, given, stock)
        else:
            found = _check_scenario(Source(names[0], names[1:], sets), plugin_files)
    except BadInput as error:
        _refuse(error, form)
        sys.exit(BAD_INPUT)
    found = [each for each in found if each.code not in ignored]
    printing.echo(found, form, full=full)
    click.echo(printing.summary(found), err=form == "json")
    if printing.fails(found, strict):
        sys.exit(CHECK_FAILED)


def _setting(word: str) -> Setting:
    try:
        return parse_setting(word)
    except BadInput as error:
        raise error.at("--set") from None


def _is_sql(name: str) -> bool:
    if name == WORLD_DATABASE:
        return True
    return (is_path(name) or is_folder(name, Path.cwd())) and is_sql(Path(name))


def _check_sql(names: Sequence[str], given: Mapping[KeyPath, Any], stock: bool) -> list[Finding]:
    from drypull_core.azerothcore import checks
    from drypull_core.azerothcore.sources.reading import read_sql
    from drypull_core.loading import world_database

    client_folder = Path(str(given[_DBC])) if _DBC in given else None
    paths = [Path(name) for name in names if name != WORLD_DATABASE]
    database = world_database.read() if WORLD_DATABASE in names else None
    applied = read_sql(paths, base=database, whole=given.get(_WHOLE) is True)
    found = checks.findings_in_files(applied, client_folder, stock=stock)
    return [*(database.findings if database else ()), *found]


def _check_scenario(source: Source, plugin_files: Sequence[Path]) -> list[Finding]:
    from drypull_core.loading.loader import load_with_layers
    from drypull_core.loading.warnings import warnings

    loaded, stack = load_with_layers(source, plugin_files)
    of_keys = [
        Finding("warning", printing.SCENARIO_CODE, each.cause, Origin(each.file or "", each.line))
        for each in stack.placed(warnings(loaded))
    ]
    return [*(stack.conversion.findings if stack.conversion else ()), *of_keys]


def _refuse(error: BadInput, form: str) -> None:
    errors = error.errors if isinstance(error, ManyErrors) else [error]
    if form != "text":
        printing.echo([printing.of_refusal(each) for each in errors], form)
    for each in errors:
        click.echo(text.safe(f"error: {each}"), err=True)
    more = ", and it stopped looking" if getattr(error, "is_cut_short", False) else ""
    click.echo(text.counted(len(errors), "error") + more, err=True)
