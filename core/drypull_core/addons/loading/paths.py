"""Finding the file that an addon names, as Windows would, but only inside addons' folders."""

from __future__ import annotations

import os
import re
from pathlib import Path

from drypull_core.support.errors import BadInput

_FROM_THE_GAME = re.compile(r"^interface[\\/]+addons[\\/]+", re.IGNORECASE)
_ABSOLUTE = re.compile(r"[\\/]|[A-Za-z]:")


def entries(folder: Path) -> list[Path]:
    """Return what a folder holds, in order, or nothing if it cannot be listed."""
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []


# Unlike `Path`'s own, these two say no to a name that is too long, and raise nothing.
is_file, is_folder = os.path.isfile, os.path.isdir


def entry(folder: Path, name: str) -> Path:
    """Return a folder's entry of that name in any letter case. It need not exist."""
    if os.path.lexists(folder / name):
        return folder / name
    alike = (each for each in entries(folder) if each.name.lower() == name.lower())
    return next(alike, folder / name)


def tocs_in(folder: Path) -> list[Path]:
    """Return a folder's .toc files."""
    return [e for e in entries(folder) if e.suffix.lower() == ".toc" and not e.name.startswith(".")]


def locate(written: str, beside: Path, addon_folder: Path) -> Path:
    """Return the path that a file in `beside` means by `written`. It need not exist.

    Raises `BadInput` unless it is, links followed, in this addon's folder or an addon's beside it.
    """
    addons = addon_folder.parent
    relative, from_the_game = _FROM_THE_GAME.subn("", written.strip())
    path = addons if from_the_game else beside
    outside = BadInput(f"{written[:200]} is outside the addons' folders, so it is not loaded")
    if _ABSOLUTE.match(relative) or "\0" in relative:
        raise outside
    for part in re.split(r"[\\/]+", relative):
        path = path.parent if part == ".." else entry(path, part)
    if addons not in path.parents:
        raise outside
    home = addons / path.relative_to(addons).parts[0]
    is_addon = home == addon_folder or tocs_in(home)
    if not (is_addon and Path(os.path.realpath(path)).is_relative_to(os.path.realpath(home))):
        raise outside
    return path
