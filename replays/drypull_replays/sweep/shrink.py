"""Cutting a failing run's random play down to the few lines that matter."""

from __future__ import annotations

from collections.abc import Iterator

from drypull_core.engine.verbs import Command
from drypull_core.support import text
from drypull_core.support.limits import TICK_MS, whole_ticks
from drypull_replays.sweep.explorer import wait_line
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.result import Fault, Task
from drypull_replays.sweep.trial import Trial

Lines = list[str]

_MAX_ATTEMPTS = 1500
_MAX_LINES_PAIRED = 12
_POSITIONING = ("move", "go to", "gm place")


def shrunk(plan: Plan, task: Task, fault: Fault) -> tuple[Lines, Fault]:
    """Return the least random play found that fails in the same way, and how it fails."""
    trial = Trial(plan, task)
    trial.run()
    shrinker = _Shrinker(plan, task, fault)
    play = shrinker.shrink(trial.played)
    return play, shrinker.faults.get(tuple(play), fault)


class _Shrinker:
    """Tries ever smaller lists of lines, and keeps those that still fail in the same way."""

    def __init__(self, plan: Plan, task: Task, fault: Fault) -> None:
        self._plan, self._task, self._title = plan, task, fault.title
        self._tried: dict[tuple[str, ...], Lines | None] = {}
        self.faults: dict[tuple[str, ...], Fault] = {}

    def shrink(self, lines: Lines) -> Lines:
        """Return the smallest failing lines that were found."""
        best = self._reduce(lines)
        # Walking and waiting into position takes many lines, none of which can go by itself.
        while self._plan.method.staging:
            cuts = range(len(best), 1, -1)
            staged = (self._fails([*self._staged(best[:n]), *best[n:]]) for n in cuts)
            smaller = (self._reduce(each) for each in staged if each is not None)
            found = next((each for each in smaller if len(each) < len(best)), None)
            if found is None:
                break
            best = found
        return best

    def _staged(self, lines: Lines) -> Lines:
        """Return the lines without their walks and waits, then a `gm place` for all who moved."""
        steps = self._plan.variants[self._task.variant].parser.parse_all(enumerate(lines, 1))
        kept = [
            line.text
            for line in steps
            if isinstance(line.step, Command) and line.step.verb.name not in _POSITIONING
        ]
        start, end = self._positions(kept), self._positions(lines)
        return [*kept, *(f"gm place {key} {at}" for key, at in end.items() if start.get(key) != at)]

    def _positions(self, lines: Lines) -> dict[str, str]:
        trial = Trial(self._plan, self._task, lines)
        trial.run()
        if trial.world is None:
            return {}
        several_maps = len(trial.world.places) > 1
        return {
            key: f"{each.at[0]} {each.at[1]}" + (f" {each.map}" if several_maps else "")
            for key, each in trial.world.actors.items()
        }

    def _reduce(self, lines: Lines) -> Lines:
        while True:
            before, lines = lines, self._without_chunks(lines)
            for simpler in (_without_pairs, _with_shorter_waits):
                while (found := self._first_failing(simpler(lines))) is not None:
                    lines = found
            if lines == before:
                return lines

    def _without_chunks(self, lines: Lines) -> Lines:
        size = max(len(lines) // 2, 1)
        while size:
            start = 0
            while start < len(lines):
                found = self._fails([*lines[:start], *lines[start + size :]])
                if found is None:
                    start += size
                else:
                    lines = found
            size //= 2
        return lines

    def _first_failing(self, candidates: Iterator[Lines]) -> Lines | None:
        return next((each for each in map(self._fails, candidates) if each is not None), None)

    def _fails(self, lines: Lines) -> Lines | None:
        """Return the lines that ran up to the fault, or None when it did not happen."""
        key = tuple(_joined_waits(lines))
        if key not in self._tried and len(self._tried) < _MAX_ATTEMPTS:
            trial = Trial(self._plan, self._task, key)
            same = [each for each in trial.run().faults if each.title == self._title]
            self._tried[key] = trial.played if same else None
            if same:
                self.faults[tuple(trial.played)] = same[0]
        return self._tried.get(key)


def _wait_ms(line: str) -> int:
    return text.parse_duration(line.split()[1]) if line.startswith("wait ") else 0


def _joined_waits(lines: Lines) -> Lines:
    joined: Lines = []
    for line in lines:
        if joined and _wait_ms(line) and _wait_ms(joined[-1]):
            line = wait_line(_wait_ms(joined.pop()) + _wait_ms(line))
        joined.append(line)
    return joined


def _without_pairs(lines: Lines) -> Iterator[Lines]:
    """Two lines may undo each other, so that neither can go alone."""
    for last in range(len(lines) if len(lines) <= _MAX_LINES_PAIRED else 0):
        for first in range(last):
            yield [line for n, line in enumerate(lines) if n not in (first, last)]


def _with_shorter_waits(lines: Lines) -> Iterator[Lines]:
    for n, line in enumerate(lines):
        if (wait_ms := _wait_ms(line)) > TICK_MS:
            yield [*lines[:n], wait_line(whole_ticks(wait_ms // 2)), *lines[n + 1 :]]
