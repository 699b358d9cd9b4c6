"""What is due when. Within a tick, things run by phase, then by actor, then as they were set."""

from __future__ import annotations

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from drypull_core.support.limits import TICK_MS, whole_ticks

TIMERS, MOVEMENT, CASTS, AURAS, AI = range(5)
"""The phases of a tick, in order."""


class Timer:
    """A call that is waiting for its tick."""

    __slots__ = ("args", "call")

    def __init__(self, call: Callable[..., object], args: tuple[Any, ...]) -> None:
        self.call: Callable[..., object] | None = call
        self.args = args

    def cancel(self) -> None:
        """Make sure that it does not run."""
        self.call, self.args = None, ()


class Timers:
    """A heap of timers, keyed by one integer that packs the whole order."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, Timer]] = []
        self._count = 0

    def add(self, now_ms: int, delay_ms: int, phase: int, number: int, timer: Timer) -> Timer:
        """Set `timer` for a whole number of ticks from now, and at least one."""
        due_ms = now_ms + (whole_ticks(delay_ms) if delay_ms > 0 else TICK_MS)
        self._count += 1
        heappush(self._heap, (((due_ms << 3 | phase) << 32 | number) << 48 | self._count, timer))
        return timer

    def pop_due(self, now_ms: int) -> Timer | None:
        """Take out the next timer that is due, cancelled or not."""
        heap = self._heap
        if heap and heap[0][0] >> 83 <= now_ms:
            return heappop(heap)[1]
        return None
