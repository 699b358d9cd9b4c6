"""Area hits: the ground that a spell covered, outlined at its true size."""

from collections.abc import Iterable, Iterator

from drypull_core.feed.events.movement import AreaHit
from drypull_core.space.areas import in_arc
from drypull_core.space.geometry import DIRECTIONS, Point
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
        for at, on_rim in _covered(canvas, event):
            canvas.tint(at, wash)
            if on_rim:
                canvas.fill(at, "::", ink)


def _covered(canvas: Canvas, event: AreaHit) -> Iterable[tuple[Point, bool]]:
    """Return each field that was hit, and whether it is on the outline."""
    ground = ground_within(canvas, event.at, event.reach2, event.shape == "square")
    return ground if event.toward is None else _in_cone(ground, event, event.toward)


def _in_cone(
    ground: Iterable[tuple[Point, bool]], event: AreaHit, toward: Point
) -> Iterator[tuple[Point, bool]]:
    def opens_onto(x: int, y: int) -> bool:
        return in_arc(toward, (x - event.at[0], y - event.at[1]), event.degrees)

    for (x, y), on_rim in ground:
        if opens_onto(x, y):
            beside = (opens_onto(x + dx, y + dy) for dx, dy in DIRECTIONS[:4])
            yield (x, y), on_rim or not all(beside)
