"""A new run on its way to the moment of a restart, a rewind or an edit."""

from __future__ import annotations

import time
from collections.abc import Generator, Iterator
from typing import NamedTuple

from drypull_core.engine.scenario import Scenario
from drypull_sessions import wire
from drypull_sessions.server.recordings import Recordings
from drypull_sessions.server.run import Run, over_by

_SLICE_S = 0.005
_REPORT_EVERY_S = 0.1


class Goal(NamedTuple):
    """The run that a session is to go on in."""

    cause: wire.Cause
    scenario: Scenario
    seed: int
    until_ms: int | None = None
    """None for the present moment, with whatever is played while the new run catches up."""
    repeats_lines: bool = True


class Rerun:
    """Plays a new run a slice at a time, while the old one is still the session's."""

    def __init__(self, goal: Goal, old: Run, recordings: Recordings) -> None:
        self.goal, self._old = goal, old
        past = None
        if goal.scenario is old.scenario and goal.seed == old.seed and goal.repeats_lines:
            past = old.past_for(over_by(old.played, self._until_ms), self._until_ms)
        self.run = recordings.begin(goal.scenario, goal.seed, past)
        self._steps = self._catch_up()
        self._report_due_s = time.perf_counter() + _REPORT_EVERY_S
        self.has_reported = False

    @property
    def _until_ms(self) -> int:
        return self._old.world.ms if self.goal.until_ms is None else self.goal.until_ms

    def advance(self) -> bool:
        """Work for one slice, and return whether the new run has arrived."""
        return finishes_in_a_slice(self._steps)

    def progress(self) -> wire.Progress | None:
        """Return how far it has got, if it is time to say so again."""
        if time.perf_counter() < self._report_due_s:
            return None
        self._report_due_s, self.has_reported = time.perf_counter() + _REPORT_EVERY_S, True
        return wire.Progress(self.goal.cause, self.run.world.ms, self._until_ms)

    def abandon(self) -> None:
        """Stop, and delete the unfinished recording."""
        self._steps.close()
        self.run.discard()

    def _catch_up(self) -> Generator[None, None, None]:
        while self.goal.repeats_lines:
            played = over_by(self._old.played, self._until_ms)
            if len(played) == len(self.run.played) and self.run.world.ms >= self._until_ms:
                return
            yield from self.run.repeating(played, self._until_ms)


def finishes_in_a_slice(steps: Iterator[object]) -> bool:
    """Take steps for as long as the sockets can wait, and return whether that was all of them."""
    deadline_s = time.perf_counter() + _SLICE_S
    return all(time.perf_counter() < deadline_s for _ in steps)
