"""Finding the first event in which a run differs from a recording, in bounded memory."""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec

from drypull_core.feed import codec
from drypull_core.feed.catalog import Catalog
from drypull_core.feed.events.base import Event
from drypull_replays.format import chunks
from drypull_replays.reader import Replay

if TYPE_CHECKING:
    from drypull_core.engine.world import World

WINDOW_EVENTS = 200
_NEVER_COMPARED = ("why", "row_timer", "script_changed")
_PROSE_FIELD = "detail"


class Fields:
    """The types of event that are compared, and the fields of each."""

    def __init__(self, catalog: Catalog, other: Catalog | None = None) -> None:
        """Take what `catalog` has, or only what `other` has too."""
        also = (other or catalog).events
        self.by_type = {
            kind: ("ms", *_compared(kind, schema.fields, also[kind].fields))
            for kind, schema in catalog.events.items()
            if kind not in _NEVER_COMPARED and kind in also
        }

    def differing(self, old: Event, new: Event) -> list[str]:
        """Return the fields in which two events of one type differ."""
        return [
            name
            for name in self.by_type[old.type]
            if not _same(getattr(old, name, None), getattr(new, name, None))
        ]

    def same(self, old: Event, new: Event) -> bool:
        """Tell whether two events are alike in all that is compared."""
        return old == new or (old.type == new.type and not self.differing(old, new))


@dataclass
class Divergence:
    """The compared events of each side, from the first that differs, up to `WINDOW_EVENTS`."""

    old: list[Event]
    new: list[Event]


class Comparer:
    """Takes a run's events in order, as a `Runner`'s sink or through `take`.

    While the run encodes to the very bytes of each chunk, nothing is decoded. An earlier release's
    chunk, which lacks newer fields, is decoded and compared whole. From the first chunk that still
    differs, events are compared field by field.
    """

    def __init__(self, replay: Replay, fields: Fields) -> None:
        self._replay = replay
        self._fields = fields
        self._chunks = (chunk for _, chunk in replay.chunks())
        self._chunk = next(self._chunks, None)
        self._same_bytes = True
        self._pending: list[Event] = []
        self._recorded: Iterator[Event] | None = None
        self._divergence: Divergence | None = None

    def on_line(self, ms: int, text: str) -> None:
        """Ignore a line: the run is made of the recorded ones."""

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        """Take events, up to the recording's last tick."""
        if events and world.ms <= self._replay.end_ms:
            self.take(events)

    def take(self, events: Sequence[Event]) -> None:
        """Take the run's next events."""
        if self._recorded is not None:
            self._compare_fields(self._recorded, events)
            return
        pending = self._pending
        pending += events
        while (chunk := self._chunk) is not None and len(pending) >= chunk.count:
            if not self._matches(chunk, pending[: chunk.count]):
                self._switch_to_fields()
                return
            del pending[: chunk.count]
            self._chunk = next(self._chunks, None)
        if self._chunk is None and pending:
            self._switch_to_fields()

    @property
    def has_seen_enough(self) -> bool:
        """Whether the run has diverged, and no more of it would add to the explanation."""
        return self._divergence is not None and len(self._divergence.new) >= WINDOW_EVENTS

    def finish(self) -> Divergence | None:
        """Return where the run diverged from the recording, if it did."""
        recorded = self._recorded or self._switch_to_fields()
        if self._divergence is None and (left := list(itertools.islice(recorded, WINDOW_EVENTS))):
            self._divergence = Divergence(left, [])
        # Damage anywhere in the file must not go unseen behind an early difference.
        for _ in self._chunks:
            pass
        return self._divergence

    def _matches(self, chunk: chunks.Chunk, events: list[Event]) -> bool:
        if self._same_bytes:
            with self._replay.blamed():
                recorded = chunks.items(chunk.events())
            self._same_bytes = recorded == chunks.items(codec.encode(events))
        return self._same_bytes or self._replay.events_in(chunk) == events

    def _switch_to_fields(self) -> Iterator[Event]:
        rest = itertools.chain([self._chunk] if self._chunk else [], self._chunks)
        events = (event for chunk in rest for event in self._replay.events_in(chunk))
        self._recorded = (event for event in events if event.type in self._fields.by_type)
        self._compare_fields(self._recorded, self._pending)
        self._pending = []
        return self._recorded

    def _compare_fields(self, recorded: Iterator[Event], events: Sequence[Event]) -> None:
        for new in events:
            if new.type not in self._fields.by_type:
                continue
            if self._divergence is not None:
                if self.has_seen_enough:
                    return
                self._divergence.new.append(new)
            elif (old := next(recorded, None)) is None:
                self._divergence = Divergence([], [new])
            elif not self._fields.same(old, new):
                self._divergence = Divergence(
                    [old, *itertools.islice(recorded, WINDOW_EVENTS - 1)], [new]
                )


def _compared(kind: str, fields: Collection[str], others: Collection[str]) -> list[str]:
    """Return the fields that both sides have, less drypull's own wording, which may change."""
    is_ours = "." not in kind  # The events of a user's plugin begin with its name and a dot.
    return [name for name in fields if name in others and not (is_ours and name == _PROSE_FIELD)]


def _same(old: Any, new: Any) -> bool:
    # A plugin's untyped field comes back from a file with lists for tuples, and text for decimals.
    return bool(old == new) or msgspec.msgpack.encode(old) == msgspec.msgpack.encode(new)
