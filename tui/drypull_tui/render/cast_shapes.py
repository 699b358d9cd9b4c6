"""What a cast bar shows, as shares of its length: a function of the View, events and the time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from drypull_core.feed.events.casts import (
    CastDelayed,
    CastFailed,
    CastStarted,
    CastWent,
    ChannelStarted,
    ChannelUpdated,
)
from drypull_core.feed.view import ActorView, CastView
from drypull_tui.state.model import Model

BROKEN_MS = 1500
"""How long a broken bar stays."""

Break = CastFailed | ChannelUpdated


@dataclass(frozen=True)
class Shape:
    """One bar. Every position is from 0, its left end, to 1."""

    label: str
    ink: str
    filled: float
    left_ms: int
    pushback_ms: int = 0
    """Negative for the time that a channel has lost."""
    stretches: Sequence[tuple[float, float]] = ()
    """The parts that stand for pushback."""
    ticks: Sequence[float] = ()
    broken_by: str = ""


def shape_of(model: Model, actor: ActorView, broken: Break | None) -> Shape | None:
    """Return the bar of what an actor is doing, or of what was just broken off."""
    if actor.cast is not None:
        return _under_way(model, actor.key, actor.cast, model.now_ms)
    if (wait := actor.progress) is not None and wait.ends_ms is not None:
        filled = (model.now_ms - wait.ms) / max(wait.ends_ms - wait.ms, 1)
        return Shape(wait.label, "accent", filled, wait.ends_ms - model.now_ms)
    return _broken(model, broken) if broken else None


def recent_breaks(model: Model) -> dict[str, Break]:
    """Return what each caster has just had broken off, unless they have finished another since."""
    failed = [each for each in model.recent(CastFailed, BROKEN_MS) if each.started]
    updates = model.recent(ChannelUpdated, BROKEN_MS)
    found: list[Break] = [*(each for each in updates if each.cancelled), *failed]
    breaks = {each.caster: each for each in sorted(found, key=lambda each: each.ms)}
    if breaks:
        finished: list[CastWent | ChannelUpdated] = [*model.recent(CastWent, BROKEN_MS), *updates]
        for each in finished:
            later = each.caster in breaks and each.ms > breaks[each.caster].ms
            if later and not (isinstance(each, CastWent) and each.repeat):
                del breaks[each.caster]
    return breaks


def _under_way(model: Model, caster: str, cast: CastView, at_ms: int) -> Shape:
    spell = model.content.spells.get(cast.spell)
    blank = Shape(model.spell_name(cast.spell), spell.school if spell else "primary", 0, 0)
    blank = replace(blank, left_ms=cast.ends_ms - at_ms)
    if cast.phase == "channel":
        return _draining(blank, cast, at_ms)
    delays = _delays(model, caster, cast.spell, cast.started_ms) if cast.pushback_ms else []
    return _filling(blank, cast, delays, at_ms)


def _draining(blank: Shape, cast: CastView, at_ms: int) -> Shape:
    """The edge and the ticks keep their course, and lost time is marked off the far end."""
    total_ms = max(cast.total_ms, 1)
    tick_times = range(cast.tick_ms, total_ms, cast.tick_ms) if cast.tick_ms else ()
    return replace(
        blank,
        filled=1 - (at_ms - cast.started_ms) / total_ms,
        pushback_ms=-cast.pushback_ms,
        stretches=[(0, cast.pushback_ms / total_ms)] if cast.pushback_ms else [],
        ticks=[1 - ms / total_ms for ms in tick_times[:200] if ms <= total_ms - cast.pushback_ms],
    )


def _filling(blank: Shape, cast: CastView, delays: Sequence[CastDelayed], at_ms: int) -> Shape:
    """The edge never jumps. At a hit it stays, and what is ahead of it takes the longer time."""
    # A client that joined mid-cast may lack the earliest hits: they count as at the start.
    ends_ms = cast.ends_ms - sum(each.delay_ms for each in delays)
    edge, since_ms, stretches = 0.0, cast.started_ms, []
    for hit in delays:
        edge += (1 - edge) * (hit.ms - since_ms) / max(ends_ms - since_ms, 1)
        since_ms, ends_ms = hit.ms, ends_ms + hit.delay_ms
        stretches.append((edge, edge + (1 - edge) * hit.delay_ms / max(ends_ms - since_ms, 1)))
    filled = edge + (1 - edge) * (at_ms - since_ms) / max(ends_ms - since_ms, 1)
    return replace(blank, filled=filled, pushback_ms=cast.pushback_ms, stretches=stretches)


def _delays(model: Model, caster: str, spell: str, started_ms: int) -> list[CastDelayed]:
    # A hit in the tick in which a cast starts adds nothing, so it is the last cast's if it did.
    return [
        each
        for each in model.recent(CastDelayed, model.now_ms - started_ms)
        if (each.caster, each.spell) == (caster, spell) and each.ms > started_ms
    ]


def _broken(model: Model, end: Break) -> Shape:
    reason = end.reason if isinstance(end, CastFailed) else "interrupted"
    words = model.catalog.reasons.get(reason, reason)
    broken_by = end.detail if reason == "interrupted" and end.detail else words
    cast = _as_it_was(model, end)
    if cast is None:
        return Shape(model.spell_name(end.spell), "bad", 0.5, 0, broken_by=broken_by)
    shape = _under_way(model, end.caster, cast, end.ms)
    return Shape(shape.label, "bad", shape.filled, 0, broken_by=broken_by)


def _as_it_was(model: Model, end: Break) -> CastView | None:
    """Return the cast that `end` ended, if its start is still remembered."""
    starts: Sequence[CastStarted | ChannelStarted] = (
        model.recent(CastStarted) if isinstance(end, CastFailed) else model.recent(ChannelStarted)
    )
    own = (each for each in reversed(starts) if each.caster == end.caster)
    start = next((each for each in own if each.spell == end.spell and each.ms <= end.ms), None)
    if start is None:
        return None
    if isinstance(start, ChannelStarted):
        length_ms = start.duration_ms
        return CastView(end.spell, "channel", None, None, start.ms, length_ms, start.ms + length_ms)
    gained_ms = sum(each.delay_ms for each in _delays(model, end.caster, end.spell, start.ms))
    ends_ms = start.ms + start.cast_ms + gained_ms
    return CastView(end.spell, "cast", None, None, start.ms, start.cast_ms, ends_ms, gained_ms)
