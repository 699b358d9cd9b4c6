"""Gates on the ground, open or closed."""

from drypull_tui.canvas import Canvas, Layer, animation
from drypull_tui.model import Model


@animation(Layer.GROUND)
def gateways(model: Model, canvas: Canvas) -> None:
    """Fill each gate's area: diamonds while it is open, and bars while it is closed."""
    left, top, right, bottom = canvas.window
    for key, gate in model.content.gates.items():
        if gate.map == canvas.map:
            x1, y1, x2, y2 = gate.area
            x1, x2 = max(x1, left), min(x2, right)
            look, colour = ("╫╫", "bad") if model.gate_closed(key) else ("◇◇", "accent")
            for y in range(max(y1, top), min(y2, bottom) + 1):
                canvas.put((x1, y), look * (x2 - x1 + 1), f"{colour} on {colour}/15")
