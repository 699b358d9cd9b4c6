"""The log's rows as plain text."""

from __future__ import annotations

from drypull_core.feed.events.combat import ChainHop, Damage, Heal, Missed
from drypull_core.feed.events.world import Why
from drypull_tui.state.log import Row
from drypull_tui.state.model import Model

_NAMED_IN_A_FOLD = 2


def row_words(model: Model, row: Row) -> str:
    """Return a row as plain text."""
    if row.is_fold:
        return _folded(model, row)
    if not row.text and row.events:
        row.text = _narrated(model, row)
    return row.text


def _folded(model: Model, row: Row) -> str:
    narrator = model.narrator
    named = ", ".join(narrator.value(each, "subject") for each in row.events[:_NAMED_IN_A_FOLD])
    others = len(row.events) - _NAMED_IN_A_FOLD
    return f"  why not {named} and {others} more: {narrator.value(row.events[0], 'reason')}"


def _narrated(model: Model, row: Row) -> str:
    first, last, narrator = row.events[0], row.events[-1], model.narrator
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
