"""All that is known of the selected row: its sentence, its state, and where it was written."""

from __future__ import annotations

from drypull_core.feed.events.world import Why
from drypull_core.feed.view import ActorView
from drypull_core.support import text
from drypull_tui.panels.script.entry import Entry
from drypull_tui.panels.script.status import Status, phase_list, row_view, waits_for_a_phase
from drypull_tui.render.lines import Span, rule, width_of, wrap
from drypull_tui.render.palette import FINDING_INKS
from drypull_tui.state.log_words import row_name, row_reason, without_row_name
from drypull_tui.state.model import Model

DETAIL_ROWS = 3


def detail_lines(
    model: Model, actor: ActorView, entry: Entry, status: Status, width: int
) -> list[list[Span]]:
    """Return a heading with the row's file and line, and exactly `DETAIL_ROWS` lines under it."""
    phases = f" (phase {phase_list(entry)})" if entry.phases else ""
    sentence = [
        (f"{entry.when[:1].upper()}{entry.when[1:]}{phases}: ", "text/75"),
        (entry.what, ""),
    ]
    paragraphs = [_state(model, actor, entry, status), *_findings(model, entry), sentence]
    if entry.comment:
        paragraphs.append([(f"-- {entry.comment}", "italic muted")])
    lines = [[(" ", ""), *line] for each in paragraphs for line in wrap(each, width - 2, 2)]
    return [_heading(model, entry, width), *lines, *[[]] * DETAIL_ROWS][: DETAIL_ROWS + 1]


def _heading(model: Model, entry: Entry, width: int) -> list[Span]:
    title = [(row_name(entry.script, entry.row), "bold")]
    if origin := model.sql.origins.get(entry.key):
        # A long path gives way from the left, since its end names the file and the line.
        room = max(width - width_of(title) - 10, 2)
        if len(origin) > room:
            origin = "…" + origin[1 - room :]
        title.append((f"  {origin}", "primary"))
    return rule(width, title)


def _state(model: Model, actor: ActorView, entry: Entry, status: Status) -> list[Span]:
    row = row_view(actor, entry)
    if entry.dropped:
        return [("Dropped: ", status.ink), (without_row_name(entry.dropped), "bad")]
    if entry.other_difficulty:
        words = "It is for another difficulty. Choose one with --set azerothcore.difficulty=N."
        return [(words, "bold")]
    if entry.unmodelled:
        words = f"drypull cannot run {entry.unmodelled}. Your server can."
        return [(words, status.ink)]
    history = "It has not fired."
    if row.fired_ms is not None:
        times = "once, at" if row.fired == 1 else f"{row.fired} times, last at"
        history = f"Fired {times} {text.clock(row.fired_ms)}."
    return [(_now(model, actor, entry, status), f"bold {status.ink}"), (history, "muted")]


def _now(model: Model, actor: ActorView, entry: Entry, status: Status) -> str:
    row = row_view(actor, entry)
    if actor.script is None:
        return f"{actor.name} does not run SmartAI; see its AIName. "
    if waits_for_a_phase(entry, actor):
        return f"It needs phase {phase_list(entry)}, and this is phase {actor.phase}. "
    if row.held not in (None, "phase"):
        return f"Held back: {_reason(model, actor, entry, row.held or '')}. "
    if status.filled is not None and row.left_ms is not None:
        return f"Its timer is paused, with {text.duration(row.left_ms)} left. "
    if status.filled is not None and row.due_ms is not None:
        return f"Due at {text.clock(row.due_ms)}, after a wait of {text.duration(row.wait_ms)}. "
    return ""


def _reason(model: Model, actor: ActorView, entry: Entry, reason: str) -> str:
    for why in reversed(model.recent(Why)):
        if (why.subject, why.actor, why.reason) == (entry.name, actor.key, reason):
            return row_reason(model, why).rstrip(".")
    return model.catalog.reasons.get(reason, reason)


def _findings(model: Model, entry: Entry) -> list[list[Span]]:
    return [
        [(f"{each.level}: {without_row_name(each.message)}", FINDING_INKS[each.level])]
        for each in model.sql.findings
        if each.script_row == entry.key != ""
        and each.level in ("error", "warning")
        and each.message != entry.dropped
    ]
