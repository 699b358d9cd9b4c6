"""Deleting old recordings and sweeps from drypull's own folder.

Only what drypull named itself is deleted, and only once it is both old and not among the newest.
Whatever was kept, renamed or saved to a chosen place stays.
"""

from __future__ import annotations

import contextlib
import os
import re
import time
from collections.abc import Collection, Mapping
from pathlib import Path

from drypull_core.support.errors import BadInput
from drypull_replays import library
from drypull_replays.format import paths
from drypull_replays.reader import Replay

KEEP_DAYS = 30
NEWEST_RECORDINGS = 100
NEWEST_SWEEPS = 20

_SWEEP_FOLDER = re.compile(r"[\w-]*-[0-9a-f]{6}")
_SWEEP_FILE = re.compile(r"(sweep|[A-Z]|[A-Z]?[0-9]+(-[\w-]*)?)\.(play|replay)")


def prune_recordings(spare: Collection[Path] = ()) -> None:
    """Delete the old recordings, but for those in `spare`."""
    kept, spared = library.protected_names(), set(map(paths.real, spare))
    times = {}
    for path in library.recordings_folder().glob("*.replay"):
        with contextlib.suppress(OSError):
            if (started := library.started_at(path)) is not None and not path.is_symlink():
                times[path] = max(started, path.stat().st_mtime)
    for path in _expired(times, NEWEST_RECORDINGS):
        if path.name not in kept and paths.real(path) not in spared and not _is_renamed(path):
            with contextlib.suppress(OSError):
                path.unlink()


def prune_sweeps() -> None:
    """Delete the old sweeps' folders, but for any that holds something of the user's."""
    kept, times = library.protected_names(), {}
    for folder in library.sweeps_folder().glob("*"):
        with contextlib.suppress(OSError):
            if _SWEEP_FOLDER.fullmatch(folder.name) and not folder.is_symlink():
                times[folder] = max(each.stat().st_mtime for each in (folder, *folder.iterdir()))
    for folder in _expired(times, NEWEST_SWEEPS):
        with contextlib.suppress(OSError):
            files = list(folder.iterdir())
            if all(_SWEEP_FILE.fullmatch(each.name) and each.name not in kept for each in files):
                for each in files:
                    each.unlink()
                folder.rmdir()


def _is_renamed(path: Path) -> bool:
    try:
        name = library.name_for(Replay(path).header.source)
    except BadInput:
        return False
    return not re.match(rf"{re.escape(name)}-[0-9]{{8}}-", path.name)


def _expired(times: Mapping[Path, float], newest: int) -> list[Path]:
    days = os.environ.get("DRYPULL_KEEP_DAYS", "").strip() or str(KEEP_DAYS)
    # Any word, such as `forever`, turns pruning off, so a typo can never delete more.
    if not re.fullmatch(r"[0-9]{1,6}", days):
        return []
    oldest = time.time() - int(days) * 24 * 3600
    by_age = sorted(times, key=lambda path: times[path], reverse=True)
    return [path for path in by_age[newest:] if times[path] < oldest]
