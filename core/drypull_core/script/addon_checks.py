"""`expect addon`, `addon_chat` and `addon_frame`: their patterns, and what they look at."""

from __future__ import annotations

import heapq
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cache
from operator import itemgetter
from types import SimpleNamespace
from typing import Any

import msgspec

from drypull_core.addons import table
from drypull_core.addons.feed import FIRING_EVENTS, SHAPING_EVENTS, Watcher
from drypull_core.addons.guids import Guid
from drypull_core.addons.loading import toc
from drypull_core.addons.widgets import KINDS, Widget
from drypull_core.engine.scenario import Scenario
from drypull_core.feed.catalog import FieldSchema
from drypull_core.feed.events.base import Event
from drypull_core.schema import Content
from drypull_core.script.history import History
from drypull_core.script.matching import FieldTest, failing, read_tests
from drypull_core.script.names import Names, one_of
from drypull_core.script.steps import Pattern
from drypull_core.support import text
from drypull_core.support.errors import BadInput

ROOM = 256
"""Positions for each event in the history: its own, then those of the addon events it fires."""

FRAME = "addon_frame"
"""The type of a pattern for a widget, which is no event: it is judged as things are now."""

_GUID = re.compile(r"0x[0-9a-f]{16}", re.IGNORECASE)
_NUMBER = FieldSchema("int")
_TEXT = FieldSchema("text")
_FRAME_TEXTS = ("name", "parent", "text", "texture")
_FRAME_NUMBERS = ("value", "min", "max", "width", "height", "alpha")
_FRAME_DIGITS = 4
"""Lua's numbers are floats, so they are rounded before a test sees them."""
_ANYTHING = FieldSchema("any", nullable=True)


class AddonChat(Event, frozen=True, tag="addon_chat"):
    """A line that an addon wrote. Checks see it, but it is no part of the world or a replay."""

    text: str
    addon: str
    """Its file's name, less `.lua` or `.toc`."""


@dataclass(frozen=True, slots=True)
class _OwnerTest(FieldTest):
    """Tests a guid by its owner's key, since a spawned actor's guid is not known in advance."""

    def holds(self, actual: Any) -> bool:
        return FieldTest.holds(self, actual.actor if isinstance(actual, Guid) else None)


def _addon_field(scenario: Scenario) -> FieldSchema:
    paths = scenario.source.addons
    if not paths:
        raise BadInput("no addon runs here: add `addon FOLDER` to the head, or pass --addon")
    try:
        return FieldSchema("text", choices=tuple(each.name for each in toc.load_order(paths)))
    except BadInput:
        # Whoever runs the addons says what is wrong with them.
        return _TEXT


def frame_pattern(words: Sequence[str], scenario: Scenario, names: Names) -> Pattern:
    """Read what follows `addon_frame`."""
    fields = {
        **dict.fromkeys(_FRAME_TEXTS, FieldSchema("text", nullable=True)),
        **dict.fromkeys(_FRAME_NUMBERS, FieldSchema("decimal", nullable=True)),
        "kind": FieldSchema("text", choices=KINDS),
        "addon": _addon_field(scenario),
    }
    return Pattern(FRAME, read_tests(words, fields, FRAME, names))


def frame_values(widget: Widget) -> SimpleNamespace:
    """Return what `addon_frame` can test. Text has no colour codes, and no spaces at its ends."""
    values = SimpleNamespace(**msgspec.structs.asdict(widget))
    if widget.text is not None:
        values.text = text.plain(widget.text).strip()
    for name in _FRAME_NUMBERS:
        number = getattr(widget, name)
        if number is not None:
            setattr(values, name, Decimal(repr(round(number, _FRAME_DIGITS)).removesuffix(".0")))
    return values


def any_frame_matches(pattern: Pattern, visible: Callable[..., list[Widget]]) -> bool:
    """Tell whether a visible widget passes every test.

    `wait for` asks on every tick, so the host is left to rule out all that it can.
    """
    wanted = {test.field: test.value for test in pattern.tests if test.operator == "="}
    needs_text = any(t.field == "text" and t.operator != "!=" and t.value for t in pattern.tests)
    widgets = visible(needs_text, wanted.get("name"), wanted.get("kind"), wanted.get("parent"))
    return any(not failing(pattern.tests, frame_values(each)) for each in widgets)


def chat_pattern(words: Sequence[str], scenario: Scenario, names: Names) -> Pattern:
    """Read what follows `addon_chat`."""
    fields = {"ms": _NUMBER, "text": _TEXT, "addon": _addon_field(scenario)}
    return Pattern(AddonChat.type, read_tests(words, fields, AddonChat.type, names))


def event_pattern(words: Sequence[str], content: Content, names: Names) -> Pattern:
    """Read what follows `addon`."""
    if not words:
        raise BadInput("an event's name is missing, as in `expect addon SPELL_GO_SELF numHit=1`")
    if words[0].upper() in table.LOGIN_EVENTS:
        raise BadInput(f"only Lua hears {words[0].upper()}; test what the addon does then")
    event = one_of("addon event", words[0], table.EVENTS)
    if table.EVENTS[event].needs_player and content.player is None:
        raise BadInput(f"the scenario has no `player`, so {event} never fires")
    fields = dict.fromkeys(("ms", *table.EVENTS[event].arguments), _NUMBER)
    fields |= dict.fromkeys(table.TEXT_ARGUMENTS & fields.keys(), _TEXT)
    if "word" in fields:
        fields["word"] = FieldSchema("text", choices=table.WORDS)
    return Pattern(event, tuple(_test(word, event, fields, content, names) for word in words[1:]))


def _test(
    word: str, event: str, fields: dict[str, FieldSchema], content: Content, names: Names
) -> FieldTest:
    """Read one test. A guid, a spell's id and a result byte may each be given by name."""
    (test,) = read_tests([word], dict.fromkeys(fields, _ANYTHING), event, names)
    field, value = test.field, test.value
    if field.endswith(("Guid", "guid")):
        return _guid_test(test, names)
    if field in table.TEXT_ARGUMENTS:
        return read_tests([word], fields, event, names)[0]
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
        for index, event in self._unread(FIRING_EVENTS, self._history.end):
            for place, fired in enumerate(self._watcher.feed((event,)), index * ROOM + 1):
                row = _row_class(fired.event)(*fired.args, ms=fired.ms)
                self._rows[fired.event].append((place, row))
        rows = self._rows[name]
        return (rows[n] for n in range(bisect_left(rows, start, key=itemgetter(0)), len(rows)))

    def forget(self, before: int) -> None:
        """Take what is needed from the events before an index, so that they can be let go."""
        for _, event in self._unread(SHAPING_EVENTS, before):
            self._watcher.follow(event)
        self._watcher.skip_firing()
        for rows in self._rows.values():
            del rows[: bisect_left(rows, before * ROOM, key=itemgetter(0))]

    def _unread(self, kinds: Iterable[type[Event]], end: int) -> Iterator[tuple[int, Event]]:
        start, self._read = self._read, max(self._read, end)
        each_kind = [self._history.since(start, kind.type) for kind in kinds if start < end]
        return (pair for pair in heapq.merge(*each_kind, key=itemgetter(0)) if pair[0] < end)


@cache
def _row_class(name: str) -> type[Event]:
    arguments = table.EVENTS[name].arguments
    made: Any = msgspec.defstruct(name, arguments, bases=(Event,), tag=name, frozen=True)
    return made  # type: ignore[no-any-return]
