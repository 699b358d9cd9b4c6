"""Playing one seed."""

from __future__ import annotations

import traceback
from collections.abc import Iterable, Sequence
from pathlib import PureWindowsPath

from drypull_core.engine.world import World
from drypull_core.feed.events.base import Event
from drypull_core.script.checks import Failure
from drypull_core.script.runner import Runner, Sink
from drypull_core.script.steps import Line, Wait
from drypull_core.support import text
from drypull_core.support.errors import RuleCrashed
from drypull_replays.sweep import watchdog
from drypull_replays.sweep.explorer import Explorer, wait_line
from drypull_replays.sweep.invariants import Broken, Invariants
from drypull_replays.sweep.plan import Plan
from drypull_replays.sweep.result import Fault, Meter, Result, Task
from drypull_replays.sweep.watchdog import Hung, Watchdog


def run(plan: Plan, task: Task) -> Result:
    """Play a seed by the plan. Whatever goes wrong is in the result."""
    return Trial(plan, task).run()


def deadly(task: Task) -> Result:
    """Return the result of a seed that no process survives."""
    fault = Fault("worker", "the worker process died", "it did so each time that it ran this seed")
    return Result(task, faults=(fault,))


class Trial:
    """One run, and what a shrinker needs to know of it afterwards."""

    def __init__(self, plan: Plan, task: Task, play: Sequence[str] | None = None) -> None:
        """With `play`, those lines stand in for the explorer's."""
        self._method, self._variant, self._play = plan.method, plan.variants[task.variant], play
        self.result = Result(task)
        self.played: list[str] = []
        """The random play, up to the fault if there was one."""
        self.world: World | None = None
        self._runner: Runner | None = None
        self._watchdog = Watchdog(self._method.timeout_ms / 1000)

    def run(self) -> Result:
        """Play it."""
        faults = []
        try:
            with self._watchdog.watching():
                if self._method.explore:
                    self._explore()
                else:
                    self._follow()
        except Hung as hung:
            faults.append(_hang(hung, self._method.timeout_ms, self.world.ms if self.world else 0))
        except Broken as broken:
            faults.append(broken.fault)
        except (Exception, SystemExit) as error:
            faults.append(_crash(error, self.world.ms if self.world else 0))
        failures = self._runner.failures if self._runner else []
        # A fight that outlasts the sweep's own `wait for` is undecided, which is no fault.
        checks = {each.title: each for each in map(_check, filter(_is_users, reversed(failures)))}
        self.result.faults = (*reversed(checks.values()), *faults)
        self.result.explored = len(self.played)
        return self.result

    def on_line(self, ms: int, text: str) -> None:
        """Count a line as progress."""
        self._watchdog.is_alive = True

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Get hold of the world, even if its start fails."""
        self.world = world
        self._watchdog.is_alive = True

    def _follow(self) -> None:
        self._start().run_all(self._variant.lines, last=True)

    def _explore(self) -> None:
        invariants = Invariants()
        runner = self._start(invariants)
        before, after = self._variant.around_play()
        runner.run_all(before)
        if runner.failures:
            return
        for line in self._random_play(runner):
            self._run_played(runner, line)
        invariants.check(runner.world)
        runner.run_all(after)

    def _start(self, *more: Invariants) -> Runner:
        sinks: list[Sink] = [self, Meter(self.result), *more]
        self._runner = Runner(self._variant.scenario, self.result.task.seed, sinks)
        return self._runner

    def _random_play(self, runner: Runner) -> Iterable[Line]:
        parser = self._variant.parser
        if self._play is not None:
            return parser.parse_all(enumerate(self._play, 1))
        return Explorer(runner.world, parser, self._method.staging).lines(self._method.limit_ms)

    def _run_played(self, runner: Runner, line: Line) -> None:
        began_ms = runner.world.ms
        self.played.append(line.text)
        try:
            runner.run(line)
        finally:
            if isinstance(line.step, Wait):
                self.played[-1] = wait_line(runner.world.ms - began_ms)


def _is_users(failure: Failure) -> bool:
    return failure.file is not None or not failure.text.startswith("wait for ended")


def _check(failure: Failure) -> Fault:
    place = _place(failure.file or "", failure.number)
    return Fault("check", f"{place}: {failure.text}", failure.cause, failure.ms)


def _crash(error: BaseException, ms: int) -> Fault:
    cause = (error.__cause__ if isinstance(error, RuleCrashed) else None) or error
    frame = traceback.extract_tb(cause.__traceback__)[-1]
    title = f"{_place(frame.filename, frame.lineno)}: {type(cause).__name__}"
    return Fault("crash", title, str(cause), ms)


def _hang(hung: Hung, timeout_ms: int, ms: int) -> Fault:
    """Its kind is `worker`, because such a seed is not run again to be saved or shrunk."""
    frames = traceback.extract_tb(hung.__traceback__)
    frame = next(each for each in reversed(frames) if each.filename != watchdog.__file__)
    place = _place(frame.filename, frame.lineno)
    detail = f"no tick ended for {text.duration(timeout_ms)}, in {place}"
    return Fault("worker", "the run hangs", detail, ms)


def _place(file: str, line: int | None) -> str:
    """Name a file without its folder, which differs from one machine to the next."""
    return PureWindowsPath(file).name + (f":{line}" if line else "")
