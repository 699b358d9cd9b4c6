"""The events that checks look back on, packed so that a long run stays small."""

from __future__ import annotations

import pickle
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec

from drypull_core.feed.events.base import Event

_BLOCK_EVENTS = 8192
_BLOCK_END = attrgetter("end")


class Block(NamedTuple):
    """The events from one index up to another, compressed."""

    start: int
    end: int
    classes: dict[str, type[Event]]
    packed: bytes


class History:
    """Events by their index in the run. Those before the last `forget` are gone."""

    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._recent: list[Event] = []
        self._recent_start = 0
        self.end = 0
        """The index that the next event will have."""

    def extend(self, events: list[Event]) -> None:
        """Add events."""
        self._recent += events
        self.end += len(events)
        if len(self._recent) >= _BLOCK_EVENTS:
            self.pack()

    def pack(self) -> None:
        """Pack the latest events into a block."""
        if self._recent:
            classes = {each.type: type(each) for each in self._recent}
            rows = [(each.type, msgspec.structs.astuple(each)) for each in self._recent]
            packed = zlib.compress(pickle.dumps(rows), 1)
            self._blocks.append(Block(self._recent_start, self.end, classes, packed))
            self._recent_start, self._recent = self.end, []

    def forget(self, before: int) -> None:
        """Let go of whole blocks of events that end at or before an index."""
        self._blocks = [block for block in self._blocks if block.end > before]

    def since(self, start: int, kind: str) -> Iterator[tuple[int, Event]]:
        """Yield each event of one type from an index on, with its index."""
        for block in self._blocks[self._block_at(start) :]:
            if kind in block.classes:
                rows = pickle.loads(zlib.decompress(block.packed))
                for index, (found, values) in enumerate(rows, block.start):
                    if found == kind and index >= start:
                        yield index, _rebuild(block.classes[kind], values)
        skip = max(start - self._recent_start, 0)
        for index, event in enumerate(self._recent[skip:], self._recent_start + skip):
            if event.type == kind:
                yield index, event

    def cost(self, start: int) -> int:
        """Return how many events `since` goes through. A block is unpacked whole."""
        number = self._block_at(start)
        if number < len(self._blocks):
            return self.end - self._blocks[number].start
        return self.end - max(start, self._recent_start)

    def _block_at(self, index: int) -> int:
        return bisect_right(self._blocks, index, key=_BLOCK_END)


def _rebuild(kind: type[Event], values: tuple[Any, ...]) -> Event:
    return kind(**dict(zip(kind.__struct_fields__, values, strict=True)))
