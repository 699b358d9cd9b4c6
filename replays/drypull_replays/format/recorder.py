"""Recording a run."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from drypull_core.engine.scenario import Scenario
from drypull_core.feed.events.base import Event
from drypull_replays.format.header import header_for
from drypull_replays.format.writer import Writer, replacing

if TYPE_CHECKING:
    from drypull_core.engine.world import World


class Recorder(Writer):
    """A `Runner`'s sink that writes a replay. Let the runner `settle` before closing it.

    A `live` host calls `flush` before it shows anyone an event. Otherwise chunks are large.
    """

    def __init__(
        self, path: Path, scenario: Scenario, seed: int, *, live: bool = False, force: bool = False
    ) -> None:
        super().__init__(path, header_for(scenario, seed, path), live=live, force=force)

    def on_line(self, ms: int, text: str) -> None:
        """Take a line that began at `ms`."""
        self.add_line(ms, text)

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Take the events of the start, a command or a tick."""
        self.add_events(world.ms, events, world.view)


@contextlib.contextmanager
def recording(path: Path, scenario: Scenario, seed: int, force: bool) -> Iterator[Recorder]:
    """Record a script's run. A file that is there gives way only to a run that reaches its end."""
    with contextlib.ExitStack() as stack:
        written = stack.enter_context(replacing(path)) if force and path.is_file() else path
        yield stack.enter_context(Recorder(written, scenario, seed, force=force))
