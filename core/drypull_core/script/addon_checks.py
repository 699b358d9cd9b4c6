"""`expect addon` and `expect addon_chat`: their patterns, and the rows that they look at."""

from __future__ import annotations

import heapq
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import itemgetter
from typing import Any

import msgspec

from drypull_core.addons import table
from drypull_core.addons.feed import FIRING_EVENTS, SHAPING_EVENTS, Watcher
from drypull_core.addons.guids import Guid
from drypull_core.engine.scenario import Scenario
from drypull_core.feed.catalog import FieldSchema
from drypull_core.feed.events.base import Event
from drypull_core.schema import Content
from drypull_core.script.history import History
from drypull_core.script.matching import FieldTest, read_tests
from drypull_core.script.names import Names, one_of
from drypull_core.script.steps import Pattern
from drypull_core.support.errors import BadInput

ROOM = 4
"""Positions for each event in the history: its own, then those of the addon events it fires."""

_GUID = re.compile(r"0x[0-9a-f]{16}", re.IGNORECASE)
_NUMBER = FieldSchema("int")
_ANYTHING = FieldSchema("any", nullable=True)


class AddonChat(Event, frozen=True, tag="addon_chat"):
    """A line that an addon wrote. Checks see it, but it is no part of the world or a replay."""

    text: str
    addon: str
    """The file's name, less `.lua`."""


@dataclass(frozen=True, slots=True)
class _OwnerTest(FieldTest):
    """Tests a guid by its owner's key, since a spawned actor's guid is not known in advance."""

    def holds(self, actual: Any) -> bool:
        return FieldTest.holds(self, actual.actor if isinstance(actual, Guid) else None)


def chat_pattern(words: Sequence[str], scenario: Scenario, names: Names) -> Pattern:
    """Read what follows `addon_chat`."""
    if not scenario.source.addons:
        raise BadInput("no addon runs here: add `addon FILE.lua` to the head, or pass --addon")
    stems = tuple(re.split(r"[/\\]", path)[-1].rsplit(".", 1)[0] for path in scenario.source.addons)
    fields = {
        "ms": _NUMBER,
        "text": FieldSchema("text"),
        "addon": FieldSchema("text", choices=stems),
    }
    return Pattern(AddonChat.type, read_tests(words, fields, AddonChat.type, names))


def event_pattern(words: Sequence[str], content: Content, names: Names) -> Pattern:
    """Read what follows `addon`."""
    if not words:
        raise BadInput("an event's name is missing, as in `expect addon SPELL_GO_SELF numHit=1`")
    event = one_of("addon event", words[0], table.EVENTS)
    if table.EVENTS[event].needs_player and content.player is None:
        raise BadInput(f"the scenario has no `player`, so {event} never fires")
    fields = dict.fromkeys(("ms", *table.EVENTS[event].arguments), _NUMBER)
    if "word" in fields:
        fields["word"] = FieldSchema("text", choices=table.WORDS)
    return Pattern(event, tuple(_test(word, event, fields, content, names) for word in words[1:]))


def _test(
    word: str, event: str, fields: dict[str, FieldSchema], content: Content, names: Names
) -> FieldTest:
    """Read one test. A guid, a spell's id and a result byte may each be given by name."""
    (test,) = read_tests([word], dict.fromkeys(fields, _ANYTHING), event, names)
    field, value = test.field, test.value
    if field.endswith("Guid"):
        return _guid_test(test, names)
    if not isinstance(value, str) or test.operator == "~" or field in ("ms", "word"):
        return read_tests([word], fields, event, names)[0]
    if re.fullmatch(r"0x[0-9a-f]{1,8}", value, re.IGNORECASE):
        return replace(test, value=int(value, 16))
    if field == "spellId":
        return replace(test, value=content.spells[one_of("spell", value, content.spells)].id)
    if field == "result":
        return replace(test, value=table.RESULT_BYTES[one_of("reason", value, table.RESULT_BYTES)])
    return read_tests([word], fields, event, names)[0]


def _guid_test(test: FieldTest, names: Names) -> FieldTest:
    field, value = test.field, test.value
    if test.operator not in ("=", "!="):
        raise BadInput(f"{field} can only be tested with = and !=")
    if value is None:
        return _OwnerTest(field, test.operator, None)
    if isinstance(value, str) and _GUID.fullmatch(value):
        return replace(test, value="0x" + value[2:].upper())
    if value == "":
        return test
    if not isinstance(value, str) or value.lower().startswith("0x"):
        raise BadInput(f"{field} is an actor, null, or 0x and 16 hex digits")
    return _OwnerTest(field, test.operator, names.check("actor", value))


class AddonRows:
    """The addon events of a run, worked out from its history only when a check asks for them."""

    def __init__(self, content: Content, history: History) -> None:
        self._history = history
        self._watcher = Watcher(content)
        self._read = 0
        self._rows: dict[str, list[tuple[int, Event]]] = {name: [] for name in table.EVENTS}

    def since(self, start: int, name: str) -> Iterator[tuple[int, Event]]:
        """Yield each firing of one event from a position on, with its position."""
        for index, event in self._unread({*SHAPING_EVENTS, *FIRING_EVENTS}, self._history.end):
            for place, fired in enumerate(self._watcher.feed((event,)), index * ROOM + 1):
                row = _row_class(fired.event)(*fired.args, ms=fired.ms)
                self._rows[fired.event].append((place, row))
        rows = self._rows[name]
        return (rows[n] for n in range(bisect_left(rows, start, key=itemgetter(0)), len(rows)))

    def forget(self, before: int) -> None:
        """Take what is needed from the events before an index, so that they can be let go."""
        for _, event in self._unread(set(SHAPING_EVENTS), before):
            self._watcher.follow(event)
        for rows in self._rows.values():
            del rows[: bisect_left(rows, before * ROOM, key=itemgetter(0))]

    def _unread(self, kinds: set[type[Event]], end: int) -> Iterator[tuple[int, Event]]:
        start, self._read = self._read, max(self._read, end)
        each_kind = [self._history.since(start, kind.type) for kind in kinds if start < end]
        return (pair for pair in heapq.merge(*each_kind, key=itemgetter(0)) if pair[0] < end)


@cache
def _row_class(name: str) -> type[Event]:
    arguments = table.EVENTS[name].arguments
    made: Any = msgspec.defstruct(name, arguments, bases=(Event,), tag=name, frozen=True)
    return made  # type: ignore[no-any-return]
