"""`drypull run`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from drypull.cli import CHECK_FAILED, options, printing, replay_options
from drypull_core.support import text
from drypull_core.support.errors import BadInput, RuleCrashed, short_path

if TYPE_CHECKING:
    from drypull_core.script.file import Script


@click.command("run")
@click.argument("scenario", required=False)
@click.option("--script", required=True, metavar="FILE", help="The lines to run; - reads stdin.")
@options.seed
@options.layers
@options.sets
@options.sql
@options.plugins
@options.addons
@options.record
@options.force
@replay_options.strict
@printing.flags
def command(
    scenario: str | None,
    script: str,
    seed: int | None,
    layers: tuple[str, ...],
    sets: tuple[str, ...],
    plugin_files: tuple[Path, ...],
    addons: tuple[str, ...],
    record: Path | None,
    force: bool,
    strict: bool,
    as_json: bool,
    addon_events: bool,
    everything: bool,
) -> None:
    """Run a script with no screen, and print its log.

    SCENARIO and the flags override the script's head. The seed is 0 unless one is given.
    """
    from drypull_core.schema.source import Source
    from drypull_core.script.runner import Runner, Sink
    from drypull_replays import library
    from drypull_replays.format import outputs
    from drypull_replays.format.recorder import record_script
    from drypull_replays.verify import scripts

    flags = Source(scenario or "", layers, sets, addons=addons)
    read = _read(script)
    loaded, seed, lines = scripts.prepare(read, flags, seed, plugin_files)
    if loaded.source.addons:
        from drypull_core.addons import host

        host.check(loaded.source.addons)
    printer = printing.Printer(loaded.content, loaded.catalog, as_json, addon_events, everything)
    is_saved = True
    if record is None:
        runner = Runner(loaded, seed, [printer], on_addon=printer.on_addon)
        runner.run_all(lines, last=True)
    else:
        record, printer.outlives_reader = outputs.replay_path(record), True

        def start(recorder: Sink) -> Runner:
            return Runner(loaded, seed, [recorder, printer], on_addon=printer.on_addon)

        try:
            runner, is_saved = record_script(record, loaded, seed, lines, start, force)
        except RuleCrashed:
            library.remember(record)
            raise
        if is_saved:
            library.remember(record)
    printer.flush()
    for failure in runner.failures:
        click.echo(str(failure), err=True)
    if not is_saved:
        kept = text.one_line(short_path(record or ""))
        click.echo(f"drypull: the run did not reach its end, so {kept} is left as it was", err=True)
    warnings = [str(each) for each in runner.warnings()]
    # A recording is a test even without a check, since verifying compares its events.
    warnings += scripts.lacking_checks(read.file, lines) if record is None else []
    for warning in warnings:
        click.echo(f"drypull: warning: {warning}", err=True)
    if runner.failures or (strict and warnings):
        sys.exit(CHECK_FAILED)
    if runner.checks_run and printer.is_log:
        click.echo(f"Checks passed: {runner.checks_run}.", err=True)


def _read(name: str) -> Script:
    from drypull_core.script.file import parse_script, read_script
    from drypull_core.support import files, limits

    if name != "-":
        return read_script(Path(name))
    data = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise BadInput(f"the script is over the limit of {limits.FILE_BYTES // 2**20} MiB")
    return parse_script(files.decode(data), "<stdin>", Path.cwd())
