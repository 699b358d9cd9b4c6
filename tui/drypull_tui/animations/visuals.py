"""What plugins ask for with `visual`: a shadow, a ring, a rune circle, a flash, a gesture."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

from drypull_core.feed.events.movement import Teleported
from drypull_core.feed.events.world import Progress, Visual
from drypull_core.space.geometry import DIRECTIONS, Point, distance2
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.render.shapes import ground_within
from drypull_tui.state.model import Model

_RUNES = "ΔΘΛΞΠΣΦΨΩ"
_RUNE_TURN_MS = 250
_WAVE_MS = 250
_RAYS = ("──", "│ ", "──", "│ ", "╲ ", " ╱", " ╲", "╱ ")
"""One for each of `DIRECTIONS`."""


class _Moment(NamedTuple):
    """Where one visual is, and how far along."""

    at: Point
    radius_fields: int
    age_ms: int
    share: float


def _shadow(canvas: Canvas, now: _Moment) -> None:
    """Darken outwards, within a dotted rim that shows from the start what it will cover."""
    grown2 = (now.radius_fields * now.share) ** 2
    for at, on_rim in ground_within(canvas, now.at, now.radius_fields**2 - 1):
        away2 = distance2(at, now.at)
        if away2 <= grown2:
            canvas.fill(at, "▒▒" if away2 * 4 <= grown2 else "░░", "shadow/70")
        elif on_rim:
            canvas.put(at, "∙∙", "shadow")


def _ring(canvas: Canvas, now: _Moment) -> None:
    """Mark the outermost fields closer than the radius, and send a wave out to them."""
    wave = now.radius_fields * now.age_ms // _WAVE_MS
    for at, on_rim in ground_within(canvas, now.at, now.radius_fields**2 - 1):
        if on_rim:
            canvas.fill(at, "▓▓", "fire" if now.share < 0.6 else "fire/45")
        elif math.isqrt(distance2(at, now.at)) == wave:
            canvas.fill(at, "▒▒", "fire/70")


def _rune(canvas: Canvas, now: _Moment) -> None:
    """Turn a circle of runes, which light up clockwise as its time passes."""
    (x, y), radius = now.at, now.radius_fields
    disc = list(ground_within(canvas, now.at, radius * radius + radius))
    for at, on_rim in disc:
        canvas.tint(at, "arcane/12")
        if on_rim:
            turn = math.atan2(at[0] - x, y - at[1]) / math.tau % 1
            letter = _RUNES[(round(turn * 6 * radius) - now.age_ms // _RUNE_TURN_MS) % len(_RUNES)]
            canvas.put(at, f"{letter} ", "bold arcane" if turn <= now.share else "arcane/55")


def _flash(canvas: Canvas, now: _Moment) -> None:
    """Burst outwards in eight rays."""
    (x, y), reach = now.at, 1 + int(now.share * now.radius_fields)
    ink = "bold holy" if now.share < 0.5 else "holy/60"
    canvas.tint(now.at, "holy/40")
    canvas.put(now.at, "><", ink)
    for (dx, dy), ray in zip(DIRECTIONS, _RAYS, strict=True):
        canvas.put((x + dx * reach, y + dy * reach), ray, ink)


def _gesture(canvas: Canvas, now: _Moment) -> None:
    """Raise and lower two arms beside the actor."""
    left, right = "\\/" if now.age_ms // 300 % 2 == 0 else "/\\"
    canvas.put(now.at, left, "bold arcane", -1)
    canvas.put(now.at, right, "bold arcane", 2)


class _Kind(NamedTuple):
    """How a kind is drawn, and its size and length when the event gives none."""

    draw: Callable[[Canvas, _Moment], None]
    radius_fields: int
    duration_ms: int
    is_wait: bool = False
    """It shows an actor's wait, and ends with that."""


_KINDS = {
    "shadow": _Kind(_shadow, 2, 1500),
    "ring": _Kind(_ring, 2, 1200),
    "rune": _Kind(_rune, 2, 1500, is_wait=True),
    "flash": _Kind(_flash, 2, 400),
    "gesture": _Kind(_gesture, 0, 1200, is_wait=True),
}


@animation(Layer.GROUND)
def visuals(model: Model, canvas: Canvas) -> None:
    """Draw each visual that is under way. A sound shows nothing, and an unknown kind flashes."""
    for event in model.recent(Visual):
        kind = _KINDS.get(event.kind, _KINDS["flash"])
        age_ms, lasts_ms = model.now_ms - event.ms, event.duration_ms or kind.duration_ms
        if age_ms >= lasts_ms or event.map != canvas.map or event.kind == "sound":
            continue
        if not (kind.is_wait and _cut_short(model, event)):
            at = canvas.where(event.actor) or event.at
            radius = event.radius_fields or kind.radius_fields
            kind.draw(canvas, _Moment(at, radius, age_ms, age_ms / lasts_ms))


def _cut_short(model: Model, visual: Visual) -> bool:
    """Tell whether the actor has since been warped, or has had their progress bar taken away."""
    since_ms = model.now_ms - visual.ms
    actor = model.view.actors.get(visual.actor or "")
    if actor is None:
        return visual.actor is not None
    warps = (each for each in model.recent(Teleported, since_ms - 1) if each.actor == actor.key)
    waits = (each for each in model.recent(Progress, since_ms) if each.actor == actor.key)
    return any(warps) or (actor.progress is None and any(waits))
