"""A take as a few lines: what happened and when, with repeats folded into the first."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from drypull_core.feed.events.actors import Spawned
from drypull_core.feed.events.base import Event
from drypull_core.feed.events.scripts import RowFired
from drypull_core.feed.events.world import Why
from drypull_core.feed.words import Narrator
from drypull_core.support import text
from drypull_replays.rehearse.cast import Cast, RowName
from drypull_replays.rehearse.director import Take

# Besides rows: the events that are told, with the fields that make two of them the same thing.
_TOLD = {
    "said": ("actor", "text"),
    "gossip_shown": ("text", "options"),
    "quest_updated": ("quest", "state"),
    "damage": ("source", "spell"),
    "heal": ("source", "spell"),
    "cast_failed": ("caster", "spell", "reason"),
    "died": ("actor",),
    "evaded": ("actor",),
    "despawned": ("actor",),
    "money": ("change",),
    "refused": ("command", "reason"),
}
_ROUTINE = ("died", "evaded", "despawned", "cast_failed")
_FAULTS = {
    "dropped": "Nothing: the server drops this row",
    "unmodelled": "Nothing here: drypull cannot run {}",
    "missing": "Nothing: there is no {}",
    "loop": "Stopped, as it loops without end: {}",
}


@dataclass
class Beat:
    """Something that happened once or more."""

    key: Hashable
    """The same for the same thing in another take, even from a row with another id."""
    words: str
    times_ms: list[int]
    row: RowName | None = None
    held: RowName | None = None
    """The row that would have fired."""
    spell: str | None = None
    """For damage, a heal or a failed cast."""
    is_cue: bool = False
    """It was done to the creature, and not by it."""

    @property
    def is_routine(self) -> bool:
        """Whether it would happen to a creature with no script too."""
        return isinstance(self.key, tuple) and self.key[0] in _ROUTINE

    @property
    def repeats(self) -> str:
        """How often it happened, when that was more than once."""
        times = sorted(set(self.times_ms))
        if len(self.times_ms) == 1:
            return ""
        if len(times) == 1:
            return f"{len(self.times_ms)} times at once"
        gap_s = (times[-1] - times[0]) / (len(times) - 1) / 1000
        return f"{len(self.times_ms)} times, {gap_s:.1f} s apart"


@dataclass
class Timeline:
    """One scene."""

    take: Take
    beats: list[Beat] = field(default_factory=list)


class _Focus:
    """Tells the creature's doings from those of its neighbours, who have scripts of their own."""

    def __init__(self, cast: Cast, me: str) -> None:
        actors = cast.scenario.content.actors
        self._rows = cast.rows
        self._neighbours = {key for key, spec in actors.items() if spec.npc and key != me}
        self._drawn_in: set[str] = set()
        self._drawn_ms = self._strangers_come_ms = -1

    def takes_in(self, event: Event) -> bool:
        """A neighbour counts in a tick in which it runs one of these rows, or is its target."""
        if event.ms != self._drawn_ms:
            self._drawn_in, self._drawn_ms = set(), event.ms
        doers = (getattr(event, name, None) for name in ("actor", "caster", "source"))
        doer = next(filter(None, doers), "")
        if isinstance(event, RowFired) and (event.script, event.row) in self._rows:
            is_ours = event.script.startswith("list_") or doer not in self._neighbours
            self._drawn_in |= {doer, *event.targets} if is_ours else set()
        if doer in self._neighbours and doer not in self._drawn_in:
            if isinstance(event, RowFired):
                self._strangers_come_ms = event.ms
            return False
        if isinstance(event, Spawned) and event.ms == self._strangers_come_ms:
            self._neighbours.add(event.actor)
        return True


def timeline_of(cast: Cast, take: Take) -> Timeline:
    """Return all that happened after a take's opening."""
    scenario = cast.scenario_at(take.scene.mode)
    narrator = Narrator(scenario.content, scenario.catalog)
    beats: dict[Hashable, Beat] = {}
    cues = [each for each in take.cues if each[0] >= take.opening_events]
    names: dict[str, str] = {}
    focus = _Focus(cast, take.me)
    for number, event in enumerate(take.events):
        while cues and cues[0][0] <= number:
            _add_cue(beats, *cues.pop(0)[1:])
        narrator.learn(event)
        if isinstance(event, Spawned):
            names[event.actor] = event.template or ""
        is_told = focus.takes_in(event) and number >= take.opening_events
        key = _key(event, names) if is_told else None
        if key in beats:
            beats[key].times_ms.append(event.ms)
        elif key is not None:
            beats[key] = _beat(cast, narrator, key, event)
    for _, ms, words in cues:
        _add_cue(beats, ms, words)
    return Timeline(take, list(beats.values()))


def condensed(timelines: Iterable[Timeline]) -> list[Timeline]:
    """Return the timelines less what an earlier one has shown, and less those with nothing left."""
    seen: set[Hashable] = set()
    found = []
    for each in timelines:
        fresh = [beat for beat in each.beats if beat.is_cue or (beat.row or beat.key) not in seen]
        seen.update(beat.row or beat.key for beat in each.beats)
        while fresh and fresh[-1].is_cue:
            fresh.pop()
        if any(not beat.is_cue and not beat.is_routine for beat in fresh):
            found.append(Timeline(each.take, fresh))
    return found


def _add_cue(beats: dict[Hashable, Beat], ms: int, words: str) -> None:
    key = "cue", words
    beats.setdefault(key, Beat(key, words[0].upper() + words[1:], [ms], is_cue=True))


def _key(event: Event, templates: dict[str, str]) -> Hashable | None:
    if isinstance(event, RowFired):
        # The row that the server makes for a timed event only sets the real one off.
        return None if event.script == "timed" else ("row", event.script, event.row)
    if isinstance(event, Why):
        is_told = event.about == "option" or (event.about == "row" and event.reason in _FAULTS)
        return ("why", event.subject, event.reason) if is_told else None
    if event.type not in _TOLD or getattr(event, "spell", "") is None:
        return None
    values = (getattr(event, name, None) for name in _TOLD[event.type])
    # Several summons of one kind count as one.
    return event.type, *(templates.get(v, v) if isinstance(v, str) else v for v in values)


def _beat(cast: Cast, narrator: Narrator, key: Hashable, event: Event) -> Beat:
    if isinstance(event, Why) and event.about == "row":
        script, _, number = event.subject.partition(":")
        words = _FAULTS[event.reason].format(event.detail)
        return Beat(key, text.one_line(words), [event.ms], held=(script, int(number)))
    if not isinstance(event, RowFired):
        return Beat(
            key, narrator.words(event).strip(), [event.ms], spell=getattr(event, "spell", None)
        )
    who, name = narrator.value(event, "actor"), (event.script, event.row)
    row = cast.rows.get(name)
    words = cast.action_words(row) if row else event.detail
    words = words if who == cast.name else f"{who}: {words}"
    return Beat(key, text.one_line(words[:1].upper() + words[1:]), [event.ms], name)
