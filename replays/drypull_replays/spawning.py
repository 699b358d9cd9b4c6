"""Starting worker processes that import nothing from the current folder."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

_SAFE_PATH = "PYTHONSAFEPATH"


@contextlib.contextmanager
def safe_path() -> Iterator[None]:
    """Give `-P` to the processes that start in this block.

    multiprocessing starts each with `python -c`, which would import a user's `signal.py` or
    `socket.py` in place of the standard library's.
    """
    before = os.environ.get(_SAFE_PATH)
    os.environ[_SAFE_PATH] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ[_SAFE_PATH]
        else:
            os.environ[_SAFE_PATH] = before
