"""One world, with its recording and what it takes to play it again.

A session's recording always verifies: a check is recorded once it has held, and a wait once it is
over. So a check that fails, or a wait that is cut short, leaves only the time that passed.
"""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from drypull_core.engine.scenario import Scenario
from drypull_core.engine.world import World
from drypull_core.feed.events.base import Event
from drypull_core.script.checks import Failure
from drypull_core.script.runner import Runner
from drypull_core.script.steps import Line, Wait, WaitFor
from drypull_core.support import text
from drypull_core.support.errors import BadInput, RuleCrashed, short_path
from drypull_replays.format.index import is_plain_wait
from drypull_replays.format.recorder import Recorder

RECENT_EVENTS = 2000
_MAX_LISTED = 3

Steps = Generator[None, None, Failure | None]


class Played(NamedTuple):
    """A line, and when it ran. The plain waits between such lines go without saying."""

    start_ms: int
    end_ms: int
    text: str


class Run:
    """A world that is being recorded. It starts by playing `played` again, up to `until_ms`."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        path: Path,
        played: Iterable[Played] = (),
        until_ms: int = 0,
        force: bool = False,
    ) -> None:
        self.scenario, self.seed, self.path = scenario, seed, path
        self.played: list[Played] = []
        self.recent: deque[Event] = deque(maxlen=RECENT_EVENTS)
        self.broken: list[Failure] = []
        """The checks among `played` that no longer hold."""
        self._unsent: list[Event] | None = None
        self._under_way: Steps | None = None
        self._holding = False
        self._recorder = Recorder(path, scenario, seed, live=True, force=force)
        try:
            self.runner = Runner(scenario, seed, [self])
            self._catch_up([each for each in played if each.end_ms <= until_ms], until_ms)
        except RuleCrashed as error:
            self.close()
            raise self.naming_replay(error) from error.__cause__
        except BadInput:
            with suppress(BadInput, OSError):
                self.close()
            with suppress(OSError):
                if path.is_file():
                    path.unlink()
            raise
        self._unsent = []

    @property
    def world(self) -> World:
        """The world as it stands."""
        return self.runner.world

    def on_line(self, ms: int, text: str) -> None:
        """Take a line from the runner."""
        if self._holding:
            return
        self._recorder.on_line(ms, text)
        if not is_plain_wait(text):
            self.played.append(Played(ms, self.world.ms, text))

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Take events from the runner."""
        self._recorder.on_events(world, events)
        self.recent += events
        if self._unsent is not None:
            self._unsent += events

    def take_events(self) -> list[Event]:
        """Return the events since the last call, once they are safely in the file."""
        self._recorder.flush()
        events, self._unsent = self._unsent or [], []
        return events

    def play(self, line: Line) -> Failure | None:
        """Run a line to its end, and return its failure if it is a check that does not hold."""
        self._interrupt()
        steps = self._steps(line)
        try:
            while True:
                next(steps)
        except StopIteration as over:
            failure: Failure | None = over.value
            return failure

    def play_text(self, written: str) -> None:
        """Run a command that the session itself gives."""
        if (line := self.runner.parser.parse(written, recorded=True)) is not None:
            self.play(line)

    def tick(self) -> None:
        """Let one tick pass."""
        self._interrupt()
        self.runner.tick()

    def waiting(self, line: Line) -> Steps:
        """Run a wait a tick at a time. Other lines may be played whenever it yields."""
        deadline_ms = self.world.ms + _length_ms(line)
        try:
            while True:
                if self._under_way is None:
                    self._under_way = self._steps(_shortened(line, deadline_ms - self.world.ms))
                next(self._under_way)
                yield
        except StopIteration as over:
            failure: Failure | None = over.value
            return failure
        finally:
            self._interrupt()

    def settle(self) -> None:
        """Bring the file up to this moment."""
        self._interrupt()
        self.runner.settle()
        self._recorder.flush()

    def close(self) -> None:
        """Finish the replay."""
        with self._recorder:
            if hasattr(self, "runner"):
                self._interrupt()
                self.runner.settle()

    def left_out(self) -> list[str]:
        """Return a line for each of the first few checks that no longer hold."""
        lines = [f"{each} (left out of this recording)" for each in self.broken[:_MAX_LISTED]]
        more = len(self.broken) - len(lines)
        return [*lines, f"... and {more} more checks"] if more else lines

    def naming_replay(self, error: RuleCrashed) -> RuleCrashed:
        """Return the error, saying where the run that led to it is."""
        named = RuleCrashed(f"{error}\nThe replay up to there is {short_path(self.path)}")
        named.__cause__ = error.__cause__
        return named

    def _catch_up(self, played: list[Played], until_ms: int) -> None:
        """Run each line at the time that it first ran, however the content has changed."""
        for start_ms, end_ms, written in played:
            if (line := self.runner.parser.parse(written, recorded=True)) is not None:
                self.runner.advance_to(start_ms)
                if (failure := self.play(_shortened(line, end_ms - start_ms))) is not None:
                    self.broken.append(failure)
        self.runner.advance_to(until_ms)
        # Broken checks stay on the list, so that undoing an edit brings them back.
        self.played = played

    def _steps(self, line: Line) -> Steps:
        runner, start_ms = self.runner, self.world.ms
        runner.settle()
        if not (line.is_check or isinstance(line.step, Wait)):
            runner.run(line)
            return None
        earlier, held = len(runner.failures), False
        self._holding = True
        try:
            yield from runner.stepping(line)
            # An addon's errors are on the same list.
            failure = next((f for f in runner.failures[earlier:] if f.text == line.text), None)
            held = failure is None
            return failure
        finally:
            self._holding = False
            if held and line.is_check:
                self.on_line(start_ms, line.text)
            elif self.world.ms > start_ms:
                self.on_line(start_ms, f"wait {text.duration(self.world.ms - start_ms)}")

    def _interrupt(self) -> None:
        steps, self._under_way = self._under_way, None
        if steps is not None:
            steps.close()


def _length_ms(line: Line) -> int:
    step = line.step
    return step.within_ms if isinstance(step, WaitFor) else getattr(step, "duration_ms", 0)


def _shortened(line: Line, left_ms: int) -> Line:
    """Return the line with only that long to wait. Any other line is returned as it is."""
    left_ms = max(left_ms, 0)
    if isinstance(line.step, WaitFor):
        return dataclasses.replace(line, step=dataclasses.replace(line.step, within_ms=left_ms))
    if isinstance(line.step, Wait):
        return dataclasses.replace(line, step=Wait(left_ms))
    return line
