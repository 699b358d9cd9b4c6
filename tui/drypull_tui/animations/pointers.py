"""On a stage for SQL, arrows at the window's edge towards those who are out of view."""

from __future__ import annotations

import heapq

from drypull_core.space.geometry import distance2
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.render.lines import glyph
from drypull_tui.state.model import Model

_MAX_POINTERS = 6
_ARROWS = {
    (-1, -1): "↖", (0, -1): "↑", (1, -1): "↗", (-1, 0): "←",
    (1, 0): "→", (-1, 1): "↙", (0, 1): "↓", (1, 1): "↘",
}  # fmt: skip


@animation(Layer.OVER)
def pointers(model: Model, canvas: Canvas) -> None:
    """Point to the target, and to the nearest others."""
    if model.content.azerothcore is None or model.focus is None:
        return
    origin, (x1, y1, x2, y2) = model.focus.at, canvas.window
    unseen = (each for each in model.here() if each.alive and not canvas.shows(each.at))
    nearest = heapq.nsmallest(
        _MAX_POINTERS, unseen, lambda each: (each.key != model.target, distance2(origin, each.at))
    )
    for actor in nearest:
        x, y = actor.at
        dx, dy = (x > x2) - (x < x1), (y > y2) - (y < y1)
        edge = min(max(x, x1), x2 - 1), min(max(y, y1), y2)
        arrow, name = _ARROWS[dx, dy], glyph(actor.glyph)
        shift = int(dx > 0)
        if canvas.clear(edge, 3, shift):
            ink = f"bold {actor.team}" if actor.key == model.target else f"{actor.team}/70"
            canvas.put(edge, arrow + name if dx < 0 else name + arrow, ink, shift)
