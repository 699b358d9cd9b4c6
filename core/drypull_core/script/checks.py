"""Judging `expect` and `wait for` against what has happened."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from drypull_core.addons.guids import Guid
from drypull_core.addons.table import EVENTS as ADDON_EVENTS
from drypull_core.addons.widgets import Widget
from drypull_core.feed.events.base import Event
from drypull_core.feed.view import View
from drypull_core.schema import Content
from drypull_core.script.actor_fields import actor_values
from drypull_core.script.addon_checks import ROOM, AddonRows, frame_values
from drypull_core.script.event_index import EventIndex, Row
from drypull_core.script.history import History
from drypull_core.script.matching import failing, literal
from drypull_core.script.steps import Expect, ExpectActor, Pattern
from drypull_core.support import text
from drypull_core.support.errors import short_path

_EVENTS_WORTH_FORGETTING = 16_384
_MAX_EXPLANATIONS = 20
_WORDED_FIELDS = ("text", "name", "parent")
_SMALL_RUN_EVENTS = 5000
_SCANS_BEFORE_INDEXING = 8
"""An index holds its events unpacked, so only a type that is searched this often gets one."""


@dataclass(frozen=True)
class Failure:
    """A check that did not hold, or an addon's error."""

    ms: int
    text: str
    """The line as written."""
    cause: str
    file: str | None = None
    number: int | None = None

    def __str__(self) -> str:
        return self._sentence(" failed")

    def _sentence(self, verb: str) -> str:
        place = f"{short_path(self.file)}:{self.number}: " if self.file and self.number else ""
        return text.one_line(f"{place}{text.clock(self.ms)} `{self.text}`{verb}: {self.cause}")


@dataclass
class _Matches:
    """What one pattern has matched since the mark, as far as the events have been read."""

    read_to: int
    total: int = 0
    first: Row | None = None
    last: Row | None = None


