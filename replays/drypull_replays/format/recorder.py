"""Recording a run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from drypull_core.engine.scenario import Scenario
from drypull_core.feed.events.base import Event
from drypull_core.support.errors import RuleCrashed
from drypull_replays.format.header import header_for
from drypull_replays.format.index import NOT_REACHED
from drypull_replays.format.writer import Writer, replacing

if TYPE_CHECKING:
    from drypull_core.engine.world import World
    from drypull_core.script.runner import Runner
    from drypull_core.script.steps import Line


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

    def run_all(self, runner: Runner, lines: Sequence[Line]) -> None:
        """Run a script in a new runner that has this sink. Lines that it never reaches are kept."""
        try:
            runner.run_all(lines, last=True)
        except RuleCrashed:
            self._add_unreached(lines[runner.lines_begun :])
            raise
        self._add_unreached(lines[runner.lines_begun :])

    def _add_unreached(self, lines: Sequence[Line]) -> None:
        if lines:
            for text in (NOT_REACHED, *(line.text for line in lines)):
                self.add_line(self.end_ms, text)


def record_script(
    path: Path,
    scenario: Scenario,
    seed: int,
    lines: Sequence[Line],
    start: Callable[[Recorder], Runner],
    force: bool,
) -> tuple[Runner, bool]:
    """Record a script's run in the runner that `start` makes. Return it, and whether it was saved.

    A file that is there gives way only to a run that reaches its end with every wait over.
    """
    if not (force and path.is_file()):
        with Recorder(path, scenario, seed, force=force) as recorder:
            recorder.run_all(runner := start(recorder), lines)
        return runner, True
    with replacing(path) as draft:
        with Recorder(draft, scenario, seed, force=True) as recorder:
            recorder.run_all(runner := start(recorder), lines)
        if runner.timed_out:
            draft.unlink()
    return runner, not runner.timed_out
