"""What verifying one file found, and its explanation in the game's terms."""

from __future__ import annotations

import os
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from drypull_core import VERSION
from drypull_core.support import text
from drypull_core.support.errors import short_path
from drypull_replays.compare.content_changes import Change
from drypull_replays.compare.explanation import Difference
from drypull_replays.verify import scripts

_MAX_CHANGES = 5
_MAX_FAILURES = 5
_NO_CHANGE = "No content key has changed, so a rule, a plugin or the recording itself has"


class Reached(NamedTuple):
    """How often a row of SQL fired, or an option was chosen."""

    file: str
    line: int
    name: str
    words: str
    """The row's comment, or the option's text."""
    times: int


@dataclass(frozen=True)
class Verdict:
    """The result for one replay or script."""

    path: Path
    end_ms: int = 0
    checks: int = 0
    seconds: float = 0
    error: str = ""
    """Why the file could not be verified at all."""
    crash: str = ""
    cut: bool = False
    differences: Sequence[Difference] = ()
    changes: Sequence[Change] = ()
    failures: Sequence[str] = ()
    """The checks that did not hold."""
    failed_ms: int = 0
    """When the first of them was judged."""
    warnings: Sequence[str] = ()
    """The checks that could not have failed. A strict run has them in `failures` instead."""
    recorded_by: str = VERSION
    flags: str = ""
    """What a command needs, after a space, to run the file against the same content."""
    reached: Sequence[Reached] = ()
    """Filled in only when coverage is asked for."""
    without_database: bool = False
    """The replay was recorded from a database, and ran on the rows that it holds instead."""

    @property
    def passed(self) -> bool:
        """Whether nothing at all is wrong."""
        return not (self.error or self.crash or self.cut or self.differences or self.failures)

    @property
    def cause(self) -> str:
        """A line that is the same for files which fail for the same reason."""
        if self.error:
            return "Cannot be verified"
        if self.crash:
            return f"A rule crashed: {self.crash.partition(': ')[2]}"
        if self.differences and self.changes:
            return f"Changed: {self.changes[0]}"
        if self.differences:
            return f"The content is the same, but `{self.differences[0].type}` events differ"
        if self.failures:
            # A check is the same in any file and at any time. An addon's error has no check.
            _, tick, check = self.failures[0].partition("`")
            return f"Fails: {tick + check or self.failures[0]}"
        return "Cut short"

    def explanation(self, commands: bool = True) -> list[str]:
        """Return what is wrong, as lines of safe text, and the commands to look into it."""
        lines = [*self.error.splitlines(), *self.crash.splitlines()]
        if self.differences:
            events = [line for d in self.differences for line in (d.words, f"         {d.fields}")]
            changed = changed_lines(self.changes) or [_NO_CHANGE]
            # An author of SQL looks for their own line first.
            is_sql = bool(self.changes) and self.changes[0].is_row
            lines += [*changed, *events] if is_sql else [*events, *changed]
            if self.recorded_by != VERSION:
                lines.append(f"It was recorded by drypull {self.recorded_by}; this is {VERSION}.")
        lines += capped([f"Fails: {each}" for each in self.failures], _MAX_FAILURES, "fail")
        if self.cut:
            lines.append(f"The file is cut short at {text.clock(self.end_ms)}: it has no end mark.")
        return [text.one_line(line) for line in (*lines, *(self._commands() if commands else ()))]

    def _commands(self) -> list[str]:
        file = shell_word(self.path)
        if self.error:
            return []
        if self.path.suffix.lower() == scripts.SUFFIX:
            return [f"See it: drypull run{self.flags.replace(' --scenario', '')} --script {file}"]
        at_ms = self.failed_ms if self.failures else self.end_ms
        at_ms = self.differences[0].ms if self.differences else at_ms
        lines = [f"See it: drypull view {file} --at {text.clock(at_ms)}"]
        if self.differences and not self.crash:
            lines.append(f"Before and after: drypull diff {file}{self.flags} --side-by-side")
        if self.cut:
            lines.append(f"To close it: drypull keep --seal {file} {file}")
        elif self.differences and not (self.failures or self.crash):
            lines.append(f"If it is intended: drypull accept {file}{self.flags}")
        return lines


def changed_lines(changes: Sequence[Change], most: int = _MAX_CHANGES) -> list[str]:
    """Return a line for each of the first few changes."""
    return capped([f"Changed: {each}" for each in changes], most, "changed")


def capped(lines: Sequence[str], most: int, what: str) -> list[str]:
    """Return the first lines, and then how many more there are."""
    if len(lines) <= most + 1:
        return list(lines)
    return [*lines[:most], f"... and {len(lines) - most} more {what}"]


def shell_word(path: str | Path) -> str:
    """Return a path as it can be pasted into this system's shell."""
    name = short_path(path)
    return subprocess.list2cmdline([name]) if os.name == "nt" else shlex.quote(name)
