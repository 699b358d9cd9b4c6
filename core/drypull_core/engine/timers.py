"""What is due when. Within a tick, things run by phase, then by actor, then as they were set."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec import Struct

_PHASE_TURNS = 2**27
"""More than the actors that can enter in a run."""
TIMERS, MOVEMENT, CASTS, AURAS, AI = range(0, 5 * _PHASE_TURNS, _PHASE_TURNS)
"""The phases of a tick, in order, each as its first turn."""


class Timer(Struct, eq=False):
    """A call that is waiting for its tick."""

    call: Callable[..., object] | None
    args: tuple[Any, ...]
    turn: int = 0
    """Its place within the tick: its phase, plus its actor's number."""

    def __repr__(self) -> str:
        return f"<Timer {self.call!r}>"

    def cancel(self) -> None:
        """Make sure that it does not run."""
        self.call, self.args = None, ()
