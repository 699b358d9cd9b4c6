"""`drypull play`"""

from __future__ import annotations

import gc
from typing import Any

import click

from drypull.cli.live import closing_message, plan_flags, plan_of
from drypull.cli.view import has_terminal, need_terminal
from drypull_core.support import garbage, text
from drypull_core.support.errors import DrypullError
from drypull_sessions.plan import Plan
from drypull_sessions.process.parent import CoreProcess


@click.command()
@plan_flags
def command(**flags: Any) -> None:
    """Play a scenario, and record it.

    SCENARIO is a built-in name, a TOML file, or a .sql file or folder. Save any of its files while
    you play, and the run so far is played again under the new content.
    """
    play(plan_of(**flags))


def play(plan: Plan) -> None:
    """Start the core in its own process, and open the screen on it until the user quits."""
    if not has_terminal():
        from drypull_sessions.server.opening import load_start

        load_start(plan)  # An error in the scenario is the more useful thing to hear of.
        need_terminal("`drypull run --script FILE` and `drypull serve` play without one")
    with CoreProcess(plan, restore_terminal=True) as core:
        # Imported only now, so that the screen and the core load side by side.
        with garbage.uncollected():
            from drypull_tui.screens.live import run_live

            gc.freeze()

        url = core.wait_ready()
        goodbye = run_live(url, addons=core.report.addons)
    report = core.report
    if report.printed.strip():
        click.echo(text.safe(report.printed.rstrip()), err=True)
    if report.error is not None:
        raise report.error
    click.echo(closing_message(report.recordings))
    if goodbye is not None and goodbye.reason != "ended":
        raise DrypullError(goodbye.text)
