"""The one way to run: a scenario, a seed and lines, into a new world.

Scripts, live sessions, verifying, restarts and branches all go through a `Runner`.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from drypull_core import wiring
from drypull_core.addons.lines import AddonLine
from drypull_core.engine import snapshot
from drypull_core.engine.scenario import Scenario
from drypull_core.engine.snapshot import Snapshot
from drypull_core.engine.verbs import Command
from drypull_core.engine.world import World
from drypull_core.feed.events.base import Event
from drypull_core.script.addon_checks import FRAME, AddonChat, any_frame_matches
from drypull_core.script.checks import Checker, Failure, judge_actor, judge_frames
from drypull_core.script.history import Block
from drypull_core.script.parser import RUN_TOO_LONG, Parser
from drypull_core.script.reloads import with_file_data
from drypull_core.script.steps import Expect, ExpectActor, Line, Mark, Stale, Wait, WaitFor
from drypull_core.script.weak_checks import Audit, WeakCheck
from drypull_core.support import exact, limits, text
from drypull_core.support.errors import BadInput, RuleCrashed, line_to_blame, short_path, unknown

if TYPE_CHECKING:
    from drypull_core.addons.host import AddonHost

Entry = tuple[int, str]
"""A line's text, after the time at which it began."""


class Sink(Protocol):
    """Watches a run. Sinks are told in order, so one that records goes before one that shows."""

    def on_line(self, ms: int, text: str) -> None:
        """Take a line that began at `ms`. The lines alone reproduce the run."""

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Take the events of the start, a command or a tick. A quiet tick has none."""


class Runner:
    """Runs lines against one world, and judges their checks.

    It runs the source's addons too, unless `run_addons` is false because a client does. Their
    errors join `failures`, and `on_addon` is told of all that they put in the log.
    """

    def __init__(
        self,
        scenario: Scenario,
        seed: int,
        sinks: Iterable[Sink] = (),
        on_addon: Callable[[AddonLine], object] | None = None,
        run_addons: bool = True,
    ) -> None:
        self.scenario = scenario
        self.sinks = list(sinks)
        self.parser = Parser(scenario)
        self.failures: list[Failure] = []
        self.checks_run = self.lines_begun = 0
        self.timed_out = False
        """Whether `run_all` has stopped at a `wait for` that ran out."""
        self._checker = Checker(scenario.content)
        self._audit = Audit(scenario, self._checker)
        self._remembers = True
        self._idle_since_ms: int | None = None
        self._line_failure: Failure | None = None
        self._on_addon = on_addon
        self._widgets_ruled_out: dict[str, tuple[Line, int]] = {}
        self._addons: AddonHost | None = None
        paths = scenario.source.addons if run_addons else ()
        addons = _addon_host(scenario) if paths else None
        self.world: World = self._guarded(wiring.new_world, scenario, seed)
        opening = self._guarded(self.world.start)
        self._publish(opening)
        if addons is not None:
            # As in the game, they load into a world that is already there.
            addons.feed(opening, 0)
            self._addons = addons
            self._take_addon_lines(addons.start())

    def run(self, line: Line) -> Failure | None:
        """Run one line to its end. Return its failure, which is also added to `failures`."""
        self._line_failure = None
        for _ in self.stepping(line):
            pass
        return self._line_failure

    def run_all(self, lines: Sequence[Line], last: bool = False) -> None:
        """Run lines until one's `wait for` runs out. A failed `expect` does not stop the rest.

        With `last`, no line will follow these, so events that no check will read are not kept.
        """
        final_check = max((n for n, line in enumerate(lines) if _looks_back(line)), default=-1)
        for index, line in enumerate(lines):
            self._remembers = not last or index <= final_check
            if self.run(line) is not None and isinstance(line.step, WaitFor):
                self.timed_out = True
                return

    def stepping(self, line: Line) -> Iterator[None]:
        """Run one line, yielding once a tick so that a host can stay responsive.

        Run it to its end: the line is recorded whole.
        """
        self.settle()
        if isinstance(line.step, Command):
            line = with_file_data(self.scenario, line, line.step)
        step, now_ms = line.step, self.world.ms
        if isinstance(step, Wait) and now_ms + step.duration_ms > limits.RUN_MS:
            raise BadInput(RUN_TOO_LONG, line.file, line.number)
        if isinstance(step, Expect):
            self._require_made(step, line)
        for sink in self.sinks:
            sink.on_line(now_ms, line.text)
        self.lines_begun += 1
        cause = None
        if isinstance(step, Wait):
            while self.world.ms < now_ms + step.duration_ms:
                self._step()
                yield
        elif isinstance(step, Expect | WaitFor) and step.pattern.type == FRAME:
            cause = yield from self._check_frames(step, line)
        elif isinstance(step, WaitFor):
            cause = yield from self._wait_for(step)
        else:
            cause = self._at_once(line)
        self.checks_run += line.is_check
        if cause is not None:
            self._line_failure = Failure(self.world.ms, line.text, cause, line.file, line.number)
            self.failures.append(self._line_failure)
        elif line.is_check and not _is_about_frames(line):
            self._audit.on_held(line, self.world.ms)

    def warnings(self) -> list[WeakCheck]:
        """Return the checks so far that could not have failed, and the misspelt client names."""
        found = self._audit.warnings()
        for name, (line, ms) in self._widgets_ruled_out.items():
            if self._addons is not None and not self._addons.has_made(name):
                cause = f"cannot fail, because no addon has made a widget named {name}"
                found.append(WeakCheck(ms, line.text, cause, line.file, line.number))
        return found

    def tick(self) -> None:
        """Let one tick pass outside any line, as live play does. It is recorded as a `wait`."""
        if self.world.ms >= limits.RUN_MS:
            raise BadInput("the run has reached the limit of 24 game hours")
        if self._idle_since_ms is None:
            self._idle_since_ms = self.world.ms
        self._step()

    def advance_to(self, ms: int) -> None:
        """Tick until the clock reads at least `ms`."""
        while self.world.ms < ms:
            self.tick()

    def settle(self) -> None:
        """Record the `wait` line for the ticks since the last line. Call it before closing."""
        since_ms, self._idle_since_ms = self._idle_since_ms, None
        if since_ms is not None:
            for sink in self.sinks:
                sink.on_line(since_ms, f"wait {text.duration(self.world.ms - since_ms)}")

    def snapshot(self, waiting_since_ms: int | None = None) -> Snapshot[Runner] | None:
        """Return a copy of the run, without its sinks, or None if it cannot be copied.

        Between two ticks of a wait, give the time at which that began: the copy is in no line, and
        counts the wait so far as idle ticks. A Lua state cannot be copied.
        """
        if self._addons is not None:
            return None
        self._checker.history.pack()
        self._checker.drop_indexes()
        bare = copy.copy(self)
        bare.sinks, bare._on_addon = [], None
        if waiting_since_ms is not None and waiting_since_ms < self.world.ms:
            bare._idle_since_ms = waiting_since_ms
        return snapshot.take(bare, unchanging=(Parser, Line, Block))

    def _require_made(self, expect: Expect, line: Line) -> None:
        for kind, name in expect.unproven:
            world = self.world
            made = world.places if kind == "map" else {*world.content.actors, *world.named_later}
            if name not in made:
                cause = f"{unknown(kind, name, made).cause} (no plugin has made it so far)"
                raise BadInput(cause, line.file, line.number)

    def _at_once(self, line: Line) -> str | None:
        match line.step:
            case Command() as command:
                self._checker.on_command()
                start, events = self._checker.end, self._guarded(self.world.apply, command)
                self._publish(events)
                self._audit.on_command(line, self.world.ms, events, start)
            case Stale(cause, is_check=False):
                self._checker.on_command()
                words = line.text.lower().split()
                words = words[2:] if words[0] == "as" else words
                name = " ".join(words[:2]) if words[0] == "gm" else words[0]
                self._publish(self.world.reject(name, cause))
                self._audit.on_command(line, self.world.ms, (), self._checker.end)
            case Stale(cause):
                return cause
            case Mark():
                self._checker.mark()
                self._audit.on_mark(self.world.ms)
            case Expect(pattern) if pattern.type == AddonChat.type and self._addons is None:
                return "addons do not run on this side; `run`, `verify` and pytest check their chat"
            case Expect() as expect:
                return self._checker.judge(expect)
            case ExpectActor() as expect_actor:
                return judge_actor(expect_actor, self.world.view())
        return None

    def _wait_for(self, step: WaitFor) -> Generator[None, None, str | None]:
        checker, start = self._checker, 0
        deadline_ms = min(self.world.ms + step.within_ms, limits.RUN_MS)
        # Most ticks have no event, and so nothing new to search.
        while (end := checker.end) == start or not checker.take(step.pattern, start):
            if self.world.ms >= deadline_ms:
                waited = text.duration(step.within_ms)
                return f"time ran out after {waited}; {checker.explain_wait(step.pattern)}"
            start = end
            # Before the tick, so that a host that breaks the wait off here loses no match.
            yield
            self._step()
        return None

    def _check_frames(
        self, step: Expect | WaitFor, line: Line
    ) -> Generator[None, None, str | None]:
        if self._addons is None:
            return "addons do not run on this side; `run`, `verify` and pytest check their frames"
        if isinstance(step, Expect):
            for test in step.pattern.tests if step.count == 0 else ():
                if test.field in ("name", "parent") and test.operator == "=" and test.value:
                    self._widgets_ruled_out.setdefault(test.value, (line, self.world.ms))
            return judge_frames(step.pattern, step.count, self._addons.visible())
        deadline_ms = min(self.world.ms + step.within_ms, limits.RUN_MS)
        while not any_frame_matches(step.pattern, self._addons.visible):
            if self.world.ms >= deadline_ms:
                cause = judge_frames(step.pattern, "some", self._addons.visible())
                return f"time ran out after {text.duration(step.within_ms)}; {cause}"
            yield
            self._step()
        return None

    def _step(self) -> None:
        self._publish(self._guarded(self.world.step))

    def _publish(self, events: list[Event]) -> None:
        for sink in self.sinks:
            sink.on_events(self.world, events)
        if not events and self._addons is None:
            return
        self._audit.on_events(events, self.world.entered)
        if self._addons is None:
            self._remember(events)
            return
        # One at a time, so that `expect next` finds a chat line after the event that caused it.
        self._take_addon_lines(self._addons.feed((), self.world.ms))
        for event in events:
            self._remember([event])
            self._take_addon_lines(self._addons.feed((event,), event.ms))

    def _remember(self, events: list[Event]) -> None:
        if events and self._remembers:
            self._checker.history.extend(events)

    def _take_addon_lines(self, lines: list[AddonLine]) -> None:
        for line in lines:
            path = Path(line.file)
            if line.kind == "chat":
                self._remember([AddonChat(line.text, path.stem, ms=line.ms)])
            elif line.kind == "error":
                what = f"addon {path.name}"
                self.failures.append(Failure(line.ms, what, line.text, line.file, line.number))
            elif line.is_typo:
                what = f"addon {path.name}"
                self._audit.note(WeakCheck(line.ms, what, line.text, line.file, line.number))
            if self._on_addon is not None:
                self._on_addon(line)

    def _guarded(self, call: Callable[..., Any], *args: Any) -> Any:
        try:
            with exact.arithmetic():
                return call(*args)
        except (Exception, SystemExit) as error:
            file, line = line_to_blame(error)
            when = text.clock(self.world.ms if hasattr(self, "world") else 0)
            place = f"{short_path(file)}:{line}"
            cause = f"{type(error).__name__}: {error}"
            raise RuleCrashed(f"a rule failed at {when}: {place}: {cause}") from error


def _looks_back(line: Line) -> bool:
    return line.is_check and not isinstance(line.step, ExpectActor)


def _is_about_frames(line: Line) -> bool:
    return isinstance(line.step, Expect | WaitFor) and line.step.pattern.type == FRAME


def _addon_host(scenario: Scenario) -> AddonHost:
    # Imported here, so that a run with no addon starts without them.
    from drypull_core.addons.host import AddonHost

    return AddonHost(scenario.content, scenario.source.addons)


def rerun(
    scenario: Scenario,
    seed: int,
    lines: Iterable[str],
    until_ms: int = 0,
    sinks: Iterable[Sink] = (),
    last: bool = False,
    on_addon: Callable[[AddonLine], object] | None = None,
    run_addons: bool = True,
) -> Runner:
    """Run recorded lines in a new world, then let time pass up to `until_ms`."""
    parsed = Parser(scenario).parse_all(enumerate(lines, 1), recorded=True)
    runner = Runner(scenario, seed, sinks, on_addon, run_addons)
    runner.run_all(parsed, last)
    runner.advance_to(until_ms)
    return runner


def lines_until(entries: Sequence[Entry], at_ms: int, end_ms: int) -> list[str]:
    """Return the lines that were over by `at_ms`, of a run that lasted until `end_ms`."""
    ends_ms = [*(ms for ms, _ in entries[1:]), end_ms]
    return [
        line
        for (start_ms, line), over_ms in zip(entries, ends_ms, strict=False)
        if (over_ms if line.lower().startswith("wait") else start_ms) <= at_ms
    ]
