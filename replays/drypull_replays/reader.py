"""Reading a replay. It needs no rule and no plugin, and holds a chunk at a time."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Generator, Iterator
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import msgspec

from drypull_core.feed.codec import EventCodec
from drypull_core.feed.events.base import Event
from drypull_core.feed.words import Narrator
from drypull_core.schema import Content
from drypull_core.schema.source import Source
from drypull_core.support import text
from drypull_core.support.errors import BadInput
from drypull_replays.format import forward_compat, parts, paths
from drypull_replays.format.chunks import Chunk, RecordedLine
from drypull_replays.format.header import Header
from drypull_replays.format.index import NOT_REACHED, Index, is_wait
from drypull_replays.format.parts import Kind, Part

SUFFIX = ".replay"


class Replay:
    """A replay file. Opening reads only its two ends, unless it was cut short.

    Anything here may raise `BadInput`. No file is held open between calls. A session that is still
    recording the file passes `settled`, to say that its last line has finished.
    """

    def __init__(self, path: Path, *, settled: bool = False) -> None:
        self.path = path
        self._settled = settled
        self._decoded: tuple[Chunk, list[Event]] | None = None
        self.end_ms = 0
        self.index: Index | None = None
        """None when the file was cut short."""
        with self._opened() as file:
            parts.check_signature(file.read(len(parts.SIGNATURE)))
            first = next(parts.walk(file, len(parts.SIGNATURE)), None)
            if first is None:
                raise BadInput("the replay is cut short inside its header, so it holds nothing")
            self.header = parts.decoded(parts.inflate(first.body), Header)
            self.start_offset = self._end_offset = first.next_offset
            if not self._read_end(file):
                self._scan(file)

    @property
    def cut(self) -> bool:
        """Whether the end mark is missing, as after a crash or while it is being recorded."""
        return self.index is None

    @property
    def source(self) -> Source:
        """What it was run from, with absolute paths."""
        return paths.anchored(self.header.source, paths.real(self.path).parent)

    @property
    def title(self) -> str:
        """The scenario's title, or else its name."""
        return text.one_line(self.header.title or Path(self.header.source.scenario).stem)

    @cached_property
    def content(self) -> Content:
        """The content as it was."""
        with self.blamed():
            return parts.decoded(self.header.content, Content)

    def narrator(self) -> Narrator:
        """Return a new narrator for the recorded events."""
        return Narrator(self.content, self.header.catalog)

    def lines(self) -> list[RecordedLine]:
        """Return the lines, which reproduce the run up to its last recorded tick."""
        with self.blamed():
            lines = [line for _, chunk in self.chunks() for line in chunk.lines()]
        # A cut may fall in the middle of a wait, or before live play's wait was written down.
        waiting = bool(lines) and is_wait(lines[-1].text)
        if waiting and (self._settled or not self.cut):
            return lines
        last = lines.pop() if waiting else lines[-1] if lines else RecordedLine(0, "", 0)
        if last.ms < self.end_ms:
            lines.append(last._replace(text=f"wait {text.duration(self.end_ms - last.ms)}"))
        return lines

    def lines_reached(self) -> list[RecordedLine]:
        """Return the lines that were run: all of them, unless a wait ran out or a rule crashed."""
        return list(itertools.takewhile(lambda line: line.text != NOT_REACHED, self.lines()))

    def events(self) -> Iterator[Event]:
        """Yield every event."""
        for _, chunk in self.chunks():
            yield from self.events_in(chunk)

    def packed_events(self) -> Generator[msgspec.Raw, None, None]:
        """Yield every event as it is stored, with any field that only a later release knows."""
        for _, chunk in self.chunks():
            with self.blamed():
                packed = parts.decoded(chunk.events(), list[msgspec.Raw])
            yield from packed

    def story(self) -> Iterator[RecordedLine | Event]:
        """Yield the lines and the events in the order that they were recorded."""
        waiting = self.lines()[::-1]
        for position, event in enumerate(self.events()):
            while waiting and waiting[-1].position <= position:
                yield waiting.pop()
            yield event
        yield from reversed(waiting)

    def chunks(self, offset: int = 0, end_offset: int = 0) -> Iterator[tuple[Part, Chunk]]:
        """Yield the chunks, all of them unless told. Every part on the way is checked."""
        offset, end_offset = offset or self.start_offset, end_offset or self._end_offset
        with self._opened() as file:
            found = parts.walk(file, offset)
            while offset < end_offset:
                if (part := next(found, None)) is None:
                    raise parts.damaged(f"the part at byte {offset} runs past the end")
                if part.kind == Kind.CHUNK:
                    yield part, parts.decoded(part.body, Chunk)
                offset = part.next_offset

    def events_in(self, chunk: Chunk) -> list[Event]:
        """Decode a chunk's events. Explaining a difference asks for the same chunk repeatedly."""
        if self._decoded is None or self._decoded[0] != chunk:
            with self.blamed():
                self._decoded = chunk, forward_compat.events(self._codec, chunk.events())
        return list(self._decoded[1])

    def part_at(self, offset: int, kind: Kind) -> Part:
        """Return the part that the index says is at `offset`."""
        with self._opened() as file:
            return _part_at(file, offset, kind)

    @contextlib.contextmanager
    def blamed(self) -> Iterator[None]:
        """Name this file in any `BadInput` that names none."""
        try:
            yield
        except BadInput as error:
            raise error.at(self.path) from None
        except MemoryError:
            raise BadInput("there is not enough memory to read it", self.path) from None

    @cached_property
    def _codec(self) -> EventCodec:
        return EventCodec(self.header.catalog)

    @contextlib.contextmanager
    def _opened(self) -> Iterator[BinaryIO]:
        try:
            if self.path.is_dir():
                raise BadInput("this is a folder, not a replay", self.path)
            with self.blamed(), self.path.open("rb") as file:
                yield file
        except FileNotFoundError:
            raise BadInput("no such file", self.path) from None
        except OSError as error:
            raise BadInput(f"cannot be read: {error.strerror}", self.path) from None

    def _read_end(self, file: BinaryIO) -> bool:
        offset = max(file.seek(0, os.SEEK_END) - parts.END_BYTES, self.start_offset)
        try:
            end = _part_at(file, offset, Kind.END)
        except BadInput:
            return False
        index = _part_at(file, min(int.from_bytes(end.body), offset), Kind.INDEX)
        self.index = parts.decoded(parts.inflate(index.body), Index)
        self.end_ms, self._end_offset = end.end_ms, index.offset
        return True

    def _scan(self, file: BinaryIO) -> None:
        for part in parts.walk(file, self.start_offset):
            if part.kind == Kind.END:
                raise parts.damaged("there is more after its end mark")
            self.end_ms, self._end_offset = part.end_ms, part.next_offset


def _part_at(file: BinaryIO, offset: int, kind: Kind) -> Part:
    part = next(parts.walk(file, offset), None) if 0 <= offset < 2**62 else None
    if part is None or part.kind != kind:
        raise parts.damaged(f"there is no {kind.name.lower().replace('_', ' ')} at byte {offset}")
    return part
