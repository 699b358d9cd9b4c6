"""Two replays, compared."""

from __future__ import annotations

import difflib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from drypull_core.feed.events.actors import Died, Spawned
from drypull_core.feed.events.combat import Damage, Heal
from drypull_core.feed.events.world import Ended
from drypull_core.support import text
from drypull_replays.compare.content_changes import Origins, changes
from drypull_replays.compare.divergence import Comparer, Fields
from drypull_replays.compare.explanation import Difference
from drypull_replays.reader import Replay
from drypull_replays.verify.verdict import capped, changed_lines
from drypull_replays.verify.verifier import explain

_MAX_DIFFERENCES = 4
_MAX_LISTED = 20


@dataclass
class _Totals:
    """How a run went."""

    outcome: str = "undecided"
    names: dict[str, str] = field(default_factory=dict)
    deaths: dict[str, str] = field(default_factory=dict)
    amounts: Counter[tuple[str | None, str]] = field(default_factory=Counter)


def differences(old: Replay, new: Replay) -> list[Difference]:
    """Return the first difference between two replays and its consequences, if there is one."""
    return list(filter(None, differences_in_steps(old, new)))


def differences_in_steps(old: Replay, new: Replay) -> Iterator[Difference | None]:
    """Like `differences`, with a None after each chunk, so that a caller can stay responsive."""
    fields = Fields(old.header.catalog, new.header.catalog)
    comparer, narrator = Comparer(old, fields), new.narrator()
    for _, chunk in new.chunks():
        events = new.events_in(chunk)
        comparer.take(events)
        for event in events:
            narrator.learn(event)
        if comparer.has_seen_enough:
            break
        yield None
    divergence = comparer.finish()
    if divergence is not None:
        yield from explain(old, divergence, fields, narrator, _MAX_DIFFERENCES)


def summary(
    old: Replay, new: Replay, found: list[Difference], origins: Origins | None = None
) -> list[str]:
    """Return, as safe text, what was given differently to two runs and what came of it."""
    names = {name for each in found for name in each.names}
    given = changed_lines(changes(old.content, new.content, names, origins), _MAX_LISTED)
    if old.header.seed != new.header.seed:
        given.append(f"Seed: {old.header.seed} -> {new.header.seed}")
    given += capped(list(_line_changes(old, new)), _MAX_LISTED, "lines differ")
    came = [line for each in found for line in (each.words, f"         {each.fields}")]
    totals = capped(list(_total_changes(old, new)), _MAX_LISTED, "totals differ")
    sections = [given, came or ["The events are the same."], totals]
    return [text.one_line(line) for each in sections if each for line in (*each, "")][:-1]


def _line_changes(old: Replay, new: Replay) -> Iterator[str]:
    was, now = ([line.text for line in each.lines()] for each in (old, new))
    for action, *bounds in (
        difflib.SequenceMatcher(None, was, now).get_opcodes() if was != now else ()
    ):
        if action != "equal":
            yield from (f"Line gone: {line[:200]}" for line in was[bounds[0] : bounds[1]])
            yield from (f"Line new: {line[:200]}" for line in now[bounds[2] : bounds[3]])


def _total_changes(old: Replay, new: Replay) -> Iterator[str]:
    was, now = _totals(old), _totals(new)
    if old.end_ms != new.end_ms:
        yield f"Length: {text.clock(old.end_ms)} -> {text.clock(new.end_ms)}"
    if was.outcome != now.outcome:
        yield f"The fight: {was.outcome} -> {now.outcome}"
    names = was.names | now.names
    for key, name in names.items():
        if (fates := [each.deaths.get(key, "lives") for each in (was, now)])[0] != fates[1]:
            yield f"{name}: {fates[0]} -> {fates[1]}"
    for what in ("damage taken", "damage dealt", "healing done"):
        for key, name in names.items():
            before, after = was.amounts[key, what], now.amounts[key, what]
            if before != after:
                yield f"{name}, {what}: {before} -> {after} ({after - before:+})"


def _totals(replay: Replay) -> _Totals:
    totals = _Totals()
    for event in replay.events():
        match event:
            case Damage():
                totals.amounts[event.target, "damage taken"] += event.amount
                totals.amounts[event.source, "damage dealt"] += event.amount
            case Heal():
                totals.amounts[event.source, "healing done"] += event.amount
            case Spawned():
                totals.names[event.actor] = event.name
            case Died():
                totals.deaths.setdefault(event.actor, f"dies at {text.clock(event.ms)}")
            case Ended():
                totals.outcome = f"{event.outcome} at {text.clock(event.ms)}"
    return totals
