"""Keeps the screen's target and the player's selection in the game the same."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence

from drypull_core.feed.events.actors import Selected
from drypull_core.feed.events.base import Event
from drypull_core.script.words import quote
from drypull_tui.state.model import Model


class Selection:
    """Sends `target` when the screen's target changes, and follows a `target` that was typed."""

    def __init__(self, model: Model, send: Callable[[str], None]) -> None:
        self._model, self._send = model, send
        self.on_reset()

    def on_reset(self) -> None:
        """Start from what the game has."""
        me = self._model.actor
        self._shared = me.selected if me else None
        self._unanswered: deque[str | None] = deque()
        if me and me.has_selected:
            self._model.target = me.selected

    def on_events(self, events: Sequence[Event]) -> None:
        """Follow a selection that the screen did not make."""
        for event in events:
            if not (isinstance(event, Selected) and event.actor == self._model.me):
                continue
            if event.target in self._unanswered:
                while self._unanswered.popleft() != event.target:
                    pass
            else:
                self._model.target = self._shared = event.target

    def share(self) -> None:
        """Tell the game of the screen's target, if it is news."""
        if Selected.type not in self._model.catalog.events:
            return  # A server of release 0.1.0 has no `target` command.
        target = self._model.target
        if target != self._shared and (target is None or target in self._model.view.actors):
            self._shared = target
            self._unanswered.append(target)
            self._send(f"target {quote(target or 'none')}")
