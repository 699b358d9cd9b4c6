"""What an output flag may overwrite: only a file of its own kind, even with --force."""

from __future__ import annotations

import contextlib
import re
from pathlib import Path
from typing import NamedTuple

from drypull_core.support.errors import BadInput
from drypull_replays.format import paths


class FileKind(NamedTuple):
    """A kind of file that a command writes."""

    noun: str
    suffix: str | None
    """The ending that is enough to tell one, if any is."""
    start: bytes
    """A regular expression for how its content begins."""


REPLAY = FileKind("replay", ".replay", rb"\x92\xaedrypull replay")
SCRIPT = FileKind("script", ".play", rb"scenario .*\s+seed ")
PACK = FileKind("pack", ".toml", rb"#.*drypull import")
SVG = FileKind("picture", ".svg", rb"<svg")
CAST = FileKind("cast", ".cast", rb'\{"version"')
# An addon's frames are .xml too.
JUNIT = FileKind("JUnit report", None, rb"(<\?xml[^>]*>)?\s*<testsuite")

_INPUT_SUFFIXES = (
    ".replay",
    ".play",
    ".toml",
    ".sql",
    ".lua",
    ".toc",
    ".py",
    ".csv",
    ".dbc",
    ".att",
)


def check_kind(path: Path, kind: FileKind) -> None:
    """Refuse a path that holds a file of another kind, or is named like one."""
    target = paths.real(path)
    suffix = target.suffix.lower()
    if suffix == kind.suffix:
        return
    start = _start_of(target)
    if start and not re.match(kind.start, start):
        raise BadInput(f"this is not a {kind.noun}, so it is never overwritten with one", path)
    if not start and suffix in _INPUT_SUFFIXES:
        raise BadInput(f"a {kind.noun} cannot have a name that ends in {suffix}", path)


def replay_path(path: Path) -> Path:
    """Return the file that `--record` means. Without its suffix, no test would collect it."""
    check_kind(path, REPLAY)
    is_as_meant = path.suffix.lower() == REPLAY.suffix or (path.exists() and not path.is_dir())
    return path if is_as_meant else path.with_name(f"{path.name}{REPLAY.suffix}")


def _start_of(path: Path) -> bytes:
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(4096)
    return b""
