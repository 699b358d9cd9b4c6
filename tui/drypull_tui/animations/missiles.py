"""Missiles in flight: a bright head with a fading tail, which follows a target that moves."""

from drypull_core.feed.events.spells import MissileLaunched
from drypull_core.space.geometry import DIRECTIONS, field_along, fields_apart
from drypull_tui.animations.chain import school_of
from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.state.model import Model

_LONGEST_FLIGHT_MS = 60_000
_TRAIL = (("◆◆", "bold {}"), ("••", "{}/80"), ("∙∙", "{}/50"))


@animation(Layer.EFFECTS)
def missiles(model: Model, canvas: Canvas) -> None:
    """Draw each missile between its ends, and mark a field on which one is about to land."""
    for missile in model.recent(MissileLaunched, _LONGEST_FLIGHT_MS):
        if missile.map != canvas.map or model.now_ms >= missile.lands_ms:
            continue
        colour, end = school_of(model, missile.spell), canvas.where(missile.target) or missile.end
        if missile.target is None:
            canvas.put(end, "()", f"bold {colour}")
            for dx, dy in DIRECTIONS:
                canvas.tint((end[0] + dx, end[1] + dy), f"{colour}/16")
        # It is never drawn on either end, where an actor would hide it.
        between = fields_apart(missile.start, end) - 1
        head = 1 + between * (model.now_ms - missile.ms) // (missile.lands_ms - missile.ms)
        for behind, (look, ink) in enumerate(_TRAIL):
            if 0 < head - behind <= between:
                canvas.put(field_along(missile.start, end, head - behind), look, ink.format(colour))
