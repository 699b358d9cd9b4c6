"""Writing a replay file, a part at a time."""

from __future__ import annotations

import contextlib
import errno
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple, Self

import msgspec

from drypull_core.feed import codec
from drypull_core.feed.events.base import Event
from drypull_core.feed.view import View
from drypull_core.support import limits, text
from drypull_core.support.errors import BadInput, RuleCrashed
from drypull_replays.format import chunks, outputs, parts, paths
from drypull_replays.format.chunks import RecordedLine
from drypull_replays.format.header import Header
from drypull_replays.format.index import Indexer
from drypull_replays.format.parts import Kind

_CHUNK_BYTES = 2**20
_QUIET_MS = 1000
_FASTEST, _SMALLEST = 1, 6


class CannotRecord(BadInput):
    """The replay cannot be written. What was written before is kept, as a cut file."""

    def __init__(self, cause: str, file: Path | None = None, kept: str = "") -> None:
        super().__init__(cause + kept, file)
        self.reason = cause
        """The cause, without the words on what was kept."""


class AlreadyThere(BadInput):
    """A file that only `--force` may overwrite."""


class Bookmark(NamedTuple):
    """A point in a recording, from which another can go on."""

    offset: int
    end_ms: int
    written_ms: int
    indexer: Indexer


class Writer:
    """Appends lines and events to a new file. Nothing is buffered once `flush` returns.

    A `live` one is flushed often, so it compresses for speed. As a context manager it closes the
    replay, even when a rule crashes, so that the crash can be run again. A run that anything else
    breaks off is left cut short: its later checks are missing, so it must not pass.
    """

    def __init__(self, path: Path, header: Header, *, live: bool = False, force: bool = False):
        self.path = path
        self.end_ms = 0
        self._level = _FASTEST if live else _SMALLEST
        self._indexer = Indexer()
        self.index = self._indexer.index
        self._lines: list[RecordedLine] = []
        self._events: list[bytes] = []
        self._pending_events = self._pending_bytes = self._offset = self._written_ms = 0
        body = parts.deflate(msgspec.msgpack.encode(header))
        try:
            _make_folder(path.parent)
            if force:
                outputs.check_kind(path, outputs.REPLAY)
                _check_not_recording(path)
            self._file = path.open("wb" if force else "xb", buffering=0)
        except FileExistsError:
            raise already_there(path) from None
        except OSError as error:
            raise _cannot_record(error, path) from None
        _lock(self._file, exclusive=True)
        self._start = parts.SIGNATURE + parts.framed(Kind.HEADER, 0, 0, body)
        self._write(self._start)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        if error is None or isinstance(error, RuleCrashed):
            self.close()
            return
        with contextlib.suppress(CannotRecord), contextlib.closing(self._file):
            self.flush()

    def add_line(self, ms: int, line: str) -> None:
        """Take a line that began at `ms`."""
        # A command line can hold a lone surrogate, which UTF-8 cannot encode.
        line = line.encode(errors="replace").decode()
        self._lines.append(RecordedLine(ms, line, self.index.events))
        self._pending_bytes += len(line)
        self._indexer.add_line(ms, line)
        if self._pending_bytes >= _CHUNK_BYTES or len(self._lines) == limits.CHUNK_LINES:
            self.flush()

    def add_events(
        self, ms: int, events: Sequence[Event], view: Callable[[], View], packed: bytes = b""
    ) -> None:
        """Take the events up to `ms`. `view` gives the world after them, for a key frame.

        `packed` is the same events as another replay stores them, one after another.
        """
        self.end_ms = ms
        if events:
            self._events.append(packed or chunks.items(codec.encode(events)))
            self._pending_events += len(events)
            self._pending_bytes += len(self._events[-1])
            self._indexer.add_events(events)
        if self._indexer.wants_key_frame:
            self.flush()
            self._key_frame(view())
        elif self._pending_bytes >= _CHUNK_BYTES:
            self.flush()

    def flush(self) -> None:
        """Hand all that has been taken to the system, where it outlives this process."""
        if self._lines or self._events or self.end_ms - self._written_ms >= _QUIET_MS:
            body = chunks.pack(self._lines, self._pending_events, self._events, self._level)
            # The buffers are cleared before the write, so that an interrupt cannot repeat a chunk.
            self._lines, self._events, self._pending_events, self._pending_bytes = [], [], 0, 0
            self._write(parts.framed(Kind.CHUNK, self._written_ms, self.end_ms, body))
            self._written_ms = self.end_ms

    def bookmark(self) -> Bookmark:
        """Return the point that the recording has reached."""
        self.flush()
        return Bookmark(self._offset, self.end_ms, self._written_ms, self._indexer.copy())

    def resume(self, source: Path, bookmark: Bookmark) -> bool:
        """Begin with a copy of another recording up to its bookmark.

        Return false, with nothing written, if that file is gone or no longer has the same header.
        """
        if not (source.is_file() and os.access(source, os.R_OK)):
            return False
        with source.open("rb") as file:
            is_whole = os.fstat(file.fileno()).st_size >= bookmark.offset
            if not is_whole or file.read(len(self._start)) != self._start:
                return False
            while block := file.read(min(bookmark.offset - self._offset, _CHUNK_BYTES)):
                self._write(block)
        self.end_ms, self._written_ms = bookmark.end_ms, bookmark.written_ms
        self._indexer = bookmark.indexer.copy()
        self.index = self._indexer.index
        return True

    def close(self) -> None:
        """Write the end mark. This does nothing a second time, or after a write has failed."""
        if self._file.closed:
            return
        with self._file:
            self.flush()
            body = parts.deflate(msgspec.msgpack.encode(self.index))
            index = parts.framed(Kind.INDEX, 0, self.end_ms, body)
            self._write(index + parts.end_mark(self.end_ms, self._offset))

    def _key_frame(self, view: View) -> None:
        self._indexer.add_key_frame(self.end_ms, self._offset, len(view.actors))
        body = parts.deflate(msgspec.msgpack.encode(view), self._level)
        self._write(parts.framed(Kind.KEY_FRAME, self.end_ms, self.end_ms, body))

    def _write(self, data: bytes) -> None:
        if self._file.closed:
            raise CannotRecord("the recording has stopped", self.path)
        try:
            rest = memoryview(data)
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as error:
            with contextlib.suppress(OSError):
                self._file.close()
            kept = f"; it holds the run up to {text.clock(self._written_ms)}" * bool(self._offset)
            raise _cannot_record(error, self.path, kept) from None
        self._offset += len(data)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path beside `path`. Once the block has written it, it takes that one's place.

    However the process ends, `path` is wholly the old file or wholly the new.
    """
    target = paths.real(path)
    draft = target.with_name(f".{target.name[:50]}.{os.getpid()}.tmp")
    try:
        _check_not_recording(path)
        yield draft
        if draft.exists():
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except CannotRecord as error:
        raise CannotRecord(error.reason, path) from None
    except OSError as error:
        raise _cannot_record(error, path) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def already_there(path: Path) -> BadInput:
    """Return the error for a file that only `--force` may overwrite."""
    return AlreadyThere("this file is already there; choose another name, or give --force", path)


def _check_not_recording(path: Path) -> None:
    """Refuse to replace a file that a session is writing, whose later events would be lost."""
    if path.is_file():
        with path.open("rb") as file:
            if not _lock(file, exclusive=False):
                raise BadInput("it is still being recorded; end that run first", path)


def _lock(file: BinaryIO, exclusive: bool) -> bool:
    """Hold a file until it is closed. Return false when a writer holds it already."""
    # Windows will not replace an open file in any case.
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(file, (fcntl.LOCK_EX if exclusive else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # Some file systems have no locks.
    return True


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise NotADirectoryError(errno.ENOTDIR, f"{folder.name} is not a folder") from None


def _cannot_record(error: OSError, path: Path, kept: str = "") -> CannotRecord:
    causes = {errno.ENOSPC: "the disk is full", errno.EROFS: "the disk is read-only"}
    cause = causes.get(error.errno or 0) or error.strerror or str(error)
    return CannotRecord(f"cannot be written: {cause}", path, kept)
