"""Where two runs diverge, in the game's words."""

from __future__ import annotations

import difflib
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from drypull_core.feed.catalog import Catalog
from drypull_core.feed.events.base import Event
from drypull_core.feed.words import Narrator
from drypull_core.script.matching import literal
from drypull_core.support import text
from drypull_replays.compare.divergence import WINDOW_EVENTS, Divergence, Fields

_CONSEQUENCES = frozenset(
    {"damage", "heal", "missed", "died", "pushed", "teleported", "money", "aura_applied", "ended"}
)
"""What a player would notice. The first difference is often only a step towards one of these."""
_IDENTIFYING = ("actor", "spell", "aura", "gate", "quest")
_MAX_VALUE_CHARACTERS = 60

Pair = tuple[Event | None, Event | None]


@dataclass(frozen=True)
class Difference:
    """An event that changed, is new, or no longer happens."""

    ms: int
    """The earliest time at which it shows, in either run."""
    type: str
    words: str
    fields: str
    """The old and new values, or all the values of an event that only one run has."""
    names: frozenset[str]
    """The content keys that it mentions."""


class Explainer:
    """Words for the events of two runs. Let each narrator meet its run's actors first."""

    def __init__(self, fields: Fields, catalog: Catalog, old: Narrator, new: Narrator) -> None:
        self._fields, self._catalog = fields, catalog
        self._old, self._new = old, new

    def differences(self, divergence: Divergence, most: int = 2) -> list[Difference]:
        """Return the first difference, then the consequences that follow it, `most` in all."""
        first, *rest = self._unequal_pairs(divergence)
        if _either(first).type in _CONSEQUENCES:
            most -= 1
        following = [pair for pair in rest if _either(pair).type in _CONSEQUENCES]
        return [self._describe(*pair) for pair in (first, *following)[: max(most, 1)]]

    def _unequal_pairs(self, divergence: Divergence) -> list[Pair]:
        # An unpaired event near the end of a full window may have its match just beyond it.
        sides = (divergence.old, divergence.new)
        seen_ms = min((side[-1].ms for side in sides if len(side) == WINDOW_EVENTS), default=None)
        places = {id(each): (each.ms, n) for side in sides for n, each in enumerate(side)}
        unequal = sorted(
            self._aligned(*sides), key=lambda pair: min(places[id(each)] for each in pair if each)
        )
        trusted = [
            pair
            for pair in unequal[1:]
            if all(pair) or seen_ms is None or _earliest_ms(pair) < seen_ms
        ]
        return unequal[:1] + trusted

    def _aligned(self, old: list[Event], new: list[Event]) -> Iterator[Pair]:
        """Pair each event that differs with the one that stands for it in the other run."""
        old_keys, new_keys = ([self._identity(each) for each in side] for side in (old, new))
        # Pair the common start by position: difflib might pair like events that are far apart.
        alike = _alike(old_keys, new_keys)
        yield from self._changed(old[:alike], new[:alike])
        old, new = old[alike:], new[alike:]
        timed = [
            [(each.ms, key) for each, key in zip(side, keys[alike:], strict=True)]
            for side, keys in ((old, old_keys), (new, new_keys))
        ]
        gone: list[Event] = []
        come: list[Event] = []
        matcher = difflib.SequenceMatcher(None, timed[0], timed[1], autojunk=False)
        for action, old_from, old_to, new_from, new_to in matcher.get_opcodes():
            if action == "equal":
                yield from self._changed(old[old_from:old_to], new[new_from:new_to])
            else:
                gone += old[old_from:old_to]
                come += new[new_from:new_to]
        yield from self._leftovers(gone, come)

    def _changed(self, old: list[Event], new: list[Event]) -> Iterator[Pair]:
        return (pair for pair in zip(old, new, strict=True) if not self._fields.same(*pair))

    def _leftovers(self, gone: list[Event], come: list[Event]) -> Iterator[Pair]:
        """Pair what moved in time or in order, or happened at the same moment to someone else."""
        for old in gone:
            key = self._identity(old)
            same_moment = (new for new in come if (new.type, new.ms) == (old.type, old.ms))
            same_thing = (new for new in come if self._identity(new) == key)
            twin = min(
                (*same_thing, *same_moment), key=lambda new: abs(new.ms - old.ms), default=None
            )
            if twin is not None:
                come.remove(twin)
            yield old, twin
        yield from ((None, new) for new in come)

    def _identity(self, event: Event) -> tuple[str, ...]:
        return (event.type, *self._names(event, many=False))

    def _names(self, event: Event, many: bool = True) -> Iterator[str]:
        for name, field in self._catalog.events[event.type].fields.items():
            value = getattr(event, name, None)
            if field.kind in _IDENTIFYING and value is not None and (many or not field.many):
                yield from map(str, value) if isinstance(value, tuple) else (str(value),)

    def _describe(self, old: Event | None, new: Event | None) -> Difference:
        event = _either((old, new))
        if old and new:
            changed = self._fields.differing(old, new)
            was, now = self._old.words(old), self._new.words(new)
            words = _was(was, now)
            if old.ms != new.ms:
                words += f", was at {text.clock(old.ms)}"
            elif was == now and changed:
                first = changed[0]
                words += f", with {first} {_value(new, first)}, was {_value(old, first)}"
            values = ", ".join(f"{n} {_value(old, n)} -> {_value(new, n)}" for n in changed)
            values = values or "the same, but at another place in the order of that tick"
        else:
            words = f"New: {self._new.words(new)}" if new else f"Gone: {self._old.words(event)}"
            names = self._fields.by_type[event.type][1:]
            values = " ".join(f"{name}={_value(event, name)}" for name in names)
        return Difference(
            _earliest_ms((old, new)),
            event.type,
            f"{text.clock(event.ms)} {words.strip()}",
            textwrap.shorten(text.one_line(f"{event.type}: {values}"), 200, placeholder=" ..."),
            frozenset(name for each in (old, new) if each for name in self._names(each)),
        )


def _was(old: str, new: str) -> str:
    """Return the new words, then those of the old that differ."""
    if old == new:
        return new
    old_words, new_words = old.split(), new.split()
    start = _alike(old_words, new_words)
    if start < len(old_words) and old_words[start + 1 :] == new_words[start + 1 :]:
        return f"{new}, was {old_words[start].strip('(),')}"
    # An amount makes sense of what follows it. A label, such as a row's "2:", does not.
    if start < len(old_words) and old_words[start][0].isdigit() and old_words[start][-1] != ":":
        return f"{new}, was {' '.join(old_words[start:])}"
    return f'{new}, was "{old}"'


def _alike(old: Sequence[object], new: Sequence[object]) -> int:
    """Return how many items two sequences begin with in common."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((number for number, (a, b) in pairs if a != b), min(len(old), len(new)))


def _value(event: Event, name: str) -> str:
    value: Any = getattr(event, name, None)
    written = literal(value)
    if len(written) > _MAX_VALUE_CHARACTERS:
        return written[: _MAX_VALUE_CHARACTERS - 3] + "..."
    return written


def _either(pair: Pair) -> Event:
    event = pair[1] or pair[0]
    assert event is not None
    return event


def _earliest_ms(pair: Pair) -> int:
    return min(each.ms for each in pair if each)
