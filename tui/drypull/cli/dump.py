"""`drypull dump`"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from drypull.cli import options, printing
from drypull_core.support import text

if TYPE_CHECKING:
    from drypull_replays.reader import Replay


@click.command("dump")
@click.argument("name", metavar="REPLAY")
@printing.flags
@click.option("--script", is_flag=True, help="Print a script that reproduces it.")
@click.option("--header", is_flag=True, help="Print all that it embeds, as JSON.")
@click.option(
    "-o",
    "--output",
    type=options.FILE,
    metavar="FILE",
    help="Save the --script here, with its paths starting from that folder.",
)
@options.force
def command(
    name: str,
    as_json: bool,
    addon_events: bool,
    everything: bool,
    script: bool,
    header: bool,
    output: Path | None,
    force: bool,
) -> None:
    """Print a replay as text. It needs neither the scenario nor its plugins.

    REPLAY is a file, or `last` for the newest recording.
    """
    from drypull_replays import library
    from drypull_replays.reader import Replay

    if as_json + addon_events + script + header > 1:
        raise click.UsageError("give only one of --json, --addon-events, --script and --header")
    if output is not None and not script:
        raise click.UsageError("--output goes with --script")
    replay = Replay(library.find(name))
    if script:
        _script(replay, output, force)
    elif header:
        _header(replay)
    else:
        catalog = replay.header.catalog
        _events(
            replay, printing.Printer(replay.content, catalog, as_json, addon_events, everything)
        )
    if replay.cut:
        click.echo(f"drypull: the replay is cut short at {text.clock(replay.end_ms)}", err=True)


def _events(replay: Replay, printer: printing.Printer) -> None:
    from drypull_core.script.file import write_script
    from drypull_replays.format.chunks import RecordedLine
    from drypull_replays.format.index import is_plain_wait
    from drypull_replays.tape import following

    if printer.is_log:
        # Paths stay as the file holds them, since git dumps a copy from a folder of its own.
        for line in write_script(replay.header.source, replay.header.seed, ()).strip().split("\n"):
            print(text.one_line(f"# {line}"))
    with following(replay):
        for each in replay.story():
            if not isinstance(each, RecordedLine):
                printer.print([each])
            elif printer.is_log and not is_plain_wait(each.text):
                print(text.one_line(f"{text.clock(each.ms)}  > {each.text}"))
    if printer.is_log:
        print(f"# ends at {text.clock(replay.end_ms)}")


def _script(replay: Replay, output: Path | None, force: bool) -> None:
    from drypull_core.script.file import write_script
    from drypull_replays.format import outputs, paths
    from drypull_replays.format.writer import already_there

    source = replay.source if output is None else paths.stored(replay.source, output)
    script = write_script(source, replay.header.seed, [line.text for line in replay.lines()])
    if output is None:
        # A file needs the lines exactly; a terminal must not obey them.
        print(text.safe(script) if sys.stdout.isatty() else script, end="")
    elif output.exists() and not force:
        raise already_there(output)
    else:
        outputs.check_kind(output, outputs.SCRIPT)
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(script, encoding="utf-8", newline="\n")


def _header(replay: Replay) -> None:
    import msgspec

    from drypull_replays.format.header import data_of

    with replay.blamed():
        header = msgspec.structs.asdict(replay.header)
        header |= {"content": replay.content, "data": data_of(replay.header)}
    as_text = msgspec.json.Encoder(decimal_format="number").encode(header)
    print(text.safe_json(msgspec.json.format(as_text).decode()))
