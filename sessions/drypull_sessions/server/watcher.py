"""Noticing that files have been saved.

It compares each file's status many times a second. That works alike for editors that save by
renaming, for links, for files that do not exist yet, and on network and WSL drives.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

_Stamp = tuple[int, int, int, int] | None


class Watcher:
    """Reports a change once it has stood for two looks, so a half-written file is not read."""

    def __init__(self) -> None:
        self._reported: dict[Path, _Stamp] = {}
        self._seen: dict[Path, _Stamp] = {}

    @property
    def unsettled(self) -> bool:
        """Whether the last look saw a change that it did not yet report."""
        return self._seen != self._reported

    @property
    def count(self) -> int:
        """How many paths are watched."""
        return len(self._seen)

    def watch(self, paths: Iterable[Path]) -> None:
        """Watch these paths and no others. One that was watched already misses nothing."""
        known = self._reported
        self._reported = {path: known[path] if path in known else _stamp(path) for path in paths}
        self._seen = dict(self._reported)

    def changed(self) -> list[Path]:
        """Look, and return the paths that have changed since they were last returned."""
        before, self._seen = self._seen, {path: _stamp(path) for path in self._seen}
        if self._seen != before:
            return []
        reported, self._reported = self._reported, self._seen
        return [path for path, stamp in self._seen.items() if stamp != reported[path]]


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
