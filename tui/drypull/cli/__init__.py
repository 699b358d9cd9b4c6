"""The `drypull` command. Each subcommand is a module here with a `command`, loaded when used.

A subcommand turns flags into a call on the packages below, and prints the result. `options` and
`replay_options` hold the flags that several share, and `printing` their output.
"""

from __future__ import annotations

import builtins
import importlib
import io
import os
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import click

from drypull.cli.progress_bar import ProgressBar
from drypull_core import VERSION
from drypull_core.support import progress, text
from drypull_core.support.errors import BadInput, DrypullError, unknown
from drypull_core.support.files import EncodingGuess

CHECK_FAILED = 1
BAD_INPUT = 2

_SUMMARIES = {
    "Play": {
        "play": "Play a scenario, and record it.",
        "serve": "Run a scenario for other terminals to join.",
        "join": "Join a session that `serve` or `play` is running.",
    },
    "Write": {
        "new": "Start a folder with a scenario and its first tests.",
        "list": "List the built-in scenarios and packs, and the newest recordings.",
        "show": "Print a scenario's content, with every layer and default.",
        "check": "List the errors and likely mistakes in a scenario, or in SQL.",
        "import": "Turn your own Spell.dbc or SQL into a pack.",
    },
    "Test": {
        "rehearse": "Show what SQL's scripts do, and which rows never fire.",
        "run": "Run a script with no screen, and print its log.",
        "keep": "Copy a replay into a test folder.",
        "verify": "Run replays and scripts again, and explain what changed.",
        "accept": "Record replays again after an intended change.",
        "sweep": "Play many seeds, for the odds of a win and for faults.",
    },
    "Look at a replay": {
        "view": "Watch it: seek, search, inspect, or take control.",
        "diff": "Compare it with another, or with other content.",
        "dump": "Print it as text.",
        "export": "Save it as a picture or an asciinema recording.",
    },
}
_COMMANDS = [name for group in _SUMMARIES.values() for name in group]


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> builtins.list[str]:
        return [*_COMMANDS]  # Here `list` may be the subcommand's module.

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for heading, summaries in _SUMMARIES.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(8), words) for name, words in summaries.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in _COMMANDS:
            raise unknown("command", cmd_name, _COMMANDS)
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = importlib.import_module(f"{__name__}.{module}").command
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(VERSION, prog_name="drypull")
@click.pass_context
def drypull(ctx: click.Context) -> None:
    """Try an MMO mechanic in a terminal, see why it did what it did, and keep the run as a test.

    With no command, pick a scenario or a recent replay.
    """
    if ctx.invoked_subcommand is None:
        importlib.import_module(f"{__name__}.picker").pick()


def main(args: Sequence[str] | None = None) -> None:
    """Run a command and exit: 0 when fine, 1 when a check failed, 2 on bad input."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        with _reporting():
            drypull.main(args, prog_name="drypull")
    except (DrypullError, OSError) as error:
        if os.environ.get("DRYPULL_TRACEBACK"):
            raise
        click.echo(f"drypull: {text.safe(_message(error))}", err=True)
        sys.exit(BAD_INPUT if isinstance(error, BadInput | OSError) else CHECK_FAILED)


@contextmanager
def _reporting() -> Iterator[None]:
    """Show a long load's progress, and say plainly where a file's encoding was guessed."""
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if category is EncodingGuess:
            click.echo(f"drypull: warning: {text.safe(str(message))}", err=True)
        else:
            show_other(message, category, *place, **more)

    with warnings.catch_warnings(), closing(ProgressBar()) as bar:
        warnings.showwarning = show
        progress.listen(bar)
        try:
            yield
        finally:
            progress.listen(None)


def _message(error: Exception) -> str:
    if not isinstance(error, OSError):
        return str(error)
    return (f"{error.filename}: " if error.filename else "") + str(error.strerror or error)
