"""Reading lines in a thread that may still be blocked when the process exits."""

from __future__ import annotations

import os
from collections.abc import Iterator

from drypull_core.support import limits


def lines_of(descriptor: int) -> Iterator[str]:
    """Yield each line until the end or an error. A line with no end in sight is cut.

    It avoids `sys.stdin`, whose lock would abort the interpreter's shutdown.
    """
    rest = b""
    while block := _read(descriptor):
        *lines, rest = (rest + block).split(b"\n")
        rest = rest[: limits.CLIENT_FRAME_BYTES * 16]
        yield from map(_decoded, lines)
    if rest:
        yield _decoded(rest)


def _read(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 2**16)
    except OSError:
        return b""


def _decoded(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace").strip()
