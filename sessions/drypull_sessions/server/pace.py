"""Wall time: when ticks fall due, and how fast a client may ask."""

from __future__ import annotations

import time
from collections.abc import Callable

from drypull_core.support.limits import TICK_MS

_SHORTEST_SLEEP_S = 1 / 60
_MAX_CATCH_UP_S = 0.25


class Pace:
    """Turns wall time into ticks."""

    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        self._now = now
        self.restart(1.0)

    def restart(self, speed: float) -> None:
        """Count from now: the next tick is a whole period away."""
        self._period_s = TICK_MS / 1000 / speed
        self._due_s = self._now() + self._period_s

    def sleep_s(self) -> float:
        """Return how long to sleep. At high speeds, several ticks share one waking."""
        return max(self._due_s - self._now(), _SHORTEST_SLEEP_S)

    def take_due(self) -> int:
        """Return how many ticks have fallen due. Time lost to a long stall is not made up."""
        now_s = self._now()
        self._due_s = max(self._due_s, now_s - _MAX_CATCH_UP_S)
        count = 0
        while self._due_s <= now_s:
            self._due_s += self._period_s
            count += 1
        return count


class Allowance:
    """Lets through a burst of `most`, and after that `per_second`."""

    def __init__(
        self, most: int, per_second: int, now: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._per_second, self._now = most, per_second, now
        self._left, self._since_s = float(most), now()

    def take(self) -> bool:
        """Use one up, if there is one."""
        now_s = self._now()
        self._left = min(self._left + (now_s - self._since_s) * self._per_second, self._most)
        self._since_s = now_s
        if self._left < 1:
            return False
        self._left -= 1
        return True
