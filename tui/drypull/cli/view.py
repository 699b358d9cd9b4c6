"""`drypull view`"""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from drypull.cli import options, replay_options
from drypull_core.support.errors import BadInput

if TYPE_CHECKING:
    from textual.screen import Screen


@click.command("view")
@click.argument("name", metavar="REPLAY")
@replay_options.at
@options.addons
@options.plugins
def command(
    name: str, at_ms: int | None, addons: tuple[str, ...], plugin_files: tuple[Path, ...]
) -> None:
    """Watch a replay: seek, search, inspect, add expectations, or take control.

    REPLAY is a file, or `last`. Watching needs neither the scenario nor its plugins; --plugin
    is for keeping a test or taking control. With --at, it opens paused at that moment.
    """
    from drypull_replays import library

    open_viewer(library.find(name), at_ms, addons, plugin_files)


def open_viewer(
    path: Path,
    at_ms: int | None = None,
    addons: Sequence[str] = (),
    plugin_files: Sequence[Path] = (),
) -> None:
    """Show a replay until the user quits, and play on from it if they take control."""
    from drypull_replays.reader import Replay
    from drypull_replays.verify import rerun

    replay = Replay(path)
    rerun.check_moment(replay, at_ms or 0)
    addons = [str(Path(each).absolute()) for each in addons]
    if addons:
        from drypull_core.addons import host

        host.check(addons)
    need_terminal("`drypull dump` prints a replay as text")
    from drypull_tui.screens.viewer.playhead import Playhead
    from drypull_tui.screens.viewer.viewer import ViewerScreen

    playhead = Playhead(replay)
    playhead.model.addons = addons
    if (wish := show(ViewerScreen(playhead, at_ms, plugin_files))) is not None:
        from drypull.cli.play import play
        from drypull_sessions.plan import Plan

        play(
            Plan(
                from_replay=str(path),
                at_ms=wish.at_ms,
                as_recorded=wish.as_recorded,
                paused=True,
                addons=addons,
                plugin_files=[str(each) for each in plugin_files],
            )
        )


def has_terminal() -> bool:
    """Tell whether there is a keyboard to read and a screen to draw on."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def need_terminal(instead: str) -> None:
    """Refuse to open a screen on a pipe, where it would wait for ever."""
    if not has_terminal():
        raise BadInput(f"this needs a terminal; {instead}")


def show(screen: Screen[None]) -> Any:
    """Run a screen until the user leaves it, and return its result."""
    import asyncio

    from drypull_tui.app import DrypullApp

    async def run() -> Any:
        return await DrypullApp(screen).show()

    return asyncio.run(run())
