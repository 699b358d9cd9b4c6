"""The one exception tree.

DrypullError
├── BadInput            exit status 2
│   ├── UnknownName
│   └── ManyErrors
└── RuleCrashed         a rule or a plugin raised
"""

from __future__ import annotations

import difflib
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self

_MOST_NAMES_LISTED = 12
_MOST_ERRORS_LISTED = 20


class DrypullError(Exception):
    """A fault whose message is written for the user, and needs no traceback."""


class BadInput(DrypullError):
    """A file, line or flag that cannot be used."""

    def __init__(self, cause: str, file: str | Path | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = None if file is None else str(file)
        self.line = line

    def at(self, file: str | Path | None, line: int | None = None) -> Self:
        """Say where the fault is, unless a closer place is already known."""
        if self.file is None:
            self.file = None if file is None else str(file)
            self.line = self.line or line
        return self

    def __str__(self) -> str:
        if self.file is None:
            return self.cause
        place = short_path(self.file) + (f":{self.line}" if self.line else "")
        return f"{place}: {self.cause}"


class UnknownName(BadInput):
    """Well-formed input that names something the content lacks."""


class ManyErrors(BadInput):
    """Every fault found in one pass."""

    errors: Sequence[BadInput] = ()

    def __str__(self) -> str:
        lines = [str(error) for error in self.errors[:_MOST_ERRORS_LISTED]]
        if len(self.errors) > _MOST_ERRORS_LISTED:
            lines.append(f"... and {len(self.errors) - _MOST_ERRORS_LISTED} more errors")
        return "\n".join(lines)


class RuleCrashed(DrypullError):
    """A rule or plugin raised; the original is `__cause__`. The world is no longer usable."""


def raise_all(errors: Sequence[BadInput]) -> None:
    """Raise the errors as one, if there are any."""
    if len(errors) == 1:
        raise errors[0]
    if errors:
        many = ManyErrors(errors[0].cause, errors[0].file, errors[0].line)
        many.errors = errors
        raise many


def unknown(kind: str, name: str, known: Iterable[str]) -> UnknownName:
    """Return the error for a name that is not among `known`, with the nearest that is."""
    names = sorted(known)
    folded = {each.casefold(): each for each in names}
    cause = f"unknown {kind} {name[:80]!r}"
    if close := difflib.get_close_matches(name[:80].casefold(), folded, n=1):
        return UnknownName(f"{cause}; did you mean {folded[close[0]]!r}?")
    if not names:
        return UnknownName(f"{cause}; none is defined")
    more = ", ..." if len(names) > _MOST_NAMES_LISTED else ""
    return UnknownName(f"{cause}; choose from {', '.join(names[:_MOST_NAMES_LISTED])}{more}")


@contextmanager
def blaming_plugin(name: str) -> Iterator[None]:
    """Turn whatever a plugin's code raises while content loads into bad input at its line."""
    try:
        yield
    except DrypullError:
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"the plugin {name} failed: {type(error).__name__}: {error}"
        raise BadInput(cause, frame.filename, frame.lineno) from error


def short_path(path: str | Path) -> str:
    """Return `path` from the current folder when it lies inside it."""
    try:
        return str(Path(path).relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)
