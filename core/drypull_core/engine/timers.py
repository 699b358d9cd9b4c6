"""What is due when. Within a tick, things run by phase, then by actor, then as they were set."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from msgspec import Struct

TIMERS, MOVEMENT, CASTS, AURAS, AI = range(5)
"""The phases of a tick, in order."""
PHASE_TURNS = 2**27
"""More than the actors that can enter in a run."""
_TURN = attrgetter("turn")


class Timer(Struct, eq=False):
    """A call that is waiting for its tick."""

    call: Callable[..., object] | None
    args: tuple[Any, ...]
    turn: int = 0
    """Its place within the tick: its phase times `PHASE_TURNS`, plus its actor's number."""

    def __repr__(self) -> str:
        return f"<Timer {self.call!r}>"

    def cancel(self) -> None:
        """Make sure that it does not run."""
        self.call, self.args = None, ()


class Timers(dict[int, list[Timer]]):
    """The timers of each later tick, by its time."""

    def __missing__(self, due_ms: int) -> list[Timer]:
        made: list[Timer] = []
        self[due_ms] = made
        return made

    def take_due(self, now_ms: int) -> list[Timer]:
        """Take out a tick's timers, cancelled or not, in the order in which they run."""
        due = self.pop(now_ms, [])
        due.sort(key=_TURN)
        return due
