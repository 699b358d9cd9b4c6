"""`drypull serve`"""

from __future__ import annotations

import signal
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

from drypull.cli.live import closing_message, plan_flags, plan_of
from drypull_core.support import text
from drypull_core.support.errors import short_path
from drypull_sessions.plan import Plan


@click.command()
@plan_flags
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Listen here.")
def command(port: int, **flags: Any) -> None:
    """Run a scenario for other terminals to join, and record it.

    The first line printed is the URL for `drypull join`. Standard input is the server's console.
    """
    import asyncio

    asyncio.run(_serve(plan_of(**flags), port))


async def _serve(plan: Plan, port: int) -> None:
    import asyncio

    from drypull_sessions.process import stdin
    from drypull_sessions.server import console
    from drypull_sessions.server.listener import serving

    loop = asyncio.get_running_loop()
    async with serving(plan, port) as server:
        session = server.session
        _stop_on_signals(lambda: loop.call_soon_threadsafe(session.end))
        _show(server.url)
        _show(f"  watch:  drypull join {server.url}")
        _show(f"  play:   drypull join {server.url} --as ACTOR")
        _show(f"  host:   drypull join {server.host_url}")
        _show(text.one_line(f"Seed {session.run.seed}, recording {short_path(session.run.path)}"))
        _show(console.HELP)
        console.Console(session, _show).read(stdin.lines_of(0))
        await session.wait_ended()
    if session.error is not None:
        raise session.error
    _show(closing_message(session.recordings))


def _stop_on_signals(stop: Callable[[], object]) -> None:
    def handle(number: int, _: object) -> None:
        # The second one ends the process outright, in case a plugin is stuck in a loop.
        signal.signal(number, signal.SIG_DFL)
        with suppress(RuntimeError):  # The loop has closed already.
            stop()

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        # Under `nohup`, a hang-up is ignored and should stay so.
        if number and (name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN):
            signal.signal(number, handle)
    if hasattr(signal, "SIGTTIN"):
        # In the background, reading the console would otherwise stop the whole process.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)


def _show(line: str) -> None:
    # A script that wanted only the URL may have closed the pipe, and the players play on.
    with suppress(OSError):
        click.echo(line)
