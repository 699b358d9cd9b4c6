"""Gates on the ground, open or closed."""

from drypull_tui.render.canvas import Canvas, Layer, animation
from drypull_tui.state.model import Model


@animation(Layer.GROUND)
def gateways(model: Model, canvas: Canvas) -> None:
    """Fill each gate's area: diamonds while it is open, and bars while it is closed."""
    left, top, right, bottom = canvas.window
    for key, gate in model.content.gates.items():
        if gate.map == canvas.map:
            x1, y1, x2, y2 = gate.area
            look, colour = ("╫╫", "bad") if model.gate_closed(key) else ("◇◇", "accent")
            for y in range(max(y1, top), min(y2, bottom) + 1):
                for x in range(max(x1, left), min(x2, right) + 1):
                    canvas.fill((x, y), look, f"{colour} on {colour}/15")
