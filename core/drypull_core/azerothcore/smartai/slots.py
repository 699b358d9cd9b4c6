"""What one creature or object keeps for each of its rows."""

from __future__ import annotations

from drypull_core.azerothcore.smartai.lines import Line
from drypull_core.support.limits import TICK_MS

LAST_IN_LINE = 2**32


class Countdown:
    """A server's timer. It runs out in the update that finds less than a tick left."""

    __slots__ = ("left_ms",)

    def __init__(self, left_ms: int = 0) -> None:
        self.left_ms = left_ms

    def runs_out(self) -> bool:
        """Count one tick, and tell whether it had run out."""
        if self.left_ms < TICK_MS:
            return True
        self.left_ms -= TICK_MS
        return False


class Slot(Countdown):
    """A row's timer and state."""

    __slots__ = (
        "chain", "done", "enabled", "held", "line", "news", "priority", "rank", "ready", "rolled",
        "shown", "times", "wait_ms", "was_running",
    )  # fmt: skip

    def __init__(self, line: Line, rank: int = 0) -> None:
        super().__init__()
        self.line = line
        self.ready = True
        """Its cooldown is over."""
        self.done = False
        """It has run since the last reset."""
        self.rolled = False
        """It has passed its chance, and is trying a cast again."""
        self.enabled = True
        """False for an action list's rows, but the one that it is waiting on."""
        self.priority = LAST_IN_LINE
        self.rank = rank
        """Its place among the script's rows, when they were last put in order."""
        self.chain = self.times = 0
        """The last chain of rows in which it ran, and how often it did."""
        self.held: str | None = None
        """The reason that was last given for it."""
        self.wait_ms = 0
        self.shown = self.news = self.was_running = False
        """Whether clients are told of its timer, have yet to be, and were told that it runs."""

    @property
    def spent(self) -> bool:
        return self.done and self.line.once
