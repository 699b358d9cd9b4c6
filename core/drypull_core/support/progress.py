"""How far a long load has come, for whichever front end cares to show it."""

from __future__ import annotations

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Told the name of the file at hand, and the share of all the work that is done: 1 at the end."""

_listener: Progress | None = None


def listen(listener: Progress | None) -> None:
    """Send this process's reports to `listener`, or to nobody."""
    global _listener
    _listener = listener


def report(name: str, share: float) -> None:
    if _listener is not None:
        _listener(name, share)
