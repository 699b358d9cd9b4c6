"""The words in the script panel's frame, and the headings inside it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from drypull_core.feed.view import ActorView
from drypull_core.support import text
from drypull_tui.panels.script.entry import Entry
from drypull_tui.panels.script.status import Status, ago, last_to_fire, row_view
from drypull_tui.render.lines import Span, rule, width_of
from drypull_tui.state.log_words import row_name

SELECT_HINT = [("r", "bold accent"), (" select", "muted")]
HIDE_HINT = [("S", "bold accent"), (" hide", "muted")]
_GAP = ("  ", "")
_RULE_MARGINS = 9


def title(actor: ActorView, entries: Sequence[Entry], with_script: bool) -> list[Span]:
    """Return whose script it is, its phase, and whether it is fighting."""
    spans = [(f"{actor.name} ", f"bold {actor.team}")]
    if with_script:
        spans.append((f"{entries[0].script} ", "muted"))
    if actor.phase or any(each.phases for each in entries):
        spans += [(f" phase {actor.phase} ", "bold reverse accent"), (" ", "")]
    if actor.script is None:
        return [*spans, ("runs no SmartAI", "bold bad")]
    if actor.object:
        return [*spans, ("object", "muted")]
    if not actor.alive:
        return [*spans, ("dead", "muted")]
    return [*spans, ("in combat", "bad") if actor.in_combat else ("idle", "muted")]


def last_fired(actor: ActorView, entries: Sequence[Entry], now_ms: int) -> list[Span]:
    """Return which row fired last and when, if any has."""
    last = last_to_fire(actor, entries)
    if last is None:
        return []
    name, when = (
        row_name(last.script, last.row),
        ago(now_ms - (row_view(actor, last).fired_ms or 0)),
    )
    return [("last ", "muted"), (name, "bold"), (f", {when}", "muted")]


def tally(statuses: Collection[Status]) -> list[Span]:
    """Return how many rows there are, and how many of them can never fire."""
    marks = [each.mark for each in statuses]
    spans = [(text.counted(len(marks), "row"), "muted")]
    if "✗" in marks:
        spans.append((f"  ✗ {marks.count('✗')} dropped by the server", "bad"))
    if "?" in marks:
        spans.append((f"  ? {marks.count('?')} that drypull cannot run", "shadow"))
    return spans


def edge(width: int, left: list[Span], notes: Sequence[list[Span]], ends: str = "──") -> list[Span]:
    """Return an edge of the frame with those of its notes that fit, the first having priority."""
    kept: list[Span] = []
    for note in filter(None, notes):
        longer = [*note, _GAP, *kept] if kept else note
        if width_of(left) + width_of(longer) + _RULE_MARGINS <= width:
            kept = longer
    return rule(width, left, kept, ends)


def heading(script: str, actor: ActorView, entries: Sequence[Entry], width: int) -> list[Span]:
    """Return the line above an action list's rows, which says how far a running one has got."""
    name = script.replace("list_", "action list ").replace("timed", "timed events")
    words = [(name, "muted")]
    if actor.script is not None and actor.script.action_list == script:
        rows = [each.row for each in entries if each.script == script]
        current = actor.script.list_row
        step = sum(current is None or row <= current for row in rows)
        words = [(name, "bold primary"), (f"  step {step} of {len(rows)}", "primary")]
    line = [(" ╌╌╌╌ ", "faint"), *words]
    return [*line, (" " + "╌" * (width - width_of(line) - 1), "faint")]
