"""What a row is doing at one moment, from the view alone."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from drypull_core.feed.script_view import RowView
from drypull_core.feed.view import ActorView
from drypull_tui.panels.script.entry import Entry
from drypull_tui.render.lines import seconds

FRESH_MS = 1500
"""How long a row stays lit after it fires."""

_NO_NEWS = RowView()
_FAULTS = ("missing", "no_target", "condition", "loop")
"""The reasons that still show on a corpse, since its death rows were due only then."""
_SHORT_REASONS = {
    "condition": "condition fails",
    "casting": "busy casting",
    "chance": "lost its roll",
    "cooldown": "on cooldown",
    "list_running": "list is running",
    "missing": "id is missing",
    "loop": "endless loop",
}


class Rank(IntEnum):
    """Which rows keep their place when there is no room for all. The lowest come first."""

    ACTING = 0
    TICKING = 1
    HELD = 2
    BROKEN = 3
    WAITING = 4
    ASLEEP = 5


class Status(NamedTuple):
    """A mark and a few words, which also read without their ink."""

    mark: str
    words: str
    ink: str
    rank: Rank
    filled: float | None = None
    """How much of its timer has run, from 0 to 1."""
    time_left: str = ""


def row_view(actor: ActorView, entry: Entry) -> RowView:
    """Return what the feed has said of a row."""
    return actor.script.rows.get(entry.name, _NO_NEWS) if actor.script else _NO_NEWS


def last_to_fire(actor: ActorView, entries: Sequence[Entry]) -> Entry | None:
    """Return the row that fired most recently."""
    fired = [each for each in entries if row_view(actor, each).fired_ms is not None]
    return max(reversed(fired), key=lambda each: row_view(actor, each).fired_ms or 0, default=None)


def status_of(entry: Entry, actor: ActorView, now_ms: int) -> Status:
    """Return where a row stands."""
    row = row_view(actor, entry)
    if entry.dropped or row.held == "dropped":
        return Status("✗", "server drops it", "bold bad", Rank.BROKEN)
    if entry.other_difficulty or row.held == "difficulty":
        return Status("·", f"{entry.other_difficulty or 'dungeons'} only", "muted", Rank.ASLEEP)
    if entry.unmodelled or row.held == "unmodelled":
        return Status("?", "not in drypull", "shadow", Rank.BROKEN)
    if actor.script is None:
        return Status("·", "never runs", "muted", Rank.ASLEEP)
    if entry.in_list and entry.script != actor.script.action_list:
        status = _at_rest(row, now_ms, Rank.ASLEEP)
    elif entry.in_list:
        status = _in_the_running_list(entry, actor.script.list_row, row, now_ms)
    elif not actor.alive and row.held in _FAULTS:
        status = _held(row)
    elif not actor.alive:
        status = _at_rest(row, now_ms, Rank.ASLEEP)
    else:
        status = _in_the_script(entry, actor, row, now_ms)
    if row.fired_ms is None or now_ms - row.fired_ms >= FRESH_MS:
        return status
    if status.mark == "!":
        return status
    return status._replace(mark="▶", words="fired", ink="bold good", rank=Rank.ACTING)


def waits_for_a_phase(entry: Entry, actor: ActorView) -> bool:
    """Tell whether a row is out of its phase, and has not had its only turn."""
    is_done = entry.once and row_view(actor, entry).fired_since_reset
    return bool(entry.phases) and actor.phase not in entry.phases and not is_done


def _in_the_script(entry: Entry, actor: ActorView, row: RowView, now_ms: int) -> Status:
    if row.held == "spent":
        return Status("✓", "spent", "muted", Rank.ASLEEP)
    if waits_for_a_phase(entry, actor):
        return Status("‖", f"needs phase {phase_list(entry)}", "muted", Rank.ASLEEP)
    if entry.once and row.fired_since_reset:
        return _at_rest(row, now_ms, Rank.WAITING)
    if row.left_ms is not None:
        filled = 1 - row.left_ms / max(row.wait_ms, 1)
        return Status("‖", "", "muted", Rank.WAITING, filled, _time_left(row.left_ms))
    # A `phase` reason lasts until the row next fires, so it may be stale by now.
    held = row.held not in (None, "phase")
    ticking = row.due_ms is not None and row.due_ms > now_ms
    if held and ticking:
        return _held(row)._replace(time_left=_ticking(row, now_ms).time_left)
    if held:
        return _held(row)
    if ticking:
        return _ticking(row, now_ms)
    return _at_rest(row, now_ms, Rank.WAITING)


def _in_the_running_list(entry: Entry, current: int | None, row: RowView, now_ms: int) -> Status:
    if current is None or entry.row < current:
        return _held(row) if row.held else Status("✓", "done", "muted", Rank.ASLEEP)
    if entry.row > current:
        return Status("·", "to come", "muted", Rank.WAITING)
    if row.left_ms is not None:
        filled = 1 - row.left_ms / max(row.wait_ms, 1)
        return Status("‖", "", "warn", Rank.ACTING, filled, _time_left(row.left_ms))
    if row.due_ms is not None and row.due_ms > now_ms:
        return _ticking(row, now_ms)._replace(mark="→", rank=Rank.ACTING)
    status = _held(row) if row.held else Status("→", "next", "primary", Rank.ACTING)
    return status._replace(rank=Rank.ACTING)


def _ticking(row: RowView, now_ms: int) -> Status:
    left_ms = (row.due_ms or 0) - now_ms
    filled = 1 - left_ms / max(row.wait_ms, 1)
    return Status("●", "", "primary", Rank.TICKING, filled, _time_left(left_ms))


def _held(row: RowView) -> Status:
    reason = row.held or ""
    return Status("!", _SHORT_REASONS.get(reason, reason.replace("_", " ")), "warn", Rank.HELD)


def _at_rest(row: RowView, now_ms: int, rank: Rank) -> Status:
    if row.fired_ms is not None:
        return Status("✓", f"fired {ago(now_ms - row.fired_ms)}", "muted", rank)
    if rank is Rank.ASLEEP:
        return Status("·", "", "muted", rank)
    return Status("○", "waiting", "muted", rank)


def _time_left(ms: int) -> str:
    words = seconds(ms)
    return f"{words}s" if words[-1].isdigit() else words


def ago(ms: int) -> str:
    """Return how long ago something was, rounded down: `now`, `12s ago`, `3m ago`."""
    if ms < 1000:
        return "now"
    return f"{ms // 1000}s ago" if ms < 100_000 else f"{ms // 60_000}m ago"


def phase_list(entry: Entry) -> str:
    """Return a row's phases in few columns: `2`, `1,3`, `1-4`."""
    phases = entry.phases
    if len(phases) > 2 and phases[-1] - phases[0] == len(phases) - 1:
        return f"{phases[0]}-{phases[-1]}"
    return ",".join(map(str, phases))
