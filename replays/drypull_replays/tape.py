"""Any moment of a replay, in any order, at a cost that does not grow with its length."""

from __future__ import annotations

import contextlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import attrgetter

import msgspec

from drypull_core.feed.events.base import Event
from drypull_core.feed.fold import fold_all
from drypull_core.feed.view import View
from drypull_core.support.errors import BadInput
from drypull_replays.format import parts
from drypull_replays.format.header import FOLD
from drypull_replays.format.index import Index, Indexer
from drypull_replays.reader import Replay

_MS = attrgetter("ms")


class Tape:
    """A place in a replay, and the `view` there.

    Key frames divide the events into stretches, of which only a few are in memory. When the key
    frames are missing or stale, opening reads the file once to make new ones.
    """

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._rebuilt: list[bytes] = []
        fresh = replay.index is not None and replay.header.fold == FOLD
        self.index = replay.index if replay.index and fresh else self._rebuild()
        self._starts_ms = [0, *(ms for ms, _ in self.index.key_frames)]
        self._offsets = [0, *(offset for _, offset in self.index.key_frames), 0]
        self._stretch = lru_cache(maxsize=4)(self._read_stretch)
        self._number = self._folded = 0
        self.view = View()
        """After every event up to its `ms`. Seeking changes it in place, or replaces it."""
        self.seek(0)

    def seek(self, ms: int) -> View:
        """Go to a time, which is held to the replay's length."""
        ms = min(max(ms, 0), self.replay.end_ms)
        number = bisect_right(self._starts_ms, ms) - 1
        if number != self._number or ms < self.view.ms:
            self.view, self._number, self._folded = self._key_frame(number), number, 0
        events = self._stretch(number)
        stop = bisect_right(events, ms, key=_MS)
        fold_recorded(self.replay, self.view, events[self._folded : stop])
        self._folded, self.view.ms = stop, ms
        return self.view

    def after(self, ms: int) -> Iterator[Event]:
        """Yield the events later than `ms`, from the earliest on."""
        for number in range(max(bisect_right(self._starts_ms, ms) - 1, 0), len(self._starts_ms)):
            events = self._stretch(number)
            yield from events[bisect_right(events, ms, key=_MS) :]

    def before(self, ms: int) -> Iterator[Event]:
        """Yield the events earlier than `ms`, from the latest back."""
        for number in reversed(range(bisect_left(self._starts_ms, ms))):
            events = self._stretch(number)
            yield from reversed(events[: bisect_left(events, ms, key=_MS)])

    def between(self, after_ms: int, until_ms: int) -> list[Event]:
        """Return the events later than one time, and not later than another."""
        events = []
        for event in self.after(after_ms):
            if event.ms > until_ms:
                break
            events.append(event)
        return events

    def _read_stretch(self, number: int) -> list[Event]:
        chunks = self.replay.chunks(self._offsets[number], self._offsets[number + 1])
        return [event for _, chunk in chunks for event in self.replay.events_in(chunk)]

    def _key_frame(self, number: int) -> View:
        if not number:
            return View()
        if self._rebuilt:
            body = self._rebuilt[number - 1]
        else:
            body = self.replay.part_at(self._offsets[number], parts.Kind.KEY_FRAME).body
        with self.replay.blamed():
            return parts.decoded(parts.inflate(body), View)

    def _rebuild(self) -> Index:
        indexer, view = Indexer(), View()
        for part, chunk in self.replay.chunks():
            events = self.replay.events_in(chunk)
            fold_recorded(self.replay, view, events)
            indexer.add_events(events)
            if indexer.wants_key_frame:
                indexer.add_key_frame(part.end_ms, part.next_offset, len(view.actors))
                self._rebuilt.append(parts.deflate(msgspec.msgpack.encode(view), 1))
        for line in self.replay.lines():
            indexer.add_line(line.ms, line.text)
        return indexer.index


def fold_recorded(replay: Replay, view: View, events: Iterable[Event]) -> None:
    """Fold events that came from a file."""
    with following(replay):
        fold_all(view, events)


@contextlib.contextmanager
def following(replay: Replay) -> Iterator[None]:
    """Guard code that follows a file's events, which may name actors that never appeared."""
    try:
        yield
    except (KeyError, AttributeError, TypeError) as error:
        cause = f"the replay is damaged: an event does not follow from those before it ({error})"
        raise BadInput(cause, replay.path) from error
