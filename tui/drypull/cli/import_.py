"""`drypull import`."""

from __future__ import annotations

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from drypull.cli import CHECK_FAILED, import_stock, options
from drypull.cli.server import connect, server_option
from drypull_core.support import progress, text
from drypull_core.support.errors import BadInput, short_path

if TYPE_CHECKING:
    from drypull_core.importing.pack import Note, Pack

_PATH = click.Path(path_type=Path)
_ID_FLAGS = ("--menu", "--creature", "--spell", "--quest", "--map")
_IDS = re.compile(r"[0-9][0-9,]*")
_COUNTED = {
    "maps": "map",
    "gates": "gate",
    "spawns": "spawn area",
    "menus": "menu",
    "templates": "template",
    "spells": "spell",
    "auras": "aura",
}


class _ManyIds(click.Command):
    """Lets `--spell 1 2` and `--spell 1,2` stand for `--spell 1 --spell 2`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        spread: list[str] = []
        flag = None
        for word in args:
            if flag and _IDS.fullmatch(word):
                spread = spread[:-1] if spread[-1] == flag else spread
                spread += [part for each in word.split(",") if each for part in (flag, each)]
            else:
                spread.append(word)
                flag = word if word in _ID_FLAGS else None
        return super().parse_args(ctx, spread)


def _ids(flag: str, about: str, required: bool = False) -> Callable[[Any], Any]:
    kind = click.IntRange(0, 2**32 - 1)
    return click.option(
        flag,
        flag[2:] + "s",
        type=kind,
        multiple=True,
        required=required,
        metavar="ID...",
        help=about,
    )


def _checksums(ctx: click.Context, param: click.Parameter, values: Sequence[str]) -> list[str]:
    for each in values:
        if not re.fullmatch(r"[0-9a-fA-F]{64}", each):
            raise BadInput(f"expected 64 hex digits, got {each[:80]!r}", "--sha256")
    return [each.lower() for each in values]


_output = click.option(
    "-o",
    "--output",
    type=options.FILE,
    metavar="FILE",
    help="Write here, instead of printing.",
)
_scenario = click.option(
    "--scenario", is_flag=True, help="Add a small map and a player, so that `play` opens it."
)
_sha256 = click.option(
    "--sha256",
    multiple=True,
    callback=_checksums,
    metavar="HEX",
    help="Refuse a source with any other checksum. Give one for each source.",
)


@click.group("import")
def command() -> None:
    """Turn your own game data into a pack."""


@command.command(cls=_ManyIds)
@click.argument("folder", type=_PATH)
@_ids("--spell", "The spells to import.", required=True)
@_output
@_scenario
@_sha256
@options.force
def dbc(
    folder: Path,
    spells: Sequence[int],
    output: Path | None,
    scenario: bool,
    sha256: Sequence[str],
    force: bool,
) -> None:
    """Import spells from a 3.3.5a or 1.12 client's Spell.dbc, and the tables beside it."""
    from drypull_core.importing.client_spells import import_dbc

    _check_output(output, force)
    progress.report("Spell.dbc", 0)
    pack = import_dbc(folder, spells, sha256)
    progress.report("", 1)
    _finish(pack, output, scenario, spells)


@command.command(cls=_ManyIds)
@click.argument("sources", nargs=-1, metavar="SOURCE...")
@_ids("--menu", "Gossip menus, with all that they lead to.")
@_ids("--creature", "Creatures, by entry, with their AI, spells and menus.")
@_ids("--spell", "Spells.")
@_ids("--quest", "Quests, with all who have a part in them. Only with -o FILE.sql.")
@click.option(
    "--for",
    "mine",
    type=_PATH,
    multiple=True,
    metavar="MINE.sql",
    help="Take what this file or folder refers to and lacks. Only with -o FILE.sql.",
)
@server_option
@click.option(
    "--difficulty",
    type=click.Choice(["normal", "heroic"]),
    default="normal",
    help="Which smart_scripts rows to take; normal when left out.",
)
@click.option(
    "--dbc",
    "dbc_folder",
    type=_PATH,
    metavar="FOLDER",
    help="A client's .dbc files, for ranges, times, and the spells that the SQL lacks.",
)
@_output
@_scenario
@_sha256
@options.force
@click.option("--strict", is_flag=True, help="Exit with status 1 on an error or a warning.")
def sql(
    sources: Sequence[str],
    quests: Sequence[int],
    mine: Sequence[Path],
    server: str | None,
    menus: Sequence[int],
    creatures: Sequence[int],
    spells: Sequence[int],
    difficulty: str,
    dbc_folder: Path | None,
    output: Path | None,
    scenario: bool,
    sha256: Sequence[str],
    force: bool,
    strict: bool,
) -> None:
    """Import menus, creatures, spells and waygates from AzerothCore's SQL.

    A SOURCE is a file, a folder or a mysql:// URL. With nothing picked, everything is imported.
    With -o FILE.sql, the picked rows and all that they lead to are written as SQL, for CI to use.
    """
    from drypull_core.importing.sql_import import Wanted, import_sql
    from drypull_core.loading import world_database

    opened = connect(server, sources)
    if not opened.names and not opened.is_open:
        raise click.UsageError("name a SOURCE, or give --server")
    paths, dbc_folder = [*map(Path, opened.names)], dbc_folder or opened.client_folder
    base = world_database.read() if opened.is_open else None
    wanted = Wanted(menus, creatures, spells, difficulty)
    if output is not None and output.suffix.lower() == ".sql":
        if scenario or sha256:
            raise click.UsageError("--scenario and --sha256 go with a pack, not with -o FILE.sql")
        job = import_stock.Job(paths, base, dbc_folder, wanted, quests, mine)
        import_stock.write(job, output, force)
        return
    if quests or mine:
        raise click.UsageError("--quest and --for go with -o FILE.sql")
    _check_output(output, force)
    pack = import_sql(paths, wanted, base=base, dbc_folder=dbc_folder, sha256=sha256)
    _finish(pack, output, scenario, spells)
    if strict and any(note.kind in ("error", "warning") for note in pack.notes):
        sys.exit(CHECK_FAILED)


