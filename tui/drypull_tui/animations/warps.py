"""Going through a gate: the player's short loading screen, and being turned away."""

from __future__ import annotations

from drypull_core.feed.events.movement import GateDenied, Teleported
from drypull_core.space.geometry import distance2
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.render.lines import boxed, measured, width_of, wrap
from drypull_tui.state.model import Model

_OPENS_MS = 500
_DENIAL_MS = 3000


@animation(Layer.NUMBERS)
def warps(model: Model, canvas: Canvas) -> None:
    """Open the map like an iris around a player who used a gate, even one that turned them away."""
    denials = model.recent(GateDenied, _DENIAL_MS - 1)
    own = [each for each in denials if each.actor == model.me]
    for warp in model.recent(Teleported, _OPENS_MS - 1)[::-1]:
        if warp.actor == model.me:
            if _took_a_gate(model, warp) or any(each.ms == warp.ms for each in own):
                _iris(canvas, warp, (model.now_ms - warp.ms) / _OPENS_MS)
            break
    gate = model.content.gates.get(own[-1].gate) if own else None
    if gate is not None and gate.map == canvas.map:
        _notice(model, canvas, own[-1].text)
    elif denials:
        words = f"{model.narrator.value(denials[-1], 'actor')} is turned away at the gate"
        canvas.legend = [(words, "bold bad")]


def _took_a_gate(model: Model, warp: Teleported) -> bool:
    x, y = warp.start
    return any(
        (gate.map, gate.to_map) == (warp.start_map, warp.map)
        and (gate.to == warp.to or gate.to_area is not None)
        and gate.area[0] <= x <= gate.area[2]
        and gate.area[1] <= y <= gate.area[3]
        for gate in model.content.gates.values()
    )


def _iris(canvas: Canvas, warp: Teleported, share: float) -> None:
    x1, y1, x2, y2 = canvas.window
    furthest2 = max(distance2(warp.to, (x, y)) for x in (x1, x2) for y in (y1, y2))
    open2 = 2 + furthest2 * share**3
    for at in canvas.fields():
        if distance2(at, warp.to) > open2:
            canvas.fill(at, "░░", "primary/45")


def _notice(model: Model, canvas: Canvas, text: str) -> None:
    """Put the gate's words in a box, in the half of the window that the player is not in."""
    (x1, y1, _, _), columns, rows = canvas.window, len(canvas.columns), canvas.rows
    lines = wrap([(text, "bold")], min(columns - 4, 60))[:4]
    width = max(map(width_of, lines)) + 4
    box = boxed(lines, width, len(lines) + 2, ink="bad")
    at = canvas.where(model.me) or (x1, y1)
    top = rows.start if (at[1] - y1) * canvas.zoom >= len(box) else rows.stop - len(box)
    for y, line in enumerate(box, top):
        column = canvas.columns.start + (columns - width) // 2
        for words, ink in line:
            canvas.write(column, y, words, ink)
            column += measured(words)[1]
