"""An addon's files and strings, which are bytes in no one encoding."""

from __future__ import annotations

import codecs
from pathlib import Path

from drypull_core.support import files
from drypull_core.support.errors import BadInput

_STRAY_BYTES = {0xDC00 + n: bytes([n]).decode("cp1252", "replace") for n in range(128, 256)}


def read(path: Path) -> bytes:
    """Return a file's bytes with `\\n` line ends and no byte order mark. UTF-16 becomes UTF-8."""
    data = files.read_bytes(path)
    if b"\0" in data:
        try:
            return files.decode(data).encode()
        except BadInput as error:
            raise error.at(path) from None
    data = data.removeprefix(codecs.BOM_UTF8).rstrip(b"\x1a")
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def as_text(data: bytes) -> str:
    """Return bytes as UTF-8, reading any that are not as Windows-1252."""
    try:
        return data.decode()
    except UnicodeError:
        return data.decode(errors="surrogateescape").translate(_STRAY_BYTES)
