"""Areas that last on the ground: a shimmering floor inside a rim, which blinks as it runs out."""

from drypull_core.feed.events.spells import GroundPlaced
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.render.shapes import ground_within
from drypull_tui.state.model import Model

_SHIMMER_MS = 400
_ENDING_MS = 1500
_BLINK_MS = 250


@animation(Layer.GROUND)
def grounds(model: Model, canvas: Canvas) -> None:
    """Draw each area at its true size. A harmful one has waves, and a helpful one crosses."""
    for ground in model.view.grounds.values():
        if ground.map == canvas.map:
            _draw(model, canvas, ground)


def _draw(model: Model, canvas: Canvas, ground: GroundPlaced) -> None:
    spell, aura = model.content.spells.get(ground.spell), model.content.auras.get(ground.aura)
    school = spell.school if spell else "physical"
    helps = (spell and spell.target == "friend") or (aura and aura.heal)
    mark = "+" if helps else "~"
    left_ms = _ENDING_MS if ground.ends_ms is None else ground.ends_ms - model.now_ms
    dim = left_ms < _ENDING_MS and left_ms // _BLINK_MS % 2
    beat = (model.now_ms - ground.ms) // _SHIMMER_MS
    for at, on_rim in ground_within(canvas, ground.at, ground.reach2, ground.shape == "square"):
        canvas.tint(at, f"{school}/{12 if dim else 24}")
        if on_rim:
            canvas.fill(at, mark * 2, f"{school}/50" if dim else f"bold {school}")
        else:
            canvas.fill(at, f"{mark} " if (sum(at) + beat) % 2 else f" {mark}", f"{school}/60")
