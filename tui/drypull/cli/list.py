"""`drypull list`"""

from __future__ import annotations

import shutil
import textwrap
import tomllib
from collections.abc import Sequence
from pathlib import Path

import click

from drypull_core.support import text
from drypull_core.support.errors import BadInput, short_path

_MAX_RECORDINGS = 5


@click.command("list")
def command() -> None:
    """List the built-in scenarios and packs, and the newest recordings."""
    from drypull_core.schema.source import builtin_packs, builtin_scenarios
    from drypull_replays import library

    _table("Scenarios (drypull play NAME)", [_builtin(name) for name in builtin_scenarios()])
    click.echo()
    _table("Packs (--with NAME, or `include`)", [_builtin(name) for name in builtin_packs()])
    if recent := library.recent(_MAX_RECORDINGS):
        folder = library.recordings_folder()
        rows = [(p.stem if p.parent == folder else short_path(p), _recorded(p)) for p in recent]
        click.echo()
        _table(f"Recordings (drypull view NAME, or `last`), in {folder}", rows)


def _builtin(name: str) -> tuple[str, str]:
    from drypull_core.loading.layers import find

    table = tomllib.loads(find(name, Path()).read_text(encoding="utf-8"))
    return name, ". ".join(table[key] for key in ("title", "description") if key in table)


def _recorded(path: Path) -> str:
    from drypull_replays.reader import Replay

    try:
        replay = Replay(path)
    except BadInput as error:
        return error.cause
    ending = replay.index.outcome if replay.index else "cut short"
    return ", ".join(filter(None, (text.clock(replay.end_ms), replay.title, ending)))


def _table(heading: str, rows: Sequence[tuple[str, str]]) -> None:
    click.secho(text.one_line(heading), bold=True)
    indent = max(len(name) for name, _ in rows) + 4
    width = max(min(shutil.get_terminal_size().columns, 120) - indent, 30)
    for name, words in rows:
        wrapped = ("\n" + " " * indent).join(textwrap.wrap(text.one_line(words), width))
        click.echo(click.style(f"  {text.one_line(name)}".ljust(indent), fg="cyan") + wrapped)
