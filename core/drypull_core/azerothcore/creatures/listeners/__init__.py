"""Where the rules' moments reach the server's creatures and objects.

Each module turns actors into units, passes a moment on, and lists what it hears in `connect`.
"""

from drypull_core.azerothcore.creatures.listeners import arrivals, fights, moves, ticks
from drypull_core.engine.hooks import Wiring


def connect(wiring: Wiring) -> None:
    """Add the listeners, after those of the general rules."""
    for module in (ticks, arrivals, fights, moves):
        module.connect(wiring)