class Checker:
    """The window of events that checks see, and the positions that they have reached in it."""

    def __init__(self, content: Content) -> None:
        self.history = History()
        self._addon_rows = AddonRows(content, self.history)
        self.matched: Row | None = None
        """The event that the last check to hold has matched."""
        self.window_start = 0
        """The position of the last `mark`."""
        self._after_match = 0
        self._matches: dict[Pattern, _Matches] = {}
        self._indexes: dict[str, EventIndex] = {}
        self._scanned: Counter[str] = Counter()
        self._explained = 0
        self._command = 0
        self._used: set[int] = set()
        self._searched: dict[Pattern, int] = {}
        self._forgotten = 0

    @property
    def end(self) -> int:
        """The position that the next event will have."""
        return self.history.end * ROOM

    def on_command(self) -> None:
        """Note that a command is about to run: `wait for` looks from here."""
        self._command = self.end
        self._used.clear()
        self._searched.clear()

    def mark(self) -> None:
        """Start a new window."""
        self.window_start = self._after_match = self.end
        self._matches.clear()
        needless = self._command // ROOM
        if needless - self._forgotten >= _EVENTS_WORTH_FORGETTING:
            self._forgotten = needless
            self._addon_rows.forget(needless)
            self.history.forget(needless)
            self.drop_indexes()

    def drop_indexes(self) -> None:
        """Free the memory that only speeds checks up."""
        self._indexes.clear()
        self._scanned.clear()

    def take(self, pattern: Pattern, start: int = 0) -> bool:
        """Use up the first match since the last command, and not before `start`."""
        start = start or self._searched.get(pattern, 0)
        for position, event in self.find(pattern, max(start, self._command)):
            if position not in self._used:
                self.matched = position, event
                self._used.add(position)
                self._searched[pattern] = position + 1
                return True
        return False

    def explain_wait(self, pattern: Pattern) -> str:
        """Say what came closest to a `wait for` that ran out."""
        return self._closest(pattern, self._command)

    def judge(self, expect: Expect) -> str | None:
        """Return why an expectation fails, or None when it holds."""
        pattern, count = expect.pattern, expect.count
        if count == "next":
            start = self._after_match
            matched = next(self.find(pattern, start), None)
        else:
            start = self.window_start
            matches = self._in_window(pattern, count_all=count != "some")
            if matches.first is not None and count not in ("some", matches.total):
                return f"{matches.total} matched, the first at {text.clock(matches.first[1].ms)}"
            matched = matches.first if count == "some" else matches.last
        if matched is None:
            return None if count == 0 else self._closest(pattern, start)
        self.matched, self._after_match = matched, matched[0] + 1
        return None

    def first_in_window(self, pattern: Pattern) -> Row | None:
        """Return the first match since the mark."""
        return self._in_window(pattern, count_all=False).first

    def find(self, pattern: Pattern, start: int) -> Iterator[Row]:
        """Yield each match from a position on."""
        kind, history = pattern.type, self.history
        self._scanned[kind] += history.cost(start // ROOM)
        if self._scanned[kind] > _SCANS_BEFORE_INDEXING * history.cost(0):
            index = self._indexes.setdefault(kind, EventIndex())
            index.extend(self._since(index.end, pattern), self.end)
            rows = index.candidates(start, pattern.tests)
        else:
            rows = self._since(start, pattern)
        return (row for row in rows if pattern.matches(row[1]))

    def _in_window(self, pattern: Pattern, count_all: bool) -> _Matches:
        """Read on from where the last check with this pattern stopped."""
        matches = self._matches.setdefault(pattern, _Matches(self.window_start))
        if matches.first is not None and not count_all:
            return matches
        start, matches.read_to = matches.read_to, self.end
        for row in self.find(pattern, start) if start < self.end else ():
            matches.first, matches.last = matches.first or row, row
            matches.total += 1
            if not count_all:
                matches.read_to = row[0] + 1
                break
        return matches

    def _since(self, start: int, pattern: Pattern) -> Iterator[tuple[int, Event]]:
        if pattern.type in ADDON_EVENTS:
            return self._addon_rows.since(start, pattern.type)
        found = self.history.since(-(-start // ROOM), pattern.type)
        return ((index * ROOM, event) for index, event in found)

    def _closest(self, pattern: Pattern, start: int) -> str:
        # Each search reads the whole window, so thousands of failures would take minutes.
        self._explained += self.history.cost(start // ROOM)
        if self._explained > _MAX_EXPLANATIONS * max(self.history.cost(0), _SMALL_RUN_EVENTS):
            return f"no {pattern.type} event matched"
        events = (event for _, event in self._since(start, pattern))
        # Tests written first usually say whom the event is about, so they weigh the most.
        closest = min(events, key=lambda event: _distance(pattern, event), default=None)
        if closest is None:
            return f"there was no {pattern.type} event"
        wrong = failing(pattern.tests, closest)
        if not wrong:
            return f"its match at {text.clock(closest.ms)} was used up by an earlier `wait for`"
        had = " ".join(f"{t.field}={_shown(getattr(closest, t.field, None))}" for t in wrong)
        return f"the closest, at {text.clock(closest.ms)}, had {had}"


def judge_actor(expect: ExpectActor, view: View) -> str | None:
    """Return why `expect actor` fails, or None when it holds."""
    if expect.actor not in view.actors:
        return f"{expect.actor} is not in the world"
    values = actor_values(view.actors[expect.actor])
    wrong = failing(expect.tests, values)
    has = " ".join(f"{test.field}={literal(getattr(values, test.field))}" for test in wrong)
    return f"{expect.actor} has {has}" if wrong else None


def judge_frames(pattern: Pattern, count: int | str, widgets: Sequence[Widget]) -> str | None:
    """Return why `expect addon_frame` fails, or None when it holds."""
    rows = [frame_values(each) for each in widgets]
    matches = [row for row in rows if not failing(pattern.tests, row)]
    if len(matches) == count or (matches and count == "some"):
        return None
    if matches:
        return f"{len(matches)} matched, the first {_widget_named(matches[0])}"
    closest = min(rows, key=lambda row: _distance(pattern, row), default=None)
    if closest is None:
        return "the addons show no widget"
    wrong = dict.fromkeys(test.field for test in failing(pattern.tests, closest))
    has = " ".join(f"{field}={literal(getattr(closest, field))}" for field in wrong)
    return f"of those visible, the closest is {_widget_named(closest)}, with {has}"


def _widget_named(row: Any) -> str:
    name = f"the {row.kind} {row.name}" if row.name else f"a {row.kind}"
    return f"{name} in {row.parent}" if row.parent else name


def _distance(pattern: Pattern, subject: object) -> tuple[int, list[bool], float]:
    """Order near misses: by the tests that fail, and then by how alike the wrong text is."""
    wrong, likeness = [], 0.0
    for test in pattern.tests:
        actual = getattr(subject, test.field, None)
        wrong.append(not test.holds(actual))
        if wrong[-1] and test.field in _WORDED_FIELDS and isinstance(actual, str):
            likeness += SequenceMatcher(None, str(test.value)[:80], text.plain(actual)[:80]).ratio()
    return sum(wrong), wrong, -likeness


def _shown(value: object) -> str:
    return f"{value} ({value.actor})" if isinstance(value, Guid) and value.actor else literal(value)
