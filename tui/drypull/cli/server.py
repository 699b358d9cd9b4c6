"""`--server`, and a `mysql://` URL among a command's sources: the only things that connect."""

from __future__ import annotations

import dataclasses
import functools
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

import click

from drypull_core.support.errors import BadInput

F = TypeVar("F", bound=Callable[..., Any])

server_option = click.option(
    "--server",
    metavar="CONF_OR_URL",
    help="Read the world database of a worldserver.conf, or at mysql://USER@HOST/DATABASE.",
)


class Opened(NamedTuple):
    """What a command is left with."""

    names: list[str]
    """Its sources, less the URL."""
    is_open: bool = False
    client_folder: Path | None = None
    """The server's own `.dbc` files."""


def connect(server: str | None, names: Sequence[str] = ()) -> Opened:
    """Open the database that the flag or one of `names` gives, until the command ends."""
    urls = [name for name in names if "://" in name]
    if server is None and not urls:
        return Opened(list(names))
    from drypull_sessions.database import address, connection

    given, *others = [server, *urls] if server is not None else urls
    if others:
        raise BadInput("give one world database: either --server or a URL")
    client_folder = None
    if address.is_url(given):
        where = address.from_url(given)
    elif "://" in given:
        raise BadInput("a database's URL starts with mysql://")
    else:
        where, client_folder = address.from_conf(Path(given))
    try:
        connection.use(where)
    except connection.WrongLogin:
        if where.password is not None or not (sys.stdin.isatty() and sys.stderr.isatty()):
            raise
        words = f"Password for {where.user} at {where.place}"
        password = click.prompt(words, hide_input=True, err=True)
        connection.use(dataclasses.replace(where, password=password))
    click.get_current_context().call_on_close(lambda: connection.use(None))
    return Opened([name for name in names if name not in urls], True, client_folder)


def flag(command: F) -> F:
    """Add `--server` to a command on replays, whose own sources say that they need it."""

    @functools.wraps(command)
    def connected(*args: Any, server: str | None, **flags: Any) -> Any:
        # The connection belongs to this process.
        if connect(server).is_open and "jobs" in flags:
            flags["jobs"] = 1
        return command(*args, **flags)

    return cast(F, server_option(connected))
