"""The log's rows: which events make one, which filters show it, and which is selected."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count

from drypull_core.feed.events.base import Event
from drypull_core.feed.events.combat import ChainHop, Damage, Heal, Missed
from drypull_core.feed.events.world import Why

ROWS_KEPT = 2000
"""For each filter, so that a flood of one topic pushes out no other."""
FOLDED_FROM = 4
"""How many `why` rows in a run must share a reason to be shown as one."""
FILTERS = ("all", "why", "combat", "casts", "talk", "rows", "detail")

_FILTERS_OF_TOPIC = {
    "combat": ("all", "combat"),
    "casts": ("all", "casts"),
    "why": ("all", "why"),
    "talk": ("all", "talk"),
    "detail": (),
}
# What a `why` is read beside, and every other kind of "no".
_SHOWN_WITH_WHY = frozenset({"chain_hop", "pushed", "cast_failed", "gate_denied"})


@dataclass(eq=False, slots=True)
class Row:
    """An event, a chain's hop with what it did, folded `why`s, or a note from the screen."""

    number: int
    ms: int
    topic: str
    events: list[Event] = field(default_factory=list)
    text: str = ""
    """A note's words, or an event's once they have been needed."""
    ink: str = ""
    fold: Row | None = None
    """For a `why`: the row that holds it with the others that share its reason."""

    @property
    def is_fold(self) -> bool:
        return len(self.events) >= FOLDED_FROM


class Log:
    """Rows are put into words only when they are shown."""

    def __init__(self) -> None:
        self.filter = "all"
        self.search = ""
        self.folding = True
        self.filters = tuple(name for name in FILTERS if name != "rows")
        """Those on offer. `rows` joins them once SmartAI has something to say."""
        self.selected: Row | None = None
        """While there is one, the log holds still."""
        self._rows: dict[str, deque[Row]] = {name: deque(maxlen=ROWS_KEPT) for name in FILTERS}
        self._numbers = count()
        self._hop: Row | None = None
        self._folds: dict[tuple[object, ...], Row] = {}
        """Those of the run of `why`s that the log now ends with."""

    def clear(self) -> None:
        """Forget the rows, and keep the filter."""
        for rows in self._rows.values():
            rows.clear()
        self.selected = self._hop = None
        self._folds.clear()

    def show(self, name: str) -> None:
        """Switch to a filter, at its newest rows."""
        self.filter, self.selected = name, None

    def note(self, text: str, ms: int, ink: str = "") -> None:
        """Add words that are not an event. Every filter shows them."""
        for line in filter(str.strip, text.split("\n")):
            row = Row(next(self._numbers), ms, "note", text=line, ink=ink)
            for rows in self._rows.values():
                rows.append(row)

    def add(self, event: Event, topic: str) -> None:
        """Add an event, as a row of its own or to the hop that caused it."""
        if self._hop is not None and _results_from(self._hop.events[0], event):
            self._hop.events.append(event)
            self._hop.text, self._hop = "", None
            return
        row = Row(next(self._numbers), event.ms, topic, [event])
        self._hop = row if isinstance(event, ChainHop) else self._hop
        if isinstance(event, Why):
            self._fold(row, event)
        elif topic != "detail":
            self._folds.clear()
        self._rows["detail"].append(row)
        for name in _FILTERS_OF_TOPIC.get(topic, ("all",)):
            self._rows[name].append(row)
        if event.type == "row_fired" or (isinstance(event, Why) and event.about == "row"):
            self._rows["rows"].append(row)
            self.filters = FILTERS
        if event.type in _SHOWN_WITH_WHY and topic != "why":
            self._rows["why"].append(row)

    def _fold(self, row: Row, why: Why) -> None:
        key = why.ms, why.about, why.reason, why.actor
        if key not in self._folds:
            self._folds[key] = Row(row.number, row.ms, row.topic)
        row.fold = self._folds[key]
        row.fold.events.append(why)

    def toggle_folding(self) -> None:
        """Open every fold, or close them again."""
        self.folding = not self.folding
        if self.selected is not None:
            number = (self.selected.fold or self.selected).number
            rows = self.newest_first(lambda row: self.search)
            self.selected = next((row for row in rows if row.number == number), None)

    def events(self) -> list[Event]:
        """Return the latest events, in order."""
        return [event for row in self._rows["detail"] for event in row.events]

    def newest_first(self, words: Callable[[Row], str]) -> Iterator[Row]:
        """Yield the rows that pass the filter and whose `words` hold the search."""
        rows, wanted = reversed(self._rows[self.filter]), self.search.casefold()
        if wanted:
            return (row for row in rows if wanted in words(row).casefold())
        return _folded(rows) if self.folding and self.filter != "detail" else rows

    def move(self, by: int, words: Callable[[Row], str]) -> None:
        """Select an earlier or a later row. Going past the newest lets the log run again."""
        rows = list(self.newest_first(words))
        index = -1
        if self.selected is not None:
            index = sum(row.number > self.selected.number for row in rows)
        index = min(index - by, len(rows) - 1)
        self.selected = rows[index] if index >= 0 else None


def _folded(rows: Iterator[Row]) -> Iterator[Row]:
    """Yield each fold in the place of its first row, and leave out its others."""
    for row in rows:
        if row.fold is None or not row.fold.is_fold:
            yield row
        elif row.number == row.fold.number:
            yield row.fold


def _results_from(hop: Event, event: Event) -> bool:
    if not (isinstance(event, Damage | Heal | Missed) and isinstance(hop, ChainHop)):
        return False
    cause = (event.ms, event.source, event.spell, event.target)
    return cause == (hop.ms, hop.caster, hop.spell, hop.target)
