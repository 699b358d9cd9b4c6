"""The log's rows as plain text."""

from __future__ import annotations

import re

from drypull_core.feed.events.base import Event
from drypull_core.feed.events.combat import ChainHop, Damage, Heal, Missed
from drypull_core.feed.events.scripts import RowFired
from drypull_core.feed.events.world import Why
from drypull_tui.state.log import Row
from drypull_tui.state.model import Model

_NAMED_IN_A_FOLD = 2
_ROW_NAME = re.compile(r"^\w+ row \d+: ")


def row_words(model: Model, row: Row) -> str:
    """Return a row as plain text."""
    if row.is_fold:
        return _folded(model, row)
    if not row.text and row.events:
        row.text = _narrated(model, row)
    return row.text


def row_name(script: str, row: int | str) -> str:
    """Return how the screen names a SmartAI row: `row 3`, `list 171700 row 0`, `timed event 1`."""
    if script == "timed":
        return f"timed event {row}"
    return f"{script.replace('_', ' ')} row {row}" if script.startswith("list_") else f"row {row}"


def without_row_name(message: str) -> str:
    """Return a finding's message less the `creature_1 row 2: ` that it opens with."""
    return _ROW_NAME.sub("", message)


def row_reason(model: Model, why: Why) -> str:
    """Return why a row did not act. A dropped row's detail is a finding, which says it all."""
    detail = without_row_name(why.detail)
    if why.reason == "dropped" and "drops" in detail:
        return detail
    if why.reason == "phase" and detail.startswith("phase "):
        return f"it is in {detail}"
    return ", ".join(filter(None, (model.narrator.value(why, "reason"), detail)))


def _subject(model: Model, why: Event) -> str:
    if isinstance(why, Why) and why.about == "row":
        script, _, row = why.subject.rpartition(":")
        return row_name(script, row)
    return model.narrator.value(why, "subject")


def _whose(model: Model, why: Event) -> str:
    of_a_row = isinstance(why, Why) and why.about == "row" and why.actor
    return f"{model.narrator.value(why, 'actor')}'s " if of_a_row else ""


def _folded(model: Model, row: Row) -> str:
    narrator = model.narrator
    named = ", ".join(_subject(model, each) for each in row.events[:_NAMED_IN_A_FOLD])
    others = len(row.events) - _NAMED_IN_A_FOLD
    whose, reason = _whose(model, row.events[0]), narrator.value(row.events[0], "reason")
    return f"  why not {whose}{named} and {others} more: {reason}"


def _firing(model: Model, fired: RowFired) -> str:
    whose, action = model.narrator.value(fired, "actor"), fired.detail or f"action {fired.action}"
    words = f"{whose}'s {row_name(fired.script, fired.row)}: {action}"
    if fired.targets in ((), (fired.actor,)):
        return words
    return f"{words} → {model.narrator.value(fired, 'targets')}"


def _narrated(model: Model, row: Row) -> str:
    first, last, narrator = row.events[0], row.events[-1], model.narrator
    if isinstance(first, RowFired):
        return _firing(model, first)
    if isinstance(first, Why) and first.about == "row":
        name = _whose(model, first) + _subject(model, first)
        return f"  why not {name}: {row_reason(model, first)}"
    words = narrator.words(first)
    if isinstance(first, Why) and first.about != "chain":
        # Only a chain's reasons come straight after a row that says what they are about.
        whose = f"{narrator.value(first, 'actor')}'s " if first.actor else ""
        return f"{words} ({whose}{narrator.value(first, 'about')})"
    if not isinstance(first, ChainHop) or last is first:
        return words
    factor = f" (×{narrator.value(first, 'factor')})" if first.hop else ""
    words = words.removesuffix(factor)
    if isinstance(last, Missed):
        return f"{words} and misses{factor}"
    assert isinstance(last, Damage | Heal)
    if isinstance(last, Heal):
        return f"{words}, healing {last.amount}{factor}"
    critical = ", critical" if last.critical else ""
    mitigated = f", {last.mitigated} mitigated" if last.mitigated else ""
    return f"{words} for {last.amount}{factor}{critical}{mitigated}"
