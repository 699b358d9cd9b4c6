"""A replay's index: where its key frames are, and what its timeline shows."""

from __future__ import annotations

import pickle
from collections.abc import Iterable

import msgspec

from drypull_core.feed.events.actors import Died, Spawned
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.casts import CastStarted
from drypull_core.feed.events.world import Ended

MAX_MARKS = 512
"""Of each kind. No timeline is that many columns wide."""

NOT_REACHED = "# The run stopped here, before the lines below."
"""A recorded line. Those after it are kept so that `accept` is held to their checks too."""

_KEY_FRAME_EVENTS = 2048
_KEY_FRAME_EVENTS_PER_ACTOR = 16


class Index(msgspec.Struct):
    """What would otherwise take reading the whole file."""

    key_frames: list[tuple[int, int]] = []
    """The time and offset of each."""
    marks: dict[str, list[int]] = {}
    """Times, for each of `cast`, `enemy_cast`, `death` and `check`."""
    events: int = 0
    checks: int = 0
    """How many `expect` lines there are."""
    first_checks: list[tuple[int, str]] = []
    """The time and text of the first `MAX_MARKS` of them."""
    outcome: str | None = None


class Indexer:
    """Builds an index as a run goes by, in bounded memory but for the key frames' offsets."""

    def __init__(self) -> None:
        self.index = Index()
        self._gaps_ms: dict[str, int] = {}
        self._enemies: set[str] = set()
        self._key_frame_at = _KEY_FRAME_EVENTS

    def copy(self) -> Indexer:
        """Return an indexer that goes on by itself from here."""
        # Several times as fast as `copy.deepcopy`.
        twin: Indexer = pickle.loads(pickle.dumps(self))
        return twin

    def add_line(self, ms: int, text: str) -> None:
        """Note a line."""
        if _words(text)[:1] == ["expect"]:
            self.index.checks += 1
            self._mark("check", ms)
            if self.index.checks <= MAX_MARKS:
                self.index.first_checks.append((ms, text))

    def add_events(self, events: Iterable[Event]) -> None:
        """Note events."""
        for event in events:
            self.index.events += 1
            if type(event) is CastStarted:
                self._mark("enemy_cast" if event.caster in self._enemies else "cast", event.ms)
            elif type(event) is Died:
                self._mark("death", event.ms)
            elif type(event) is Spawned and event.team == "enemy":
                self._enemies.add(event.actor)
            elif type(event) is Ended:
                self.index.outcome = event.outcome

    @property
    def wants_key_frame(self) -> bool:
        """Whether enough has happened since the last. Events, not time, make a seek slow."""
        return self.index.events >= self._key_frame_at

    def add_key_frame(self, ms: int, offset: int, actors: int) -> None:
        """Note a key frame of a world with so many actors."""
        self.index.key_frames.append((ms, offset))
        spacing = max(_KEY_FRAME_EVENTS, _KEY_FRAME_EVENTS_PER_ACTOR * actors)
        self._key_frame_at = self.index.events + spacing

    def _mark(self, kind: str, ms: int) -> None:
        """Keep the first mark of each stretch of time, and widen the stretches when full."""
        marks, gap_ms = self.index.marks.setdefault(kind, []), self._gaps_ms.get(kind, 1)
        if marks and marks[-1] // gap_ms == ms // gap_ms:
            return
        marks.append(ms)
        while len(marks) > MAX_MARKS:
            gap_ms = self._gaps_ms[kind] = gap_ms * 2
            marks[:] = sorted({each // gap_ms: each for each in reversed(marks)}.values())


def is_wait(line: str) -> bool:
    """Tell, without a scenario to parse it against, whether time passes in a line."""
    return _words(line)[:1] == ["wait"]


def is_plain_wait(line: str) -> bool:
    """Tell whether a line only lets time pass."""
    return is_wait(line) and _words(line)[1:2] != ["for"]


def _words(line: str) -> list[str]:
    return line.lower().split(maxsplit=2)
