"""`drypull export`"""

from __future__ import annotations

import os
import re
import sys
from pathlib import Path

import click

from drypull.cli import options, replay_options
from drypull_core.support import text
from drypull_core.support.errors import BadInput, short_path

_SMALLEST, _LARGEST = (40, 14), (400, 200)


@click.command("export")
@click.argument("name", metavar="REPLAY")
@click.argument("out", type=options.FILE)
@replay_options.time("--at", "The moment of an SVG (else the end), or the start of a cast.")
@replay_options.time("--until", "The end of a cast.")
@click.option("--size", default="100x30", show_default=True, help="Columns and rows.")
@click.option("--follow", metavar="ACTOR", help="Whom the map follows, if not the player.")
@click.option("--speed", type=click.FloatRange(0.25, 8), default=1, help="How fast a cast plays.")
@options.force
def command(
    name: str,
    out: Path,
    at_ms: int | None,
    until_ms: int | None,
    size: str,
    follow: str | None,
    speed: float,
    force: bool,
) -> None:
    """Save a replay to share: OUT.svg is one moment, and OUT.cast an asciinema recording."""
    import asyncio

    from drypull_replays import library
    from drypull_replays.format import outputs
    from drypull_replays.format.writer import already_there, replacing
    from drypull_replays.reader import Replay
    from drypull_replays.verify import rerun

    kind = out.suffix.lower()
    if kind not in (".svg", ".cast"):
        raise BadInput("end the name in .svg for one moment, or .cast for asciinema", out)
    if os.path.lexists(out) and not force:
        raise already_there(out)
    outputs.check_kind(out, outputs.SVG if kind == ".svg" else outputs.CAST)
    replay, framed = Replay(library.find(name)), _size(size)
    rerun.check_moment(replay, at_ms or 0)
    end_ms = replay.end_ms if until_ms is None else min(until_ms, replay.end_ms)
    if until_ms is not None and (kind == ".svg" or until_ms < (at_ms or 0)):
        raise BadInput("--until is the end of a .cast, so it must come after --at")
    from drypull_tui.screens.viewer import export

    framing = export.Framing(framed, follow, speed)
    out.parent.mkdir(parents=True, exist_ok=True)
    with replacing(out) as draft, draft.open("w", encoding="utf-8", newline="\n") as file:
        if kind == ".svg":
            asyncio.run(export.write_svg(replay, file, end_ms if at_ms is None else at_ms, framing))
        else:
            frames = export.frame_times(at_ms or 0, end_ms, speed)
            with click.progressbar(frames, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
                asyncio.run(export.write_cast(replay, file, frames[0], bar, framing))
    click.echo(text.one_line(f"Wrote {short_path(out)}."))


def _size(word: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,4})[x×]([0-9]{1,4})", word.lower())
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    if not all(low <= n <= high for low, n, high in zip(_SMALLEST, size, _LARGEST, strict=True)):
        raise BadInput(
            "write it like 100x30, from {}x{} to {}x{}".format(*_SMALLEST, *_LARGEST), "--size"
        )
    return size
