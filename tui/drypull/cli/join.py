"""`drypull join`"""

from __future__ import annotations

from pathlib import Path

import click

from drypull.cli import options
from drypull.cli.view import has_terminal, need_terminal
from drypull_core.support import text
from drypull_core.support.errors import DrypullError


@click.command()
@click.argument("url", envvar="DRYPULL_URL")
@click.option("--as", "actor", metavar="ACTOR", help="Command this actor. Without it, you watch.")
@options.addons
def command(url: str, actor: str | None, addons: tuple[str, ...]) -> None:
    """Join a session that `serve` or `play` is running.

    URL is one that `serve` printed. It can be given in DRYPULL_URL instead, which keeps its token
    out of the process list.
    """
    import asyncio

    from drypull_core.addons import host
    from drypull_sessions.client import check_url
    from drypull_tui.screens.live import run_live

    paths = [str(Path(each).absolute()) for each in addons]
    if paths:
        host.check(paths)
    if not has_terminal():
        # A wrong URL is the more useful thing to hear of.
        asyncio.run(check_url(url.strip()))
        need_terminal("a program can join by the protocol in docs/protocol.md")
    goodbye = run_live(url.strip(), actor, paths)
    if goodbye is not None and goodbye.reason != "ended":
        raise DrypullError(goodbye.text)
    if goodbye is not None:
        click.echo(text.safe(goodbye.text))
