"""What an import builds: content, where it came from, and all that it could not carry over."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from drypull_core.support import files, limits, text
from drypull_core.support.errors import BadInput
from drypull_core.support.files import Origin
from drypull_core.support.keys import Table

Kind = Literal["left out", "in part", "stand-in", "warning", "error"]

_FILE_BYTES = 512 * 2**20


class Note(NamedTuple):
    """One thing that the pack does not hold as its source has it."""

    kind: Kind
    subject: str
    reason: str
    origin: Origin = Origin()

    def __str__(self) -> str:
        parts = (str(self.origin), self.kind, self.subject, self.reason)
        return text.one_line(": ".join(part for part in parts if part))


class Unsupported(Exception):
    """A row or statement that is sound, but has no counterpart here. It becomes a note."""


@dataclass
class Pack:
    """The content so far, under the keys of its file."""

    data: Table = field(default_factory=dict)
    comments: dict[tuple[str, ...], str] = field(default_factory=dict)
    """A line to write above the table at each path."""
    notes: list[Note] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)
    """How many statements were passed over, for each table that no import uses."""

    def table(self, *path: str) -> Table:
        """Return the table at a path, making it if need be."""
        table = self.data
        for key in path:
            table = table.setdefault(key, {})
        return table

    def has(self, table: str, key: str) -> bool:
        """Tell whether an entry has been made."""
        return key in self.data.get(table, ())

    def note(self, kind: Kind, subject: str, reason: str, origin: Origin | None = None) -> None:
        """Report something."""
        self.notes.append(Note(kind, subject, reason, origin or Origin()))

    def note_gaps(self, subject: str, gaps: Collection[str], origin: Origin) -> None:
        """Report, on one line, whatever an imported row lost."""
        if gaps:
            self.note("in part", subject, "; ".join(dict.fromkeys(gaps)), origin)

    def stand_in(self, table: str, key: str, entry: Table, reason: str, origin: Origin) -> str:
        """Make up an entry that the input refers to but lacks, once. Returns its key."""
        if not self.has(table, key):
            self.table(table)[key] = entry
            self.comments[table, key] = f"Stand-in: {reason}."
            self.note("stand-in", f"{table}.{key}", reason, origin)
        return key

    def read_source(self, path: Path, name: str) -> bytes:
        """Return a file's bytes, and record its name and checksum."""
        if path.exists() and not (path.is_file() or path.is_dir()):
            raise BadInput("this is not an ordinary file", path)
        data = files.read_bytes(path, _FILE_BYTES)
        name = name.encode("utf-8", "replace").decode("utf-8")
        sources = self.table("sources")
        key = stem = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")
        while key in sources:
            key = f"{stem}_{len(sources)}" if key == stem else f"{key}_"
        sources[key] = {"name": name, "sha256": hashlib.sha256(data).hexdigest()}
        return data

    def check_last_source(self, path: Path, sha256: Collection[str]) -> None:
        """Refuse the file just read, if checksums were given and its own is not among them."""
        found = next(reversed(self.table("sources").values()))["sha256"]
        if sha256 and found not in sha256:
            raise BadInput(f"its SHA-256 is {found}, which is not what --sha256 gives", path)

    def check_all_found(self, sha256: Collection[str]) -> None:
        """Refuse a checksum that no source has."""
        found = {source["sha256"] for source in self.table("sources").values()}
        for each in sha256:
            if each not in found:
                raise BadInput(f"no file of this import has the SHA-256 {each}", "--sha256")


def span(least: int, most: int) -> int | list[int]:
    """Return a roll as content writes it."""
    return least if least == most else [least, most]


def within_a_run(duration_ms: int, what: str, gaps: list[str]) -> int:
    """Cut a time to the longest run, and say so."""
    if duration_ms > limits.RUN_MS:
        gaps.append(f"{what} of {duration_ms} ms is cut to 24 hours")
    return max(0, min(duration_ms, limits.RUN_MS))


def given(**keys: Any) -> Table:
    """Return the keys that say something: not zero, empty or false."""
    return {key: value for key, value in keys.items() if value}


def absent(kind: str, wanted: int, known: Collection[int]) -> BadInput:
    """Return the error for an id that the input lacks, with the nearest that it has."""
    nearest = min(known, key=lambda each: (abs(each - wanted), each), default=None)
    hint = "it has none at all" if nearest is None else f"the nearest is {nearest}"
    return BadInput(f"the input has no {kind} {wanted}; {hint}")
