"""A chunk: the lines and events of a range of ticks, packed apart so that each reads alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from drypull_replays.format import parts

_ARRAY_32 = b"\xdd"


class RecordedLine(NamedTuple):
    """A script line, as it was written."""

    ms: int
    """When it began."""
    text: str
    position: int
    """How many of the run's events were recorded before it."""


class Chunk(msgspec.Struct, frozen=True, array_like=True):
    """The body of a chunk part."""

    count: int
    """How many events it holds."""
    packed_lines: bytes
    packed_events: bytes

    def lines(self) -> list[RecordedLine]:
        """Return the lines."""
        if not self.packed_lines:
            return []
        return parts.decoded(parts.inflate(self.packed_lines), list[RecordedLine])

    def events(self) -> bytes:
        """Return the events as one msgpack array."""
        array = parts.inflate(self.packed_events)
        if array[:5] != _array_start(self.count):
            raise parts.damaged("a chunk does not hold as many events as it says")
        return array


def pack(lines: Sequence[RecordedLine], count: int, events: Sequence[bytes], level: int) -> bytes:
    """Return a chunk's body. `events` holds the `items` of arrays of events, `count` in all."""
    packed_lines = parts.deflate(msgspec.msgpack.encode(lines), level) if lines else b""
    packed_events = parts.deflate(b"".join((_array_start(count), *events)), level)
    return msgspec.msgpack.encode(Chunk(count, packed_lines, packed_events))


def items(array: bytes) -> bytes:
    """Return a msgpack array less the bytes that give its length."""
    return array[{0xDC: 3, 0xDD: 5}.get(array[0], 1) :]


def _array_start(count: int) -> bytes:
    return _ARRAY_32 + (count % 2**32).to_bytes(4)
