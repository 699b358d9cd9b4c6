"""The recordings folder, and the names that stand for replays in it."""

from __future__ import annotations

import contextlib
import itertools
import os
import re
import time
from pathlib import Path

from drypull_core.schema.source import Source
from drypull_core.support.errors import BadInput
from drypull_replays.format import paths
from drypull_replays.reader import SUFFIX

LAST = "last"
_MAX_REMEMBERED = 100
_JOURNAL, _KEPT = "recorded.txt", "kept.txt"
_OLD_JOURNAL = "elsewhere.txt"
"""Version 0.1 lists here, with no times, what it records outside the recordings folder."""
_TIME_IN_NAME = "%Y%m%d-%H%M%S"
_GENERATED_NAME = re.compile(r"[\w-]*-([0-9]{8}-[0-9]{6})(-[0-9]+)?\.replay")


def home() -> Path:
    """Return drypull's data folder."""
    if chosen := os.environ.get("DRYPULL_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("drypull", appauthor=False)


def recordings_folder() -> Path:
    """Return the folder that `play` records into."""
    return home() / "recordings"


def sweeps_folder() -> Path:
    """Return the folder that holds a folder for each sweep."""
    return home() / "sweeps"


def new_recording(source: Source) -> Path:
    """Return a free path in the recordings folder, named for the scenario and the time."""
    stem = f"{name_for(source)}-{time.strftime(_TIME_IN_NAME)}"
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    choices = (recordings_folder() / f"{stem}{ending}{SUFFIX}" for ending in endings)
    return next(path for path in choices if not os.path.lexists(path))


def name_for(source: Source) -> str:
    """Return what the name of a scenario's recording begins with."""
    return re.sub(r"[^\w-]+", "_", Path(source.scenario).stem)[:60]


def started_at(path: Path) -> float | None:
    """Return when a recording began, if `new_recording` gave it its name."""
    if found := _GENERATED_NAME.fullmatch(path.name):
        with contextlib.suppress(ValueError, OverflowError):
            return time.mktime(time.strptime(found[1], _TIME_IN_NAME))
    return None


def remember(path: Path) -> None:
    """Note that a replay was recorded just now. A file's own time changes with `accept` or git."""
    entry = f"{time.time():.6f} {path.absolute()}"
    # The list is a convenience: a read-only home must not stop a recording made elsewhere.
    with contextlib.suppress(OSError, UnicodeError):
        _append(_JOURNAL, entry)
        if len(entries := _entries(_JOURNAL)) > 2 * _MAX_REMEMBERED:
            newest = "".join(f"{each}\n" for each in entries[-_MAX_REMEMBERED:])
            (home() / _JOURNAL).write_text(newest, encoding="utf-8")


def recent(most: int = 10) -> list[Path]:
    """Return the newest recordings, the newest first."""
    times = recording_times()
    return sorted(times, key=lambda path: (times[path], path.stem), reverse=True)[:most]


def recording_times() -> dict[Path, float]:
    """Return when each recording that is still there was made."""
    times = {}
    for path in recordings_folder().glob(f"*{SUFFIX}"):
        with contextlib.suppress(OSError):
            times[path] = started_at(path) or path.stat().st_mtime
    for name in _entries(_OLD_JOURNAL):
        with contextlib.suppress(OSError, ValueError):
            files = (Path(name), home() / _OLD_JOURNAL)
            times[Path(name)] = min(each.stat().st_mtime for each in files)
    for entry in _entries(_JOURNAL):
        seconds, _, name = entry.partition(" ")
        with contextlib.suppress(ValueError):
            times[Path(name)] = float(seconds)
    return {path: when for path, when in times.items() if os.path.isfile(path)}  # noqa: PTH113


def protect(path: Path) -> None:
    """Exempt a replay from pruning, if it was kept inside drypull's own folders."""
    target = paths.real(path)
    if any(target.is_relative_to(paths.real(f)) for f in (recordings_folder(), sweeps_folder())):
        _append(_KEPT, target.name)


def protected_names() -> set[str]:
    """Return the names of the files that `protect` was given."""
    return set(_entries(_KEPT))


def find(name: str | Path) -> Path:
    """Return the path that a command's argument means: `last`, a path, or a recording's name."""
    path = Path(name)
    if name == "":
        raise BadInput("a path is empty; write . for the current folder")
    if str(name) == LAST:
        if newest := recent(1):
            return newest[0]
        raise BadInput(f"there is no recording yet in {recordings_folder()}; try `drypull play`")
    if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises for a name that is too long)
        folders = (Path(), recordings_folder(), sweeps_folder())
        for folder, ending in itertools.product(folders, ("", SUFFIX)):
            if os.path.isfile(other := folder / f"{name}{ending}"):  # noqa: PTH113
                return other
    return path


def _append(name: str, entry: str) -> None:
    home().mkdir(parents=True, exist_ok=True)
    with (home() / name).open("a", encoding="utf-8") as file:
        file.write(f"{entry}\n")


def _entries(name: str) -> list[str]:
    try:
        return (home() / name).read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []
