"""Events on standard output, the same from `run` and `dump`."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TextIO, TypeVar

import click

if TYPE_CHECKING:
    from drypull_core.engine.world import World
    from drypull_core.feed.catalog import Catalog
    from drypull_core.feed.events.base import Event
    from drypull_core.schema import Content

F = TypeVar("F", bound=Callable[..., Any])

_FLAGS = (
    ("--json", "as_json", "Print every event as a line of JSON."),
    ("--addon-events", "addon_events", "Print what an addon would be told, as lines of JSON."),
    ("--all", "everything", "Put steps, swings and other detail in the log or --addon-events too."),
)


def flags(command: F) -> F:
    """Add the flags that a `Printer` takes."""
    for flag, name, words in reversed(_FLAGS):
        command = click.option(flag, name, is_flag=True, help=words)(command)
    return command


class Printer:
    """A `Runner`'s sink that prints the log, or JSON and nothing else."""

    def __init__(
        self,
        content: Content,
        catalog: Catalog,
        as_json: bool,
        addon_events: bool,
        everything: bool,
    ) -> None:
        from drypull_core.feed import codec
        from drypull_core.feed.words import Narrator

        if as_json and addon_events:
            raise click.UsageError("give --json or --addon-events, not both")
        self.is_log = not (as_json or addon_events)
        self.outlives_reader = False
        """Whether to go on once the output is closed, as by `| head`, to finish a recording."""
        self._narrator = Narrator(content, catalog)
        self._everything = everything
        self._lines_of: Callable[[Sequence[Event]], list[str]] = self._log_lines
        if as_json:
            self._lines_of = lambda events: [codec.as_json(each) for each in events]
        elif addon_events:
            from drypull_core.addons.feed import Watcher

            watcher = Watcher(content, detail=everything)
            self._lines_of = lambda events: [each.as_json() for each in watcher.feed(events)]

    def on_line(self, ms: int, text: str) -> None:
        """Ignore a line: the log holds only what came of it."""

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Print a tick's events."""
        self.print(events)

    def on_addon(self, line: object) -> None:
        """Print what an addon said, but never among JSON."""
        self._write(sys.stdout if self.is_log else sys.stderr, f"{line}\n")

    def print(self, events: Sequence[Event]) -> None:
        """Print events."""
        if events and (lines := self._lines_of(events)):
            self._write(sys.stdout, "\n".join(lines) + "\n")

    def flush(self) -> None:
        """Send out what is buffered, so that it comes before anything on standard error."""
        self._write(sys.stdout, "", flush=True)

    def _write(self, stream: TextIO, words: str, flush: bool = False) -> None:
        try:
            print(words, end="", file=stream, flush=flush)
        except OSError as error:
            # Windows reports a closed pipe as an invalid argument.
            if not self.outlives_reader or error.errno not in (errno.EPIPE, errno.EINVAL):
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

    def _log_lines(self, events: Sequence[Event]) -> list[str]:
        narrator, lines = self._narrator, []
        for event in events:
            if self._everything or narrator.topic(event) != "detail":
                lines.append(narrator.line(event))
            else:
                narrator.learn(event)
        return lines
