"""`drypull verify`"""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from drypull.cli import BAD_INPUT, CHECK_FAILED, options, replay_options, server

if TYPE_CHECKING:
    from drypull_replays.verify.verdict import Verdict

_MAX_ERRORS = 20


@click.command("verify")
@click.argument("names", metavar="PATH...", nargs=-1, required=True)
@click.option("--junit", type=options.FILE, metavar="FILE", help="Write a JUnit XML report.")
@click.option(
    "--coverage", is_flag=True, help="List the SQL rows and options that no test reached."
)
@click.option("--lcov", type=options.FILE, metavar="FILE", help="Write that by SQL line, as LCOV.")
@replay_options.jobs
@replay_options.as_recorded
@replay_options.scenario
@options.plugins
@server.flag
@replay_options.strict
@click.option("-v", "--verbose", is_flag=True, help="List every file, and every failure in full.")
def command(
    names: tuple[str, ...],
    junit: Path | None,
    coverage: bool,
    lcov: Path | None,
    jobs: int,
    as_recorded: bool,
    scenario: str | None,
    plugin_files: tuple[Path, ...],
    strict: bool,
    verbose: bool,
) -> None:
    """Run replays and scripts again, and explain any that no longer do what they did.

    A PATH is a .replay, a .play script, a folder of them, or `last`.
    """
    from drypull_replays.format import outputs
    from drypull_replays.verify import report
    from drypull_replays.verify.coverage import LCOV
    from drypull_replays.verify.verdict import capped
    from drypull_replays.verify.verifier import Against, collect, verify_all

    if as_recorded and scenario:
        raise click.UsageError("give --as-recorded or --scenario, not both")
    if junit is not None:
        outputs.check_kind(junit, outputs.JUNIT)
    if lcov is not None:
        outputs.check_kind(lcov, LCOV)
    started, verdicts = time.perf_counter(), []
    against = Against(plugin_files, as_recorded, scenario, strict, coverage or lcov is not None)
    for verdict in verify_all(collect(names), against, jobs):
        verdicts.append(verdict)
        if verbose and verdict.passed:
            click.echo(f"{click.style('ok', fg='green')}   {report.name_of(verdict)}")
    for line in report.failure_lines(verdicts, verbose):
        click.secho(line, fg="red" if line.startswith("FAIL") else None)
    for verdict in verdicts:
        for warning in report.warning_lines(verdict):
            click.echo(f"drypull: warning: {warning}", err=True)
    if unchecked := sum(each.without_database for each in verdicts):
        count = "1 replay was" if unchecked == 1 else f"{unchecked} replays were"
        click.echo(
            f"drypull: {count} recorded from a database, and ran on the rows held inside;"
            " add --server to run against the database and today's files",
            err=True,
        )
    # One broken scenario gives the same error for every replay of it.
    errors = list(dict.fromkeys("\n".join(each.explanation()) for each in verdicts if each.error))
    for error in errors if verbose else capped(errors, _MAX_ERRORS, "cannot be verified"):
        click.echo(f"drypull: {error}", err=True)
    if against.coverage:
        _report_coverage(verdicts, lcov, verbose)
    passed = all(each.passed for each in verdicts)
    if len(verdicts) > 1 or not errors:
        summary = report.summary(verdicts, time.perf_counter() - started)
        click.secho(summary, fg="green" if passed else "red", bold=True)
    if junit is not None:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(report.junit(verdicts))
    if not passed:
        sys.exit(BAD_INPUT if errors else CHECK_FAILED)


def _report_coverage(verdicts: Sequence[Verdict], lcov: Path | None, verbose: bool) -> None:
    from drypull_replays.verify import coverage

    rows = coverage.merged(each for verdict in verdicts for each in verdict.reached)
    click.echo("\n".join(coverage.report(rows, verbose)))
    if lcov is not None:
        coverage.write_lcov(rows, lcov)
