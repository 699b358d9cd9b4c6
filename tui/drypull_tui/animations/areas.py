"""Area hits: the ground that a spell covered, outlined at its true size."""

from drypull_core.feed.events.movement import AreaHit
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.render.shapes import ground_within
from drypull_tui.state.model import Model

_LASTS_MS = 600


@animation(Layer.GROUND)
def areas(model: Model, canvas: Canvas) -> None:
    """Outline the outermost fields that were hit, and wash the rest in the school's colour."""
    for event in model.recent(AreaHit, _LASTS_MS - 1):
        if event.map != canvas.map:
            continue
        spell = model.content.spells.get(event.spell)
        school = spell.school if spell else "physical"
        fresh = model.now_ms - event.ms < _LASTS_MS // 2
        ink, wash = (school, f"{school}/16") if fresh else (f"{school}/50", f"{school}/8")
        for at, on_rim in ground_within(canvas, event.at, event.reach2, event.shape == "square"):
            canvas.tint(at, wash)
            if on_rim:
                canvas.fill(at, "::", ink)
