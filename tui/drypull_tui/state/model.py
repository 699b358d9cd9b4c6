"""All that the screen knows. A live session or a replay feeds it, and every widget reads it."""

from __future__ import annotations

import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any, Protocol, TypeVar, overload

import msgspec

from drypull_core.feed.catalog import Catalog
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.world import TerrainChanged
from drypull_core.feed.fold import fold
from drypull_core.feed.view import ActorView, View
from drypull_core.feed.words import Narrator
from drypull_core.schema import Content
from drypull_core.space.grid import Grid, repainted
from drypull_core.support import keys
from drypull_core.support.errors import BadInput
from drypull_core.support.limits import TICK_MS
from drypull_sessions.wire import SqlNotes
from drypull_tui.state.log import Log

E = TypeVar("E", bound=Event)

_KEPT_OF_EACH_TYPE = 1000


class Follower(Protocol):
    """Needs every event, and not only the moment that a frame shows."""

    def on_reset(self) -> None:
        """Start again from the model's view."""

    def on_events(self, events: Sequence[Event]) -> None:
        """Take events that the view has just folded. A quiet tick has none."""


class Model:
    """One run at one moment, and what the user has chosen in it."""

    def __init__(
        self,
        content: Content,
        catalog: Catalog,
        seed: int = 0,
        wall: Callable[[], float] = time.monotonic,
    ) -> None:
        self.catalog, self.seed, self.wall = catalog, seed, wall
        self.content = self._loaded = content
        """As `gm config` has left it."""
        self.me: str | None = content.player
        """The actor that is controlled, or for a watcher followed."""
        self.watching = False
        self.target: str | None = None
        self.aiming: str | None = None
        """The ground spell that is waiting for a field."""
        self.cursor: tuple[int, int] | None = None
        """The field under the mouse, or being aimed at."""
        self.overlay = False
        """Whether ranges and sight are drawn."""
        self.paused, self.speed = True, 1.0
        self.now_ms = 0
        """Game time for this frame. Between ticks it runs on smoothly."""
        self.listeners: list[Callable[[], None]] = []
        self.followers: list[Follower] = []
        self.addons: Sequence[str] = ()
        """The paths of the Lua addons to run beside the game."""
        self.sql = SqlNotes()
        """The lines and findings of the content's SQL, as far as they are known."""
        self.log = Log()
        self.reset(View())

    def reset(
        self,
        view: View,
        history: Iterable[Event] = (),
        *,
        content: Content | None = None,
        catalog: Catalog | None = None,
        seed: int | None = None,
    ) -> None:
        """Jump to any moment. `history` is the latest of the events that `view` already holds."""
        self._loaded, self.catalog = content or self._loaded, catalog or self.catalog
        self.seed = self.seed if seed is None else seed
        self.view, self.content = view, self._loaded
        self._config: dict[str, str] = {}
        self._recent: dict[str, deque[Any]] = defaultdict(lambda: deque(maxlen=_KEPT_OF_EACH_TYPE))
        self.narrator = Narrator(self.content, self.catalog)
        self.log.clear()
        if self.content.description:
            self.log.note(" ".join(self.content.description.split()), 0, "primary")
        for event in history:
            self._remember(event)
        self.narrator.meet(view)
        self._arrive()
        for follower in self.followers:
            follower.on_reset()

    def feed(self, events: Sequence[Event], ms: int | None = None) -> None:
        """Fold new events, and move on to the tick `ms` if it is later than theirs."""
        before_ms = self.view.ms
        for event in events:
            fold(self.view, event)
            self._remember(event)
        self.view.ms = max(self.view.ms, ms or 0)
        self._arrive(new_tick=self.view.ms != before_ms)
        for follower in self.followers:
            follower.on_events(events)

    def set_pace(self, *, paused: bool | None = None, speed: float | None = None) -> None:
        """Say how game time runs against the wall clock."""
        self.paused = self.paused if paused is None else paused
        self.speed = speed or self.speed
        self._arrive()

    def begin_frame(self) -> None:
        """Fix `now_ms`. It never passes the next tick, so it never has to run backwards."""
        ahead_ms = 0 if self.paused else (self.wall() - self._tick_wall) * 1000 * self.speed
        self.now_ms = self.view.ms + min(int(ahead_ms), TICK_MS - 1)

    def changed(self) -> None:
        """Ask for a frame."""
        for listener in self.listeners:
            listener()

    @overload
    def recent(self, kind: type[E], within_ms: int | None = None) -> list[E]: ...
    @overload
    def recent(self, kind: str, within_ms: int | None = None) -> list[Any]: ...
    def recent(self, kind: type[Event] | str, within_ms: int | None = None) -> list[Any]:
        """Return the latest events of one type, oldest first."""
        since_ms = 0 if within_ms is None else self.now_ms - within_ms
        found = []
        for event in reversed(self._recent[kind if isinstance(kind, str) else kind.type]):
            if event.ms < since_ms:
                break
            found.append(event)
        return found[::-1]

    @property
    def actor(self) -> ActorView | None:
        """The actor that is controlled or followed."""
        return self.view.actors.get(self.me or "")

    @property
    def targeted(self) -> ActorView | None:
        """The selected actor."""
        return self.view.actors.get(self.target or "")

    @property
    def focus(self) -> ActorView | None:
        """The actor that the camera follows."""
        return self.actor or self.targeted or next(iter(self.view.actors.values()), None)

    @property
    def map(self) -> str:
        """The key of the map that is shown."""
        focus = self.focus
        return focus.map if focus else next(iter(self.content.maps), "")

    def here(self) -> list[ActorView]:
        """Return the actors on the map that is shown, in order of entry."""
        shown = self.map
        return [actor for actor in self.view.actors.values() if actor.map == shown]

    def grid(self, key: str | None = None) -> Grid:
        """Return a map's terrain."""
        key = key or self.map
        spec = self.view.maps.get(key) or self.content.maps.get(key)
        if spec is None:
            return _grid("#", "1")
        return _grid(spec.rows, spec.yards_per_field, self.view.terrain.get(key, ()))

    def map_name(self, key: str) -> str:
        """Return a map's name for people."""
        spec = self.view.maps.get(key) or self.content.maps.get(key)
        return spec.name if spec else key

    def spell_name(self, key: str) -> str:
        """Return a spell's name for people."""
        spell = self.content.spells.get(key)
        return spell.name if spell else key

    def object_state(self, key: str) -> str:
        """Return what a door or another object was last switched to, or nothing."""
        changes = reversed(self._recent["object_changed"])
        return next((str(each.state) for each in changes if each.actor == key), "")

    def gate_closed(self, key: str) -> bool:
        """Tell whether some world event holds a gate shut."""
        return any(key in state.closed_gates for state in self.view.states.values())

    def _remember(self, event: Event) -> None:
        self._recent[event.type].append(event)
        self.narrator.learn(event)
        self.log.add(event, self.narrator.topic(event))

    def _arrive(self, new_tick: bool = True) -> None:
        if new_tick:
            self._tick_wall, self.now_ms = self.wall(), self.view.ms
        if self.view.config != self._config:
            self._config = dict(self.view.config)
            self.content = _configured(self._loaded, self._config)
        self.changed()


@lru_cache(maxsize=16)
def _grid(
    rows: str, yards_per_field: str | Decimal, changes: tuple[TerrainChanged, ...] = ()
) -> Grid:
    for change in changes:
        rows = repainted(rows, change.area, change.terrain)
    return Grid(rows, Decimal(yards_per_field))


def _configured(content: Content, config: dict[str, str]) -> Content:
    """Return the content with what `gm config` has set, so that ranges are drawn as they are."""
    for key, value in config.items():
        # An old replay may hold a key that today's schema lacks; its events are still right.
        with suppress(BadInput, msgspec.ValidationError):
            change = keys.parse_setting(f"{key}={value}").table()
            data = msgspec.to_builtins(content, builtin_types=(Decimal,))
            content = msgspec.convert(keys.merged(data, change), Content)
    return content
