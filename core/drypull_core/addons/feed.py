"""From the core's events to the addon events that the player's client would fire."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from drypull_core.addons import table
from drypull_core.addons.client import Client
from drypull_core.addons.firings import TRANSLATORS
from drypull_core.feed.events import actors, combat, movement, spells
from drypull_core.feed.events.base import Event
from drypull_core.feed.view import View
from drypull_core.schema import Content

SHAPING_EVENTS: tuple[type[Event], ...] = (
    actors.Spawned,
    actors.Despawned,
    actors.CvarSet,
    actors.Selected,
    movement.Teleported,
    combat.AuraApplied,
    combat.AuraRemoved,
    spells.AuraChanged,
    combat.Targeted,
)
"""The events that change what later ones fire, however long ago they were."""
FIRING_EVENTS: frozenset[type[Event]] = frozenset((*TRANSLATORS, *SHAPING_EVENTS))
"""The events that can fire an addon event. A watcher with no getters needs no others."""


class Fired(NamedTuple):
    """One addon event, with its arguments by position."""

    ms: int
    event: str
    args: tuple[Any, ...]

    def named(self) -> dict[str, Any]:
        """Return the arguments by name."""
        return dict(zip(table.EVENTS[self.event].arguments, self.args, strict=True))

    def as_json(self) -> str:
        """Return the line that `--addon-events` prints."""
        return json.dumps(self._asdict())


class Watcher(Client):
    """The player's client: it folds each event, and says what that fires.

    With `detail` false it leaves out the events that are declared as detail.
    """

    def __init__(
        self,
        content: Content,
        player: str | None = None,
        view: View | None = None,
        switches_on: bool = True,
        detail: bool = True,
    ) -> None:
        super().__init__(content, player, view, switches_on)
        self.detail = detail
        self.target = self.target_of(self.player)

    def feed(self, events: Iterable[Event]) -> Iterator[Fired]:
        """Yield what each event fires. An event is folded only once the last one's are taken."""
        for event in events:
            self.follow(event)
            yield from self.fire(event)

    def fire(self, event: Event) -> Iterator[Fired]:
        """Yield what is fired by the event that was followed last."""
        if type(event) not in FIRING_EVENTS:
            return
        before, self.target = self.target, self.target_of(self.player)
        # A target that only follows the player's casts comes and goes with each of them.
        if before != self.target and (self.detail or self._has_selected()):
            yield Fired(event.ms, "PLAYER_TARGET_CHANGED", ())
        for translate, is_detail in TRANSLATORS.get(type(event), ()):
            if is_detail and not self.detail:
                continue
            for name, arguments in translate(self, event):
                if self.is_on(table.EVENTS[name].switch):
                    yield Fired(event.ms, name, table.in_order(name, arguments))

    def skip_firing(self) -> None:
        """Pass over what the events that were only followed would have fired."""
        self.target, self.party_told = self.target_of(self.player), self.party

    def _has_selected(self) -> bool:
        player = self.view.actors.get(self.player or "")
        return player is not None and player.has_selected