@command.command(cls=_ManyIds)
@click.argument("paths", nargs=-1, required=True, type=_PATH, metavar="FILE.json...")
@click.option(
    "--terrain",
    "terrains",
    type=_PATH,
    multiple=True,
    metavar="FILE.att",
    help="The map's terrain. With several exports, give one for each, in order.",
)
@_ids("--map", "Maps of the configuration, by number.")
@_output
@_scenario
@_sha256
@options.force
def openmu(
    paths: Sequence[Path],
    terrains: Sequence[Path],
    maps: Sequence[int],
    output: Path | None,
    scenario: bool,
    sha256: Sequence[str],
    force: bool,
) -> None:
    """Import maps, monsters, spawn areas and gates from the JSON of OpenMU's admin panel."""
    from drypull_core.importing.mu_import import import_openmu

    _check_output(output, force)
    pack = import_openmu(paths, terrains, maps, sha256, scenario)
    _write(pack, _made(pack), output, scenario)


def _check_output(output: Path | None, force: bool) -> None:
    from drypull_core.importing import writing
    from drypull_replays.format import outputs

    if output is not None and force:
        outputs.check_kind(output, outputs.PACK)
    elif output is not None:
        writing.check_replaceable(output)


def _finish(pack: Pack, output: Path | None, scenario: bool, spell_ids: Sequence[int]) -> None:
    """Add the trial room if it is asked for, and write the pack."""
    from drypull_core.importing import spells, trial

    made = _made(pack)
    if made and scenario:
        only_spells = () if "templates" in pack.data else pack.data.get("spells", ())
        bar = [*map(spells.key_for, dict.fromkeys(spell_ids))] or list(only_spells)
        trial.add_scenario(pack, f"Imported: {made}", bar)
    _write(pack, made, output, scenario)


def _write(pack: Pack, made: str, output: Path | None, scenario: bool) -> None:
    """Write the pack, and report. When the pack is printed, the report goes to stderr."""
    from drypull_core.importing import writing

    if made and output is None:
        click.echo(writing.as_toml(pack), nl=False)
    elif made and output is not None:
        writing.save(writing.as_toml(pack), output)
    for line in _report(pack):
        click.echo(line, err=output is None or not made)
    if not made:
        raise BadInput("the input holds no menu, creature, spell or waygate to import")
    kinds: Counter[str] = Counter(note.kind for note in pack.notes)
    counts = [f"{kinds[kind]:,} {kind}" for kind in ("left out", "in part")]
    counts += [text.counted(kinds[kind], kind) for kind in ("stand-in", "warning")]
    if kinds["error"]:
        counts.append(text.counted(kinds["error"], "error"))
    click.echo(f"Imported {made}: {', '.join(counts)}.", err=output is None)
    if output is not None:
        shown = text.one_line(short_path(output))
        use = f"Try it: drypull play {shown}" if scenario else "Name it in `include` or `--with`."
        click.echo(f"Wrote {shown}. {use}")


def _with_stand_ins_joined(notes: Sequence[Note]) -> Iterator[Note]:
    """Make one line of the stand-ins that have the same place and the same reason."""
    subjects: dict[Note, list[str]] = {}
    for note in notes:
        if note.kind == "stand-in":
            subjects.setdefault(note._replace(subject=""), []).append(note.subject)
        else:
            yield note
    for note, names in subjects.items():
        yield note._replace(subject=", ".join(names))


def _report(pack: Pack) -> Iterator[str]:
    notes = _with_stand_ins_joined(pack.notes)
    yield from map(str, sorted(notes, key=lambda n: (n.origin.file, n.origin.line or 0)))
    if any("ai_rows" in template for template in pack.data.get("templates", {}).values()):
        yield "The pack's ai_rows are a sketch to edit. For all of SmartAI, play the SQL itself."
    if pack.skipped:
        tables = ", ".join(f"{name} ({count})" for name, count in sorted(pack.skipped.items()))
        counts = text.counted(pack.skipped.total(), "statement")
        counts += f" on {text.counted(len(pack.skipped), 'unused table')}"
        yield text.one_line(f"Skipped {counts}: {tables}.")


def _made(pack: Pack) -> str:
    counts = {noun: len(pack.data.get(table, ())) for table, noun in _COUNTED.items()}
    counts["destination"] = len(pack.data.get("waygate", {}).get("extra", ()))
    return ", ".join(text.counted(count, noun) for noun, count in counts.items() if count)
