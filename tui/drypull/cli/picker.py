"""`drypull` with no command."""

from __future__ import annotations

import re
import shlex
import sys
import time
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click

from drypull_core.schema.source import BUILTIN_DIR, builtin_scenarios
from drypull_core.support import files, text
from drypull_core.support.errors import BadInput, short_path
from drypull_replays import library
from drypull_replays.reader import Replay
from drypull_tui.app import DrypullApp
from drypull_tui.screens.picker import Choice, PickerScreen

Entry = tuple[Choice, Callable[[], object]]

_FIRST = "stockade"
_SCENARIO_KEY = re.compile(r"^\s*(include\s*=|\[actors\b)", re.MULTILINE)
_FOR_ADDONS = "casts"
_MODULE_SQL = ("data/sql/*world*/*.sql", "data/sql/*world*/*/*.sql", "sql/*world*/*.sql")
_SQL_PLACES = ("*.sql", "sql/*.sql", "scenarios/*.sql", "data/sql/*.sql", *_MODULE_SQL)
_COMMENT = re.compile(r"\A(?:--(?: DB update.*)?\n)*-- +(?!DB update)(\w.*)")
"""The comment that a file opens with."""
_SCRIPTED_NAME = re.compile(r", ?'((?:[^'\\\n]|\\.|''){1,60}?) - ")
"""By convention, the comment of a SmartAI row begins with its creature's name."""
_TOC_TITLE = re.compile(r"^## *Title *:(.*)", re.MULTILINE | re.IGNORECASE)
_MAX_RECORDINGS = 8
_MAX_FILES_READ = 50
_MAX_FILE_BYTES = 2**20


def pick() -> None:
    """Open the picker, then whatever was chosen. With no terminal, print the help."""
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        click.echo(click.get_current_context().get_help())
        return
    found = entries(Path.cwd())
    index = DrypullApp(PickerScreen([choice for choice, _ in found])).run()
    if index is not None:
        found[index][1]()


def entries(folder: Path) -> list[Entry]:
    """Return what `folder` has to play, the built-in scenarios and the newest recordings."""
    own = _files(folder, "*.toml", "scenarios/*.toml")
    builtin = sorted(builtin_scenarios(), key=lambda name: name != _FIRST)
    found = [entry for path in own for entry in _scenario("In this folder", short_path(path), path)]
    found += _module(folder)
    found += [_sql_file(path) for path in _files(folder, *_SQL_PLACES)]
    found += [_addon(path) for path in _addons(folder)]
    for name in builtin:
        found += _scenario("Scenarios", name, BUILTIN_DIR / "scenarios" / f"{name}.toml")
    return found + [_recording(path) for path in library.recent(_MAX_RECORDINGS)]


def _scenario(group: str, name: str, path: Path) -> Iterator[Entry]:
    """Yield the file's entry, unless it is a pack or some other program's TOML."""
    written = ""
    try:
        written = files.read_text(path, _MAX_FILE_BYTES)
        table = tomllib.loads(written)
    except (BadInput, ValueError, RecursionError) as error:
        # A scenario with a slip in it is still listed: choosing it gives the line.
        looks_like_one = _SCENARIO_KEY.search(written)
        table = (
            {"actors": {}, "title": "(not valid TOML)", "description": error}
            if looks_like_one
            else {}
        )
    included = table.get("include")
    builds_on = isinstance(included, list) and any(each in builtin_scenarios() for each in included)
    if builds_on or "actors" in table or (included and ("title" in table or "player" in table)):
        title, words = (str(table.get(key, "")) for key in ("title", "description"))
        note = "start here" if name == _FIRST else ""
        yield Choice(group, name, title, note, words, f"drypull play {name}"), partial(_play, name)


def _files(folder: Path, *patterns: str) -> list[Path]:
    """Return the first files that match, with their suffix in any letter case."""
    found: list[Path] = []
    for pattern in patterns:
        stem, suffix = pattern.rsplit(".", 1)
        matching = (path for path in folder.glob(f"{stem}.*") if path.suffix.lower()[1:] == suffix)
        found += sorted(path for path in matching if path.is_file())
    return found[:_MAX_FILES_READ]


def _heading(path: Path, pattern: re.Pattern[str]) -> str:
    """Return the words in a file that fit a pattern, if it can be read."""
    try:
        found = pattern.findall(files.read_text(path, _MAX_FILE_BYTES))
    except BadInput:
        return ""
    words = ", ".join(dict.fromkeys(each.strip() for each in found))
    return text.plain(words).replace("\\'", "'").replace("''", "'")


def _module(folder: Path) -> Iterator[Entry]:
    """Yield a module's files as one entry, since each may need the others."""
    if len(_files(folder, *_MODULE_SQL[:2])) > 1:
        name = short_path(folder / "data" / "sql")
        words = "Play all of this module's SQL, in the order in which the server would apply it."
        command = f"drypull play {shlex.quote(name)}"
        choice = Choice("SQL in this folder", name, "The whole module", "", words, command)
        yield choice, partial(_play, name)


def _sql_file(path: Path) -> Entry:
    name = short_path(path)
    words = "Play this file's creatures and quests as an AzerothCore server would."
    command = f"drypull play {shlex.quote(name)}"
    title = _heading(path, _COMMENT) or _heading(path, _SCRIPTED_NAME)
    choice = Choice("SQL in this folder", name, title, "", words, command)
    return choice, partial(_play, name)


def _addons(folder: Path) -> list[Path]:
    """Return one .toc file for each addon, then the Lua files that are not part of one."""
    found: dict[Path, Path] = {}
    for toc in _files(folder, "*.toc", "*/*.toc", "addons/*/*.toc"):
        if toc.parent not in found or toc.stem.lower() == toc.parent.name.lower():
            found[toc.parent] = toc
    loose = [] if folder in found else _files(folder, "*.lua", "addons/*.lua")
    return [*found.values(), *loose]


def _addon(path: Path) -> Entry:
    name = short_path(path)
    title = _heading(path, _COMMENT if path.suffix.lower() == ".lua" else _TOC_TITLE)
    words = f"Run this addon beside the `{_FOR_ADDONS}` scenario, with its chat in the log."
    command = f"drypull play {_FOR_ADDONS} --addon {shlex.quote(name)}"
    choice = Choice("Addons in this folder", path.stem, title, "", words, command)
    return choice, partial(_play, _FOR_ADDONS, name)


def _recording(path: Path) -> Entry:
    when = "unreadable"
    try:
        replay = Replay(path)
        when = time.strftime("%d %b %H:%M", time.localtime(path.stat().st_mtime))
        ending = replay.index.outcome if replay.index else "cut short"
        title, words = replay.title, f"Seed {replay.header.seed}. {short_path(path)}"
        note = "  ".join(filter(None, (ending, text.clock(replay.end_ms)[:-3])))
    except (BadInput, OSError) as error:
        title, note, words = path.name, "", str(error)
    name = path.stem if path.parent == library.recordings_folder() else short_path(path)
    choice = Choice("Recent replays", when, title, note, words, f"drypull view {name}")
    return choice, partial(_view, path)


def _play(scenario: str, *addons: str) -> None:
    from drypull.cli.play import play
    from drypull_sessions.plan import Plan

    play(Plan(scenario, addons=addons))


def _view(path: Path) -> None:
    from drypull.cli.view import open_viewer

    open_viewer(path)
