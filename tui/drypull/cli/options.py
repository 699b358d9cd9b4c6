"""The flags that several commands share."""

from __future__ import annotations

import functools
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import click

from drypull.cli.server import connect, server_option
from drypull_core.support import limits

Command = Callable[..., Any]
F = TypeVar("F", bound=Command)

FILE = click.Path(dir_okay=False, path_type=Path)

seed = click.option(
    "--seed", type=click.IntRange(0, limits.SEED), metavar="N", help="The seed of the dice."
)
layers = click.option(
    "--with", "layers", multiple=True, metavar="PACK_OR_FILE", help="Lay content or SQL on top."
)
sets = click.option(
    "--set", "sets", multiple=True, metavar="KEY=VALUE", help="Change one dotted key."
)
plugins = click.option(
    "--plugin",
    "plugin_files",
    multiple=True,
    type=FILE,
    metavar="FILE.py",
    help="Run this file, so that the scenario can name the plugins in it.",
)
addons = click.option(
    "--addon",
    "addons",
    multiple=True,
    metavar="PATH",
    help="Run a 1.12 addon beside the game: its folder, its .toc or one .lua file.",
)
record = click.option("--record", type=FILE, metavar="FILE", help="Save the replay here.")
force = click.option("--force", is_flag=True, help="Overwrite a file that is already there.")


def _ids(flag: str, metavar: str, words: str) -> Callable[[Command], Command]:
    return click.option(flag, multiple=True, type=int, metavar=metavar, help=words)


_MODES = {"normal": 0, "heroic": 1, "0": 0, "1": 1, "2": 2, "3": 3}
_SQL_FLAGS = (
    _ids("--creature", "ENTRY", "Of the SQL, play this creature."),
    _ids("--guid", "N", "Play this one spawn of a creature."),
    _ids("--object", "ENTRY", "Play this game object."),
    _ids("--quest", "ID", "Play this quest, with all who have a part in it."),
    click.option(
        "--difficulty",
        type=click.Choice(list(_MODES), case_sensitive=False),
        callback=lambda context, option, word: _MODES.get(word),
        metavar="MODE",
        help="The map's mode: normal, heroic, or 0 to 3.",
    ),
    click.option(
        "--dbc",
        type=click.Path(exists=True, resolve_path=False),
        metavar="FOLDER",
        help="Take spells and factions from a client's files.",
    ),
    click.option("--whole", is_flag=True, help="What the SQL lacks, the server lacks too."),
    server_option,
)


def sql(command: F) -> F:
    """Add the flags for SQL to a command that takes `sets`. Each is short for a `--set`."""

    @functools.wraps(command)
    def with_sets(*args: Any, sets: tuple[str, ...], **flags: Any) -> Any:
        _take_server(flags)
        given = []
        for key in ("creature", "guid", "object", "quest", "difficulty", "dbc", "whole"):
            value = flags.pop(key)
            if isinstance(value, tuple) and len(value) == 1:
                (value,) = value
            if value is not None and value is not False and value != ():
                written = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
                given.append(f"azerothcore.{key}={written}")
        return command(*args, sets=(*given, *sets), **flags)

    flagged: Command = with_sets
    for flag in reversed(_SQL_FLAGS):
        flagged = flag(flagged)
    return cast(F, flagged)


def _take_server(flags: dict[str, Any]) -> None:
    """Open the database that the flags give, and put its name among the layers in its place."""
    scenario, inputs = flags.get("scenario"), flags.get("inputs", ())
    names = [*filter(None, [scenario]), *inputs, *flags["layers"]]
    opened = connect(flags.pop("server"), names)
    if not opened.is_open:
        return
    from drypull_core.schema.source import WORLD_DATABASE

    flags["layers"] = (*(each for each in flags["layers"] if each in opened.names), WORLD_DATABASE)
    if inputs:
        flags["inputs"] = tuple(each if each in opened.names else WORLD_DATABASE for each in inputs)
    # A script or a replay may name the scenario.
    is_named_elsewhere = not scenario and (flags.get("script") or flags.get("from_replay"))
    if "scenario" in flags and scenario not in opened.names and not is_named_elsewhere:
        flags["scenario"] = WORLD_DATABASE
    if flags["dbc"] is None and opened.client_folder is not None:
        flags["dbc"] = str(opened.client_folder)
