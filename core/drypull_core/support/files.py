"""Reading users' files, however their editor saved them."""

from __future__ import annotations

import codecs
from pathlib import Path
from typing import NamedTuple

from drypull_core.support import limits
from drypull_core.support.errors import BadInput

# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class Origin(NamedTuple):
    """A source file, and a line when it has lines."""

    file: str = ""
    line: int | None = None

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


def read_bytes(path: Path, limit_bytes: int = limits.FILE_BYTES) -> bytes:
    """Return a file's bytes, or say why not."""
    try:
        if path.is_dir():
            raise BadInput("this is a folder, not a file", path)
        with path.open("rb") as file:
            data = file.read(limit_bytes + 1)
    except FileNotFoundError:
        raise BadInput("no such file", path) from None
    except (OSError, ValueError) as error:
        raise BadInput(f"cannot be read: {getattr(error, 'strerror', error)}", path) from None
    if len(data) > limit_bytes:
        raise BadInput(f"the file is over the limit of {limit_bytes // 2**20} MiB", path)
    return data


def read_text(path: Path, limit_bytes: int = limits.FILE_BYTES) -> str:
    """Return a file's text with `\\n` line ends."""
    try:
        return decode(read_bytes(path, limit_bytes))
    except BadInput as error:
        raise error.at(path) from None


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte order mark."""
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding) if encoding else _decode_narrow(data)
    except UnicodeError:
        raise BadInput("this is not text in UTF-8, UTF-16 or Windows-1252") from None
    if "\0" in text:
        raise BadInput("this is a binary file, not text")
    # DOS editors end a file with Ctrl-Z.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:512]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        if data.startswith(codecs.BOM_UTF8):
            raise
        return data.decode("cp1252")
