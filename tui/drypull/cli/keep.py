"""`drypull keep`"""

from __future__ import annotations

from pathlib import Path

import click

from drypull.cli import options
from drypull_core.support import text
from drypull_core.support.errors import BadInput, short_path


@click.command("keep")
@click.argument("name", metavar="REPLAY")
@click.argument("dest")
@click.option("--seal", is_flag=True, help="Close a replay that was cut short.")
@options.force
def command(name: str, dest: str, seal: bool, force: bool) -> None:
    """Copy a replay into a test folder, packed small and with its paths starting from there.

    REPLAY is a file, or `last`. DEST is a file, or a folder that exists or ends in a slash.
    """
    from drypull_replays import library
    from drypull_replays.edit.keep import keep
    from drypull_replays.reader import Replay
    from drypull_replays.verify import rerun

    replay = Replay(library.find(name))
    path = Path(dest, replay.path.name) if dest.endswith(("/", "\\")) else Path(dest)
    kept = keep(replay, path, seal=seal, force=force)
    holds = f"{text.clock(replay.end_ms)} of play, {text.counted(kept.checks, 'expectation')}"
    click.echo(text.one_line(f"Kept {short_path(kept.path)}: {holds}."))
    try:
        rerun.check_files_exist(replay, replay.source)
    except BadInput as error:
        click.echo(text.safe(f"drypull: warning: it will not verify: {error.cause}"), err=True)
    if not kept.checks:
        click.echo(
            "drypull: warning: it has no expectation, so it shows any drift but cannot tell "
            "`accept` what matters. To add one, press x on a log row in `drypull view`.",
            err=True,
        )
