"""The one exception tree.

DrypullError
├── BadInput            exit status 2
│   ├── UnknownName
│   └── ManyErrors
└── RuleCrashed         a rule or a plugin raised
"""

from __future__ import annotations

import difflib
import string
import sys
import traceback
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

from drypull_core.support import exact, limits

E = TypeVar("E", bound="BadInput")

_MAX_NAMES_LISTED = 12
_MAX_NAMES_COMPARED = 300
_MAX_ERRORS_LISTED = 20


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

    suggestion: str | None = None
    """The known name that was probably meant."""


class ManyErrors(BadInput):
    """Every fault found in one pass."""

    errors: Sequence[BadInput] = ()

    @property
    def is_cut_short(self) -> bool:
        """Whether the reader stopped looking, so that there may be more."""
        return len(self.errors) == limits.ERRORS

    def __str__(self) -> str:
        lines = [str(error) for error in self.errors[:_MAX_ERRORS_LISTED]]
        if len(self.errors) > _MAX_ERRORS_LISTED:
            least = "at least " if self.is_cut_short else ""
            lines.append(f"... and {least}{len(self.errors) - _MAX_ERRORS_LISTED} more errors")
        return "\n".join(lines)


class RuleCrashed(DrypullError):
    """A rule or plugin raised; the original is `__cause__`. The world is no longer usable."""


def first_errors(errors: Iterable[E]) -> list[E]:
    """Take errors up to the limit. Making each one costs a search for its nearest name."""
    return list(islice(errors, limits.ERRORS))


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
    known = known if isinstance(known, Collection) else list(known)
    names = sorted(_likely(name[:80], known) if len(known) > _MAX_NAMES_COMPARED else known)
    folded = {each.casefold(): each for each in names}
    cause = f"unknown {kind} {name[:80]!r}"
    word = name[:80].casefold()
    begun = [each for each in folded if each.startswith(f"{word}_")]
    close = begun if len(begun) == 1 else difflib.get_close_matches(word, folded, n=1)
    if close:
        error = UnknownName(f"{cause}; did you mean {folded[close[0]]!r}?")
        error.suggestion = folded[close[0]]
        return error
    if not names:
        return UnknownName(f"{cause}; none is defined")
    more = ", ..." if len(names) > _MAX_NAMES_LISTED else ""
    return UnknownName(f"{cause}; choose from {', '.join(names[:_MAX_NAMES_LISTED])}{more}")


def _likely(name: str, known: Collection[str]) -> list[str]:
    """Return the few names worth comparing: one slip away, or else with the same start."""
    word, marks = name.lower(), ("", *string.ascii_lowercase, *string.digits, "_")
    cuts = [(word[:n], word[n:]) for n in range(len(word) + 1)]
    slips = {head + mark + tail[n:] for head, tail in cuts for mark in marks for n in (0, 1)}
    slips |= {head + tail[1::-1] + tail[2:] for head, tail in cuts}
    near = slips.intersection(known) if isinstance(known, list | tuple) else slips
    alike = (each for each in known if each.startswith(word[:3]))
    found = [each for each in near if each in known] or list(islice(alike, _MAX_NAMES_COMPARED))
    return found or list(islice(known, _MAX_NAMES_LISTED + 1))


@contextmanager
def blaming_plugin(name: str) -> Iterator[None]:
    """Run a plugin's code while content loads. Whatever it raises is bad input at its line."""
    try:
        with exact.arithmetic():
            yield
    except DrypullError:
        raise
    except (Exception, SystemExit) as error:
        cause = f"the plugin {name} failed: {type(error).__name__}: {error}"
        raise BadInput(cause, *line_to_blame(error)) from error


def line_to_blame(error: BaseException) -> tuple[str, int]:
    """Return the file and line of the last call in a user's plugin, or else of the last of all."""
    ours = {"drypull_core", "msgspec", *sys.stdlib_module_names}
    calls = list(traceback.walk_tb(error.__traceback__))
    theirs = [
        call for call in calls if call[0].f_globals.get("__name__", "").split(".")[0] not in ours
    ]
    frame, line = (theirs or calls)[-1]
    return frame.f_code.co_filename, line


def short_path(path: str | Path) -> str:
    """Return `path` from the current folder when it lies inside it."""
    try:
        return str(Path(path).relative_to(Path.cwd()))
    except (ValueError, OSError):
        return str(path)
