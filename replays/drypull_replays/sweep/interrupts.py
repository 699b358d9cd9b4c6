"""Deciding when Ctrl-C may strike."""

from __future__ import annotations

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def handled_by(handler: Callable[..., object] | signal.Handlers) -> Iterator[None]:
    """Swap the handler of Ctrl-C for a while. Only the main thread ever gets the signal."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block is over, so that no result is half counted."""
    presses = []
    with handled_by(lambda *_: presses.append(True)):
        yield
    if presses:
        raise KeyboardInterrupt
