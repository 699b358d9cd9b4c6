"""The names that the real client has, whether or not drypull models what is behind them.

The text files here list its events, variables, functions, frames and strings. They let an addon
find what it would find in the game, keep every other name nil, and tell a typo from a real name.
They hold names, sizes, constants and texture paths, and none of the game's code. They were listed
from the 1.12.1 interface files, nampower 4.6's documents, shagu's wow-vanilla-api and refaim's
Vanilla-WoW-Lua-Definitions. The answers in `unmodelled.txt`, most first values in `cvars.txt`, and
SuperWoW's names are model-written.
"""

from __future__ import annotations

import difflib
from functools import cache
from pathlib import Path

from drypull_core.support.errors import UnknownName, unknown

_FOLDER = Path(__file__).parent
_MAX_SLIPS = 2


def read(name: str) -> bytes:
    """Return one of the lists as it is written."""
    return (_FOLDER / f"{name}.txt").read_bytes()


@cache
def sections(name: str) -> dict[str, list[str]]:
    """Return a list's words under each `[heading]`. Those before any heading are under ""."""
    found: dict[str, list[str]] = {}
    heading = ""
    for line in read(name).decode().splitlines():
        if line.startswith("["):
            heading = line[1:-1]
        elif not line.startswith("#"):
            found.setdefault(heading, []).extend(line.split())
    return found


@cache
def events() -> frozenset[str]:
    """Return the name of every real event."""
    return frozenset(sections("events")[""])


@cache
def cvars() -> dict[str, str]:
    """Return every real client variable, with its first value."""
    pairs = (word.partition("=") for word in sections("cvars")[""])
    return {name: value for name, _, value in pairs}


def misspelt_event(name: str) -> UnknownName | None:
    """Return what is wrong with an event's name, or None if the client has it. Case matters."""
    if name in events():
        return None
    word = name[:80].upper()
    for near in difflib.get_close_matches(word, sorted(events()), 1):
        # Later clients' events are much like these, so only a slip or two counts as a typo.
        blocks = difflib.SequenceMatcher(None, word, near).get_matching_blocks()
        if max(len(word), len(near)) - sum(each.size for each in blocks) <= _MAX_SLIPS:
            return unknown("event", name, [near])
    return UnknownName(f"the 1.12 client has no event {name[:80]!r}")


def misspelt_cvar(name: str) -> UnknownName | None:
    """Return what is wrong with a variable's name, or None if the client has it in any case."""
    if name.lower() in map(str.lower, cvars()):
        return None
    return unknown("cvar", name, cvars())
