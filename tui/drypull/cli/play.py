"""`drypull play`"""

from __future__ import annotations

import os
from typing import Any

import click

from drypull.cli.live import parting_words, plan_flags, plan_of
from drypull_core import text
from drypull_core.errors import DrypullError, short_path
from drypull_sessions.plan import Plan
from drypull_sessions.process import CoreProcess


@click.command()
@plan_flags
def command(**flags: Any) -> None:
    """Play a scenario, and record it.

    SCENARIO is a built-in name or a TOML file. Save any of its files while you play, and the run
    so far is played again under the new content.
    """
    play(plan_of(**flags))


def play(plan: Plan) -> None:
    """Start the core in its own process, and open the screen on it until the user quits."""
    with CoreProcess(plan, restore_terminal=True) as core:
        # Imported only now, so that the screen and the core load side by side.
        from drypull_tui.live import run_live

        addons = [os.path.abspath(each) for each in plan.addons]  # noqa: PTH100
        goodbye = run_live(core.wait_ready(), addons=addons)
    report = core.report
    if report.printed.strip():
        click.echo(text.safe(report.printed.rstrip()), err=True)
    if goodbye is not None and goodbye.reason == "crashed":
        raise DrypullError(goodbye.text)
    if report.error is not None:
        raise DrypullError(f"{report.error}\nThe replay is {short_path(report.recordings[-1])}")
    click.echo(parting_words(report.recordings))
    if goodbye is not None and goodbye.reason != "ended":
        raise DrypullError(goodbye.text)
