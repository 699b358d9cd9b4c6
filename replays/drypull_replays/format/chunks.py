"""A chunk: the lines and events of a range of ticks, packed apart so that each reads alone."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from drypull_core.support import limits
from drypull_core.support.errors import BadInput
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
        array = parts.inflate(self.packed_lines)
        if array[:1] == _ARRAY_32 and int.from_bytes(array[1:5]) > limits.CHUNK_LINES:
            raise BadInput(f"a replay chunk is over the limit of {limits.CHUNK_LINES:,} lines")
        return parts.decoded(array, list[RecordedLine])

    def events(self) -> bytes:
        """Return the events as one msgpack array."""
        array = parts.inflate(self.packed_events)
        if array[:5] != _array_start(self.count):
            raise parts.damaged("a chunk does not hold as many events as it says")
        _check_size(array, self.count)
        return array


def pack(lines: Sequence[RecordedLine], count: int, events: Sequence[bytes], level: int) -> bytes:
    """Return a chunk's body. `events` holds the `items` of arrays of events, `count` in all."""
    packed_lines = parts.deflate(msgspec.msgpack.encode(lines), level) if lines else b""
    array = b"".join((_array_start(count), *events))
    _check_size(array, count)
    return msgspec.msgpack.encode(Chunk(count, packed_lines, parts.deflate(array, level)))


def items(array: bytes) -> bytes:
    """Return a msgpack array less the bytes that give its length."""
    return array[{0xDC: 3, 0xDD: 5}.get(array[0], 1) :]


def _check_size(array: bytes, count: int) -> None:
    if not 0 <= count <= limits.CHUNK_EVENTS:
        raise BadInput(f"a replay chunk is over the limit of {limits.CHUNK_EVENTS:,} events")
    # Only an unusually large chunk is worth going through.
    events = parts.decoded(array, list[msgspec.Raw]) if len(array) > limits.EVENT_BYTES else ()
    if max(map(len, events), default=0) > limits.EVENT_BYTES:
        raise BadInput(f"an event is over the limit of {limits.EVENT_BYTES // 2**20} MiB")


def _array_start(count: int) -> bytes:
    return _ARRAY_32 + (count % 2**32).to_bytes(4)
