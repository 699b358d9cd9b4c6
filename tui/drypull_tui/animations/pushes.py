"""Pushes: the slide field by field, its trail, and a mark for what stopped it."""

from __future__ import annotations

from drypull_core.feed.events.movement import Pushed, Teleported
from drypull_core.feed.events.spells import Charged
from drypull_core.feed.events.world import Why
from drypull_core.space.geometry import Point, field_along, fields_apart, nearest_direction
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.state.model import Model

_FIELD_MS = 50
_LONGEST_SLIDE_MS = 500
_LASTS_MS = 1400
_FADES_MS = 900
_ARROWS = {
    (1, 0): "→", (1, 1): "↘", (0, 1): "↓", (-1, 1): "↙",
    (-1, 0): "←", (-1, -1): "↖", (0, -1): "↑", (1, -1): "↗",
}  # fmt: skip
_MARKS = {
    "wall": ("><", "bad", "wall"),
    "safezone": ("<>", "good", "safezone"),
    "edge": ("][", "bad", "edge"),
    "class_limit": ("||", "warn", "class limit"),
    "stunned": ("zz", "warn", "stunned"),
    "frozen": ("**", "frost", "frozen"),
}


def slides(model: Model) -> dict[str, Point]:
    """Return the field that each actor in mid-slide has reached."""
    reached = ((event, _fields_done(model, event)) for event in _showing(model))
    return {event.actor: _along(event, done) for event, done in reached if done < _length(event)}


@animation(Layer.EFFECTS)
def pushes(model: Model, canvas: Canvas) -> None:
    """Move each pushed actor along, with arrows behind and dots ahead."""
    for actor, at in slides(model).items():
        canvas.move(actor, at)
    marks: dict[Point, str] = {}
    for event in _showing(model):
        if canvas.where(event.actor) is None:
            continue
        done, (dx, dy) = _fields_done(model, event), _direction(canvas, event)
        ink = "bold accent" if model.now_ms - event.ms < _FADES_MS else "accent/50"
        for step in range(_length(event) + 1):
            if step != done:
                canvas.put(_along(event, step), _ARROWS[dx, dy] + " " if step < done else "∙∙", ink)
        if event.stopped_by is not None:
            marks[event.end[0] + dx, event.end[1] + dy] = event.stopped_by
    marks |= _withheld(model, canvas)
    for at, reason in marks.items():
        # A later release may have recorded a reason that this one has no mark for.
        mark, colour, _ = _MARKS.get(reason, _MARKS["wall"])
        canvas.put(at, mark, f"bold {colour}")
    for reason, (mark, colour, words) in _MARKS.items():
        if reason in marks.values():
            gap = "  " if canvas.legend else ""
            canvas.legend += [(gap + mark, f"bold {colour}"), (f" {words}", "muted")]


@animation(Layer.EFFECTS)
def charges(model: Model, canvas: Canvas) -> None:
    """Leave a streak behind someone who has charged."""
    for event in model.recent(Charged, _FADES_MS - 1):
        if canvas.where(event.actor) is not None:
            arrow = _ARROWS[nearest_direction(event.start, event.end)] + " "
            ink = "bold warn" if model.now_ms - event.ms < _LONGEST_SLIDE_MS else "warn/50"
            for step in range(fields_apart(event.start, event.end)):
                canvas.put(field_along(event.start, event.end, step), arrow, ink)


def _showing(model: Model) -> list[Pushed]:
    """Return the recent pushes, less those of anyone who has since been warped."""
    events = model.recent(Pushed, _LASTS_MS - 1)
    if not events:
        return events
    warps = {each.actor: each for each in model.recent(Teleported, _LASTS_MS)}
    return [each for each in events if not _overtaken(each, warps.get(each.actor))]


def _overtaken(push: Pushed, warp: Teleported | None) -> bool:
    # Within one tick, a warp came first if it led to where the push began.
    return warp is not None and (
        warp.ms > push.ms or (warp.ms == push.ms and warp.to != push.start)
    )


def _withheld(model: Model, canvas: Canvas) -> dict[Point, str]:
    """Return a mark beyond each actor whom a stun or a freeze kept in place."""
    marks = {}
    for why in model.recent(Why, _LASTS_MS - 1):
        if why.about == "push" and why.reason in ("stunned", "frozen"):
            at, source = canvas.where(why.subject), canvas.where(why.actor)
            if at is not None:
                dx, dy = _away(source, at)
                marks[at[0] + dx, at[1] + dy] = why.reason
    return marks


def _length(event: Pushed) -> int:
    return fields_apart(event.start, event.end)


def _fields_done(model: Model, event: Pushed) -> int:
    length, age_ms = _length(event), model.now_ms - event.ms
    return min(max(age_ms // _FIELD_MS, length * age_ms // _LONGEST_SLIDE_MS), length)


def _along(event: Pushed, fields: int) -> Point:
    return field_along(event.start, event.end, fields)


def _direction(canvas: Canvas, event: Pushed) -> Point:
    if event.start != event.end:
        return nearest_direction(event.start, event.end)
    return _away(canvas.where(event.source), event.start)


def _away(source: Point | None, at: Point) -> Point:
    return (1, 0) if source is None or source == at else nearest_direction(source, at)
