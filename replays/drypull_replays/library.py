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
from drypull_replays.reader import SUFFIX

LAST = "last"
_MAX_REMEMBERED = 50


def home() -> Path:
    """Return drypull's data folder."""
    if chosen := os.environ.get("DRYPULL_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("drypull", appauthor=False)


def recordings_folder() -> Path:
    """Return the folder that `play` records into."""
    return home() / "recordings"


def new_recording(source: Source) -> Path:
    """Return a free path in the recordings folder, named for the scenario and the time."""
    name = re.sub(r"[^\w-]+", "_", Path(source.scenario).stem)[:60]
    stem = f"{name}-{time.strftime('%Y%m%d-%H%M%S')}"
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (recordings_folder() / f"{stem}{ending}{SUFFIX}" for ending in endings)
    return next(path for path in paths if not os.path.lexists(path))


def remember(path: Path) -> None:
    """Count a replay that was recorded outside the recordings folder among the recent ones."""
    paths = dict.fromkeys([*_remembered()[-_MAX_REMEMBERED:], path.absolute()])
    # The list is a convenience: a read-only home must not stop a recording made elsewhere.
    with contextlib.suppress(OSError, UnicodeError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / "elsewhere.txt").write_text("\n".join(map(str, paths)), encoding="utf-8")


def recent(most: int = 10) -> list[Path]:
    """Return the newest recordings, the newest first."""
    times = {}
    for path in (*recordings_folder().glob(f"*{SUFFIX}"), *_remembered()):
        with contextlib.suppress(OSError, ValueError):
            times[path] = path.stat().st_mtime_ns
    return sorted(times, key=lambda path: (times[path], path.stem), reverse=True)[:most]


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
        folders = (Path(), recordings_folder(), home() / "sweeps")
        for folder, ending in itertools.product(folders, ("", SUFFIX)):
            if os.path.isfile(other := folder / f"{name}{ending}"):  # noqa: PTH113
                return other
    return path


def _remembered() -> list[Path]:
    try:
        return [*map(Path, (home() / "elsewhere.txt").read_text(encoding="utf-8").splitlines())]
    except (OSError, UnicodeError):
        return []
