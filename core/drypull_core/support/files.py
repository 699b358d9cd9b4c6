"""Reading users' files, however their editor saved them."""

from __future__ import annotations

import hashlib
import warnings
from pathlib import Path
from typing import NamedTuple

from drypull_core.support import encodings, limits
from drypull_core.support.errors import BadInput, short_path


class EncodingGuess(UserWarning):
    """A file was read in an encoding that it does not state."""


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
        return decode(read_bytes(path, limit_bytes), short_path(path))
    except BadInput as error:
        raise error.at(path) from None


def decode(data: bytes, name: str = "") -> str:
    """Return text in any encoding. Where that is guessed, issue an `EncodingGuess` for `name`."""
    text, doubt, line = encodings.decoded(data)
    if doubt:
        place = Origin(name, line) if name else f"line {line}"
        warnings.warn(f"{place}: {doubt}", EncodingGuess, stacklevel=1)
    return text


def seal(body: str) -> str:
    """Return a short checksum for a written file's first line, which shows if it was edited."""
    return hashlib.sha256(body.encode("utf-8")).hexdigest()[:12]
