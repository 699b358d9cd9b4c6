"""`drypull check`"""

from __future__ import annotations

import sys
from pathlib import Path

import click

from drypull.cli import BAD_INPUT, CHECK_FAILED, options
from drypull_core.support import text
from drypull_core.support.errors import BadInput, ManyErrors


@click.command("check")
@click.argument("scenario")
@options.layers
@options.sets
@options.plugins
@click.option("--strict", is_flag=True, help="Exit with status 1 when there is a warning.")
def command(
    scenario: str,
    layers: tuple[str, ...],
    sets: tuple[str, ...],
    plugin_files: tuple[Path, ...],
    strict: bool,
) -> None:
    """List a scenario's errors, then its likely mistakes."""
    from drypull_core.loading.loader import load_with_layers
    from drypull_core.loading.warnings import warnings
    from drypull_core.schema.source import Source

    try:
        loaded, stack = load_with_layers(Source(scenario, layers, sets), plugin_files)
    except BadInput as error:
        errors = error.errors if isinstance(error, ManyErrors) else [error]
        for each in errors:
            click.echo(text.safe(f"error: {each}"), err=True)
        more = ", and it stopped looking" if getattr(error, "is_cut_short", False) else ""
        click.echo(text.counted(len(errors), "error") + more, err=True)
        sys.exit(BAD_INPUT)
    found = stack.placed(warnings(loaded))
    for each in found:
        click.echo(text.safe(f"warning: {each}"))
    click.echo(f"No errors, {text.counted(len(found), 'warning')}")
    if found and strict:
        sys.exit(CHECK_FAILED)
