"""The command line's history, which lasts from one session to the next."""

from contextlib import suppress
from pathlib import Path

from drypull_core.support import files
from drypull_core.support.errors import BadInput
from drypull_replays.library import home

_MAX_LINES = 500


def _path() -> Path:
    return home() / "history.txt"


def load() -> list[str]:
    """Return the earlier lines, oldest first. A missing or damaged file has none."""
    try:
        return [line for line in files.read_text(_path()).split("\n") if line][-_MAX_LINES:]
    except BadInput:
        return []


def add(lines: list[str], line: str) -> None:
    """Make `line` the newest of `lines`, and of the file if that can be written."""
    lines[:] = _ending_with(lines, line)
    with suppress(OSError, UnicodeError):
        text = "\n".join(_ending_with(load(), line)) + "\n"
        home().mkdir(parents=True, exist_ok=True)
        _path().write_text(text, encoding="utf-8")


def _ending_with(lines: list[str], line: str) -> list[str]:
    return [*(each for each in lines if each != line), line][-_MAX_LINES:]
