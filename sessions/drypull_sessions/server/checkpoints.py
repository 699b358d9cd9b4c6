"""The moments of a run that a rewind can start from, so that it need not play everything again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from drypull_core.engine.snapshot import Snapshot
from drypull_core.feed.events.base import Event
from drypull_core.script.runner import Runner
from drypull_replays.format.writer import Bookmark

EVERY_MS = 5000
MAX_GAP_MS = 60_000
MAX_CHECKPOINTS = 48
MAX_BYTES = 64 * 2**20


class Played(NamedTuple):
    """A line, and when it ran. The plain waits between such lines are left out."""

    start_ms: int
    end_ms: int
    text: str


class Checkpoint(NamedTuple):
    """All that a `Run` was, just after one tick."""

    ms: int
    runner: Snapshot[Runner]
    bookmark: Bookmark
    recent: tuple[Event, ...]
    played: int
    """How many lines were over."""
    broken: int
    """How many of those were checks that no longer held."""

    def leads_to(self, played: Sequence[Played], until_ms: int) -> bool:
        """Tell whether playing those lines up to that moment would pass through here."""
        if self.ms > until_ms or self.played > len(played):
            return False
        # A `wait for` that was under way cannot be taken up in its middle.
        return self.played == len(played) or played[self.played].start_ms >= self.ms


def gap_ms(behind_ms: int) -> int:
    """Return the time to the next checkpoint, for a run that has this much still to play again.

    Copying a world is slow beside playing it, and rewinds seldom go far back.
    """
    return min(max(behind_ms * 3 // 4, EVERY_MS), MAX_GAP_MS)


def thin(checkpoints: list[Checkpoint]) -> None:
    """Keep within the limits. The gaps grow with age, since most rewinds go back a little way."""

    def gap_for_age(number: int) -> float:
        before_ms = checkpoints[number - 1].ms if number else 0
        gap_ms = checkpoints[number + 1].ms - before_ms
        return gap_ms / (checkpoints[-1].ms - checkpoints[number].ms)

    while len(checkpoints) > 2 and (
        len(checkpoints) > MAX_CHECKPOINTS
        or sum(len(each.runner.data) for each in checkpoints) > MAX_BYTES
    ):
        del checkpoints[min(range(len(checkpoints) - 1), key=gap_for_age)]
