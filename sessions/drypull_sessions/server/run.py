"""One world, with its recording and what it takes to play it again.

A session's recording always verifies: a check is recorded once it has held, and a wait once it is
over. So a check that fails, or a wait that is cut short, leaves only the time that passed.
"""

from __future__ import annotations

import dataclasses
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from drypull_core.engine.scenario import Scenario
from drypull_core.engine.world import World
from drypull_core.feed.events.base import Event
from drypull_core.script.checks import Failure
from drypull_core.script.runner import Runner
from drypull_core.script.steps import Line, Wait, WaitFor
from drypull_core.support import limits, text
from drypull_core.support.errors import BadInput, RuleCrashed, short_path
from drypull_replays.format.index import is_plain_wait
from drypull_replays.format.recorder import Recorder
from drypull_sessions.server import checkpoints
from drypull_sessions.server.checkpoints import Checkpoint, Played

RECENT_EVENTS = 2000
_MAX_LISTED = 3

Steps = Generator[None, None, Failure | None]


class Past(NamedTuple):
    """What a new run can take over from an earlier one with the same scenario and seed."""

    run: Run
    checkpoints: list[Checkpoint]
    """It goes on from the last of these."""


class Run:
    """A world that is being recorded. It starts at time 0, or at a checkpoint of a `past` run."""

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        path: Path,
        force: bool = False,
        past: Past | None = None,
    ) -> None:
        self.scenario, self.seed, self.path = scenario, seed, path
        self.played: list[Played] = []
        self.recent: deque[Event] = deque(maxlen=RECENT_EVENTS)
        self.broken: list[Failure] = []
        """The checks among `played` that no longer hold."""
        self._checkpoints: list[Checkpoint] = []
        self._checkpoint_due_ms = checkpoints.EVERY_MS
        self._goal_ms = 0
        """The moment that `repeating` plays up to."""
        self._unsent: list[Event] | None = None
        """None until `take_events` is first called: a welcome covers all before that."""
        self._under_way: Steps | None = None
        self._holding = self._repeating = False
        self._recorder = Recorder(path, scenario, seed, live=True, force=force)
        with self._starting():
            if past is None or not self._resume(past):
                self.runner = Runner(scenario, seed, [self])

    @property
    def world(self) -> World:
        """The world as it stands."""
        return self.runner.world

    def on_line(self, ms: int, text: str) -> None:
        """Take a line from the runner."""
        if self._holding:
            return
        self._recorder.on_line(ms, text)
        if not (self._repeating or is_plain_wait(text)):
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
        self._checkpoint_if_due()

    def repeating(self, played: Sequence[Played], until_ms: int) -> Generator[None, None, None]:
        """Run those of an earlier run's lines that this one has not, then go on to `until_ms`.

        Each runs at the time that it first did, however the content has changed. This yields
        after every tick and line.
        """
        self._repeating, self._goal_ms = True, until_ms
        parsed: dict[str, Line | None] = {}  # A player gives the same few commands many times.
        with self._starting():
            for each in played[len(self.played) :]:
                yield from self._repeat(each, parsed)
            yield from self._ticks_until(until_ms)
        self._repeating = False

    def past_for(self, played: Sequence[Played], until_ms: int) -> Past | None:
        """Return how much of a run of these lines need not be played again, if any."""
        for number, each in reversed(list(enumerate(self._checkpoints))):
            if each.leads_to(played, until_ms):
                return Past(self, self._checkpoints[: number + 1])
        return None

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

    def discard(self) -> None:
        """Stop recording, and delete the replay."""
        with suppress(BadInput, OSError):
            self.close()
        with suppress(OSError):
            if self.path.is_file():
                self.path.unlink()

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

    @contextmanager
    def _starting(self) -> Iterator[None]:
        """Keep the replay of a crash, but not that of a run which could not be begun."""
        try:
            yield
        except RuleCrashed as error:
            self.close()
            raise self.naming_replay(error) from error.__cause__
        except BadInput:
            self.discard()
            raise

    def _resume(self, past: Past) -> bool:
        last = past.checkpoints[-1]
        try:
            runner = last.runner.restore()
        except Exception:  # A plugin's own objects can fail to unpickle in any way.
            return False
        if not self._recorder.resume(past.run.path, last.bookmark):
            return False
        self.runner, runner.sinks = runner, [self]
        self.played, self.broken = past.run.played[: last.played], past.run.broken[: last.broken]
        self.recent += last.recent
        self._checkpoints = past.checkpoints
        self._checkpoint_due_ms = last.ms + checkpoints.EVERY_MS
        return True

    def _checkpoint_if_due(self, waiting_since_ms: int | None = None) -> None:
        now_ms = self.world.ms
        if now_ms < self._checkpoint_due_ms:
            return
        self._checkpoint_due_ms = now_ms + checkpoints.gap_ms(self._goal_ms - now_ms)
        if (snapshot := self.runner.snapshot(waiting_since_ms)) is not None:
            bookmark, recent = self._recorder.bookmark(), tuple(self.recent)
            self._checkpoints.append(
                Checkpoint(now_ms, snapshot, bookmark, recent, len(self.played), len(self.broken))
            )
            checkpoints.thin(self._checkpoints)

    def _ticks_until(self, ms: int) -> Iterator[None]:
        while self.world.ms < ms:
            self.tick()
            yield

    def _repeat(self, played: Played, parsed: dict[str, Line | None]) -> Iterator[None]:
        if played.text not in parsed:
            parsed[played.text] = self.runner.parser.parse(played.text, recorded=True)
        if (line := parsed[played.text]) is not None:
            yield from self._ticks_until(played.start_ms)
            failure = yield from self._steps(_shortened(line, played.end_ms - played.start_ms))
            if failure is not None:
                self.broken.append(failure)
        # A broken check stays on the list, so that undoing an edit brings it back.
        self.played.append(played)
        yield

    def _steps(self, line: Line) -> Steps:
        runner, start_ms = self.runner, self.world.ms
        runner.settle()
        if not (line.is_check or isinstance(line.step, Wait)):
            runner.run(line)
            return None
        earlier, held = len(runner.failures), False
        self._holding = True
        try:
            for _ in runner.stepping(line):
                self._checkpoint_if_due(start_ms)
                yield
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
            if line.is_check and self._checkpoints and self._checkpoints[-1].ms > start_ms:
                # Those inside a `wait for` are of no use to a rewind that lands after it.
                self._checkpoint_due_ms = self.world.ms + limits.TICK_MS

    def _interrupt(self) -> None:
        steps, self._under_way = self._under_way, None
        if steps is not None:
            steps.close()


def over_by(played: Sequence[Played], ms: int) -> list[Played]:
    """Return the lines that had ended by a moment."""
    return [each for each in played if each.end_ms <= ms]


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
