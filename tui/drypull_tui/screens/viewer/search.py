"""A playback screen that also finds events: by words, by type, or by a mark on the timeline."""

from __future__ import annotations

import asyncio
import heapq
from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from drypull_core.feed.events.base import Event
from drypull_core.feed.events.scripts import RowFired
from drypull_core.feed.view import ActorView
from drypull_core.support import text
from drypull_tui.input.keys import Key
from drypull_tui.panels.script.entry import Entry
from drypull_tui.screens.viewer.playback import PlaybackScreen
from drypull_tui.state.log_words import row_name

_EVENTS_BETWEEN_KEYS = 2000
"""How many events a search looks at before it lets the screen answer a key."""


class Search(NamedTuple):
    """What `n` and `p` look for."""

    name: str
    matches: Callable[[Event], bool]


class SearchScreen(PlaybackScreen):
    """Searches run beside the screen, so that one through a long replay can be stopped."""

    KEYS = (
        *PlaybackScreen.KEYS,
        Key("/", "search", "Words, or an event type", "Find"),
        Key("n", "again(False)", "Next, previous like it", "Find", "n p"),
        Key("p", "again(True)"),
        Key("c", "foes_cast(False)", "Next, previous ◆ cast", "Find", "c C"),
        Key("C", "foes_cast(True)"),
        Key("d", "of_type('died', False)", "Next, previous † death", "Find", "d D"),
        Key("D", "of_type('died', True)"),
        Key("e", "check(False)", "Next, previous ? expect", "Find", "e E"),
        Key("E", "check(True)"),
    )
    _search: Search | None = None

    def press(self, key: str) -> None:
        self.workers.cancel_group(self, "search")
        super().press(key)

    def action_check(self, backwards: bool) -> None:
        times = self.playheads[0].check_times()
        ahead = [ms for ms in times if (ms < self.now_ms if backwards else ms > self.now_ms)]
        if ahead:
            self.pause_at(ahead[-1 if backwards else 0])
        else:
            self._tell_none("expectation", backwards)

    def action_search(self) -> None:
        self.ask("Find words, or a type of event:", self._search_for)

    def _search_for(self, query: str) -> None:
        if query.lower() in self.model.catalog.events:
            self._find(_of_type(query.lower()), backwards=False)
        elif query:
            narrator, wanted = self.playheads[0].replay.narrator(), query.casefold()
            narrator.meet(self.model.view)
            in_detail = self.model.log.filter == "detail"

            def matches(event: Event) -> bool:
                if not in_detail and narrator.topic(event) == "detail":
                    narrator.learn(event)
                    return False
                return wanted in narrator.words(event).casefold()

            self._find(Search(f'"{query}"', matches), backwards=False)

    def action_again(self, backwards: bool) -> None:
        row = self.model.log.selected
        if row and row.events and not (self._search and any(map(self._search.matches, row.events))):
            self._search = _of_type(row.events[0].type)
        if self._search is None:
            self.tell(
                "First search with /, or select a log row with [ to find more like it.", "warn"
            )
        else:
            self._find(self._search, backwards)

    def action_of_type(self, kind: str, backwards: bool) -> None:
        self._find(_of_type(kind), backwards)

    def action_foes_cast(self, backwards: bool) -> None:
        friends = {key for key, actor in self.model.view.actors.items() if actor.team == "party"}
        if "enemy_cast" not in self.marks():
            friends = set()

        def matches(event: Event) -> bool:
            return event.type == "cast_started" and getattr(event, "caster", "") not in friends

        self._find(Search("cast", matches), backwards)

    def run_until_fired(self, actor: ActorView, row: Entry) -> None:
        wanted = actor.key, row.script, row.row

        def matches(event: Event) -> bool:
            return isinstance(event, RowFired) and (event.actor, event.script, event.row) == wanted

        self._find(Search(f"firing of {row_name(row.script, row.row)}", matches), backwards=False)

    def _find(self, search: Search, backwards: bool) -> None:
        self._search = search
        self.set_paused(True)
        # Not yet a coroutine: one that is cancelled before it starts would print a warning.
        work: Any = partial(self._run_search, search, backwards)
        self.run_worker(work, group="search", exclusive=True)

    async def _run_search(self, search: Search, backwards: bool) -> None:
        tapes = [each.tape for each in self.playheads]
        sides = [
            tape.before(self.now_ms) if backwards else tape.after(self.now_ms) for tape in tapes
        ]
        with self.guarded():
            events = heapq.merge(*sides, key=attrgetter("ms"), reverse=backwards)
            for count, event in enumerate(events, 1):
                if search.matches(event):
                    self._show(event, search)
                    return
                if count % _EVENTS_BETWEEN_KEYS == 0:
                    self.tell(f"Searching {text.clock(event.ms)}… any key stops")
                    await asyncio.sleep(0)
            self._tell_none(search.name, backwards)

    def _show(self, event: Event, search: Search) -> None:
        """Go to an event, and select its row."""
        self.pause_at(event.ms)
        log = self.model.log
        for name in (log.filter, "all", "rows", "detail"):
            if name not in log.filters:
                continue
            log.show(name)
            rows = log.newest_first(lambda row: log.search)
            if found := [row for row in rows if row.ms == event.ms and event in row.events]:
                log.selected = found[-1]
                break
        self.tell(f"Found {search.name} at {text.clock(event.ms)}.  n next · p previous")

    def _tell_none(self, name: str, backwards: bool) -> None:
        self.tell(
            f"No {name} {'before' if backwards else 'after'} {text.clock(self.now_ms)}.", "warn"
        )


def _of_type(kind: str) -> Search:
    return Search(kind, lambda event: event.type == kind)
