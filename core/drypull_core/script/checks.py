"""Judging `expect` and `wait for` against what has happened."""

from __future__ import annotations

from dataclasses import dataclass

from drypull_core import text
from drypull_core.errors import short_path
from drypull_core.events.base import Event
from drypull_core.script.actor_fields import actor_values
from drypull_core.script.history import History
from drypull_core.script.matching import failing, literal
from drypull_core.script.steps import Expect, ExpectActor, Pattern
from drypull_core.view import View


@dataclass(frozen=True)
class Failure:
    """A check that did not hold."""

    ms: int
    text: str
    """The line as written."""
    cause: str
    file: str | None = None
    number: int | None = None

    def __str__(self) -> str:
        place = f"{short_path(self.file)}:{self.number}: " if self.file and self.number else ""
        return text.one_line(f"{place}{text.clock(self.ms)} `{self.text}` failed: {self.cause}")


class Checker:
    """The window of events that checks see, and the places that they have reached in it."""

    def __init__(self) -> None:
        self.history = History()
        self._mark = 0
        self._after_match = 0
        self._command = 0
        self._used: set[int] = set()

    def on_command(self) -> None:
        """Note that a command is about to run: `wait for` looks from here."""
        self._command = self.history.end
        self._used.clear()

    def mark(self) -> None:
        """Start a new window."""
        self._mark = self._after_match = self.history.end
        self.history.forget(self._command)

    def take(self, pattern: Pattern, start: int = 0) -> bool:
        """Use up the first match since the last command, and not before `start`."""
        for index, event in self.history.since(max(start, self._command), pattern.type):
            if index not in self._used and pattern.matches(event):
                self._used.add(index)
                return True
        return False

    def explain_wait(self, pattern: Pattern) -> str:
        """Say what came closest to a `wait for` that ran out."""
        return self._closest(pattern, self._command)

    def judge(self, expect: Expect) -> str | None:
        """Return why an expectation fails, or None when it holds."""
        pattern, count = expect.pattern, expect.count
        start = self._after_match if count == "next" else self._mark
        found = (
            pair for pair in self.history.since(start, pattern.type) if pattern.matches(pair[1])
        )
        first = next(found, None)
        if first is None:
            return None if count == 0 else self._closest(pattern, start)
        last, total = first[0], 1
        if isinstance(count, int):
            for last, _ in found:  # noqa: B007
                total += 1
            if total != count:
                return f"{total} matched, the first at {text.clock(first[1].ms)}"
        self._after_match = last + 1
        return None

    def _closest(self, pattern: Pattern, start: int) -> str:
        events = (event for _, event in self.history.since(start, pattern.type))
        # Tests written first usually say whom the event is about, so they weigh the most.
        closest = min(events, key=lambda event: _distance(pattern, event), default=None)
        if closest is None:
            return f"there was no {pattern.type} event"
        wrong = failing(pattern.tests, closest)
        if not wrong:
            return f"its match at {text.clock(closest.ms)} was used up by an earlier `wait for`"
        had = " ".join(f"{t.field}={literal(getattr(closest, t.field, None))}" for t in wrong)
        return f"the closest, at {text.clock(closest.ms)}, had {had}"


def judge_actor(expect: ExpectActor, view: View) -> str | None:
    """Return why `expect actor` fails, or None when it holds."""
    if expect.actor not in view.actors:
        return f"{expect.actor} is not in the world"
    values = actor_values(view.actors[expect.actor])
    wrong = failing(expect.tests, values)
    has = " ".join(f"{test.field}={literal(getattr(values, test.field))}" for test in wrong)
    return f"{expect.actor} has {has}" if wrong else None


def _distance(pattern: Pattern, event: Event) -> tuple[int, list[bool]]:
    wrong = [not test.holds(getattr(event, test.field, None)) for test in pattern.tests]
    return sum(wrong), wrong
