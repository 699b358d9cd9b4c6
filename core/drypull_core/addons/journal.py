"""Collects what addons put in the log, and what drypull has to say about them, each once."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from drypull_core.addons.lines import AddonLine

MAX_NOTES = 100
UNMODELLED = "not modelled, and answered as for a character who has nothing"
NEVER_FIRED = "real, but never fired in drypull"


class Journal:
    """A place is a file's number, from 1, and a line. Either is 0 when it is not known."""

    def __init__(self, files: Sequence[Path]) -> None:
        self._files = [str(each) for each in files]
        self._lines: list[AddonLine] = []
        self._errors: set[tuple[int, int]] = set()
        self._notes: set[tuple[int, int, str]] = set()
        self._listed: set[str] = set()
        self._lists: dict[str, tuple[int, int, list[str]]] = {}

    def chat(self, ms: int, addon: int, text: str) -> None:
        """Log a line of chat."""
        self._lines.append(AddonLine(ms, "chat", text, self._file(addon)))

    def error(self, ms: int, file: int, line: int, text: str, last: bool = False) -> None:
        """Log once for each line, since a broken OnUpdate fails on every tick."""
        if last or (file, line) not in self._errors:
            self._errors.add((file, line))
            self._add(ms, "error", file, line, text)

    def note(self, ms: int, file: int, line: int, text: str, is_typo: bool = False) -> None:
        """Log a note, unless it has been logged or there are too many."""
        if (file, line, text) not in self._notes and len(self._notes) < MAX_NOTES:
            self._notes.add((file, line, text))
            self._add(ms, "note", file, line, text, is_typo)

    def list_once(self, heading: str, name: str, file: int, line: int) -> None:
        """Keep a name for the next `close_lists`. A big addon has too many for a note each."""
        if name not in self._listed:
            self._listed.add(name)
            self._lists.setdefault(heading, (file, line, []))[2].append(name)

    def close_lists(self, ms: int) -> None:
        """Log the names that have been kept, at the place of the first of each list."""
        for heading, (file, line, names) in self._lists.items():
            words, path = f"{heading}: {', '.join(names)}", self._file(file)
            self._lines.append(AddonLine(ms, "note", words, path, line or None, is_listing=True))
        self._lists.clear()

    def take(self) -> list[AddonLine]:
        """Return the lines since the last call."""
        lines, self._lines = self._lines, []
        return lines

    def _file(self, number: int) -> str:
        return self._files[max(number - 1, 0)]

    def _add(
        self,
        ms: int,
        kind: Literal["error", "note"],
        file: int,
        line: int,
        text: str,
        is_typo: bool = False,
    ) -> None:
        self._lines.append(AddonLine(ms, kind, text, self._file(file), line or None, is_typo))
