"""Feeding a model from a replay."""

from __future__ import annotations

import time
from collections.abc import Callable
from itertools import islice

from drypull_core.script.runner import Entry
from drypull_core.support.limits import TICK_MS
from drypull_replays.reader import Replay
from drypull_replays.tape import Tape, following
from drypull_tui.state.model import Model

_MAX_FED_MS = 2000
"""Further ahead than this, jumping is cheaper than playing through."""
_HISTORY_EVENTS = 2000


class Playhead:
    """One replay, and the model that shows a moment of it."""

    def __init__(self, replay: Replay, wall: Callable[[], float] = time.monotonic) -> None:
        self.replay, self.tape = replay, Tape(replay)
        self.model = Model(replay.content, replay.header.catalog, replay.header.seed, wall)
        self.model.watching = True
        self.added_checks: list[Entry] = []
        """Expectations that the user has written, and that the file does not hold."""
        self._started = False

    def go(self, ms: int) -> None:
        """Show the last tick that is not after `ms`. Raises `BadInput` at a damaged part."""
        ms = min(max(ms, 0), self.replay.end_ms) // TICK_MS * TICK_MS
        now_ms = self.model.view.ms
        if self._started and ms == now_ms:
            return
        if self._started and now_ms < ms <= now_ms + _MAX_FED_MS:
            with following(self.replay):
                self.model.feed(self.tape.between(now_ms, ms), ms)
            self._note_checks(now_ms + 1, ms)
        else:
            history = list(islice(self.tape.before(ms + 1), _HISTORY_EVENTS))[::-1]
            self.model.reset(self.tape.seek(ms).copy(), history)
            self._note_checks(history[-1].ms if history else 0, ms)
        self._started = True

    def check_times(self) -> list[int]:
        """Return when each expectation is judged, in order."""
        index = self.tape.index
        written = (ms for ms, _ in (*index.first_checks, *self.added_checks))
        return sorted({*index.marks.get("check", ()), *written})

    def _note_checks(self, from_ms: int, until_ms: int) -> None:
        for ms, line in (*self.tape.index.first_checks, *self.added_checks):
            if from_ms <= ms <= until_ms:
                self.model.log.note(line, ms, "accent")
