"""The parts that a replay file is made of: their frames, checksums and compression.

A frame is a msgpack array whose numbers all have a fixed width, so any msgpack library can walk
the file, while this module can skip a part without reading it. The frame has a checksum of its
own: that is what tells a damaged length from a file that was cut short.
"""

from __future__ import annotations

import struct
import zlib
from collections.abc import Iterator
from enum import IntEnum
from typing import BinaryIO, NamedTuple, TypeVar

import msgspec

from drypull_core.support import limits
from drypull_core.support.errors import BadInput
from drypull_replays.format import forward_compat

T = TypeVar("T")

FORMAT = 1
_NAME = b"\x92\xaedrypull replay"
SIGNATURE = _NAME + bytes([FORMAT])
"""`["drypull replay", FORMAT]`"""

_FRAME = struct.Struct(">BBBIBIBIBIBI")
_ARRAY_OF_6, _UINT32, _BIN32 = 0x96, 0xCE, 0xC6
_MAX_STORED_BYTES = limits.CHUNK_BYTES + 2**20
_OVER_THE_LIMIT = f"a replay chunk is over the limit of {limits.CHUNK_BYTES // 2**20} MiB unpacked"


class Kind(IntEnum):
    """What a part holds."""

    HEADER = 1
    CHUNK = 2
    KEY_FRAME = 3
    INDEX = 4
    END = 5


class Part(NamedTuple):
    """A part whose checksums hold."""

    kind: int
    start_ms: int
    end_ms: int
    body: bytes
    offset: int

    @property
    def next_offset(self) -> int:
        """Where the part after this one starts."""
        return self.offset + _FRAME.size + len(self.body)


def framed(kind: Kind, start_ms: int, end_ms: int, body: bytes) -> bytes:
    """Return a whole part."""
    return _frame(kind, start_ms, end_ms, zlib.crc32(body), len(body)) + body


def _frame(kind: int, start_ms: int, end_ms: int, body_crc: int, size: int) -> bytes:
    own_crc = zlib.crc32(struct.pack(">BIIII", kind, start_ms, end_ms, body_crc, size))
    numbers = (_UINT32, start_ms, _UINT32, end_ms, _UINT32, body_crc, _UINT32, own_crc)
    return _FRAME.pack(_ARRAY_OF_6, kind, *numbers, _BIN32, size)


def end_mark(end_ms: int, index_offset: int) -> bytes:
    """Return the last part, which has a fixed size and says where the index is."""
    return framed(Kind.END, 0, end_ms, index_offset.to_bytes(8))


END_BYTES = len(end_mark(0, 0))


def check_signature(start: bytes) -> None:
    """Refuse a file that does not begin as a replay of this format does."""
    if start == SIGNATURE:
        return
    if not start:
        raise BadInput("the file is empty")
    if SIGNATURE.startswith(start):
        raise BadInput("the replay is cut short inside its header, so it holds nothing")
    if start.startswith(_NAME) and FORMAT < start[-1] < 0x80:
        cause = f"this is a replay of format {start[-1]}, and this drypull reads up to {FORMAT}"
        raise BadInput(f"{cause}; upgrade drypull")
    if start.startswith(b"version https://"):
        raise BadInput("this is a Git LFS pointer, not a replay; run `git lfs pull`")
    if b"drypull" in start:
        raise damaged("its first bytes are changed, as by saving it as text")
    raise BadInput("this is not a drypull replay")


def walk(file: BinaryIO, offset: int) -> Iterator[Part]:
    """Yield each whole part from `offset` on. One that is cut short ends the walk."""
    file.seek(offset)
    while len(frame := file.read(_FRAME.size)) == _FRAME.size:
        _, kind, _, start_ms, _, end_ms, _, body_crc, _, _, _, size = _FRAME.unpack(frame)
        if frame != _frame(kind, start_ms, end_ms, body_crc, size) or end_ms > limits.RUN_MS:
            raise damaged(f"the part at byte {offset} has a bad frame")
        if size > _MAX_STORED_BYTES:
            raise BadInput(_OVER_THE_LIMIT)
        body = file.read(size)
        if len(body) < size:
            return
        if zlib.crc32(body) != body_crc:
            raise damaged(f"the part at byte {offset} fails its checksum")
        yield Part(kind, start_ms, end_ms, body, offset)
        offset += _FRAME.size + size


def deflate(data: bytes, level: int = 6) -> bytes:
    """Compress, but never what `inflate` would refuse."""
    if len(data) > limits.CHUNK_BYTES:
        raise BadInput(_OVER_THE_LIMIT)
    return zlib.compress(data, level)


def inflate(data: bytes) -> bytes:
    """Decompress, and stop at the limit."""
    stream = zlib.decompressobj()
    try:
        plain = stream.decompress(data, limits.CHUNK_BYTES + 1)
    except zlib.error:
        raise damaged("a part cannot be unpacked") from None
    if len(plain) > limits.CHUNK_BYTES:
        raise BadInput(_OVER_THE_LIMIT)
    if not stream.eof:
        raise damaged("a part cannot be unpacked")
    return plain


def decoded(data: bytes | msgspec.Raw, kind: type[T]) -> T:
    """Read one msgpack value of a known type."""
    try:
        return forward_compat.decode(data, kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise damaged(str(error)) from None


def damaged(cause: str) -> BadInput:
    """Return the error for bytes that no drypull wrote."""
    return BadInput(f"the replay is damaged: {cause}")
