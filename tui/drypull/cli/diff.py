"""`drypull diff`"""

from __future__ import annotations

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from drypull.cli import CHECK_FAILED, options, replay_options, server
from drypull_core.support import text

if TYPE_CHECKING:
    from drypull_core.engine.scenario import Scenario
    from drypull_replays.compare.content_changes import Origins
    from drypull_replays.reader import Replay


@click.command("diff")
@click.argument("first", metavar="A")
@click.argument("second", metavar="[B]", required=False)
@options.layers
@options.sets
@replay_options.scenario
@options.plugins
@server.flag
@click.option("-y", "--side-by-side", is_flag=True, help="Watch both maps on one timeline.")
def command(
    first: str,
    second: str | None,
    layers: tuple[str, ...],
    sets: tuple[str, ...],
    scenario: str | None,
    plugin_files: tuple[Path, ...],
    side_by_side: bool,
) -> None:
    """Compare two replays, or ask what one's commands would do with other content.

    With no B, A's commands run against today's files, with any --with and --set on top.
    The text summary exits with 1 when the events differ.
    """
    from drypull_replays import library
    from drypull_replays.reader import Replay
    from drypull_replays.verify import rerun

    old = Replay(library.find(first))
    if second is None:
        loaded = rerun.scenario_of(old, plugin_files, scenario=scenario, layers=layers, sets=sets)
        label = " ".join(filter(None, (scenario, *layers, *sets))) or "now"
        differs = what_if(old, loaded, label, side_by_side)
    elif layers or sets or scenario:
        raise click.UsageError("--with, --set and --scenario ask a what-if of one replay, not two")
    else:
        differs = _compare(old, Replay(library.find(second)), (first, second), side_by_side)
    if differs and not side_by_side:
        sys.exit(CHECK_FAILED)


def what_if(old: Replay, scenario: Scenario, label: str, side_by_side: bool) -> bool:
    """Show how a replay's commands go in another scenario, and tell whether the events differ."""
    from drypull_replays.edit.accept import newly_refused, rerecord
    from drypull_replays.reader import Replay

    with tempfile.TemporaryDirectory(prefix="drypull-") as folder:
        path = Path(folder, "what-if.replay")
        notes = [f"Fails: {each}" for each in rerecord(old, scenario, path, run_addons=False)]
        new = Replay(path)
        notes += [f"Now refused: {each}" for each in newly_refused(old, new)]
        return _compare(old, new, ("recorded", label), side_by_side, notes, scenario.origins)


def _compare(
    old: Replay,
    new: Replay,
    labels: tuple[str, str],
    side_by_side: bool,
    notes: Sequence[str] = (),
    origins: Origins | None = None,
) -> bool:
    from drypull_replays.verify import diff
    from drypull_replays.verify.verdict import capped

    found = diff.differences(old, new)
    if side_by_side:
        from drypull.cli.view import need_terminal, show

        need_terminal("leave out --side-by-side for a summary as text")
        from drypull_tui.screens.viewer.playhead import Playhead
        from drypull_tui.screens.viewer.side_by_side import SideBySideScreen

        show(SideBySideScreen(Playhead(old), Playhead(new), labels, found))
    else:
        click.secho(text.one_line(" -> ".join(labels)), bold=True)
        lines = diff.summary(old, new, found, origins)
        click.echo("\n".join([*lines, "", *capped(notes, 10, "such")] if notes else lines))
    return bool(found)
