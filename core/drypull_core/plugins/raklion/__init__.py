"""Raklion, from MU Online: Selupan, and the event that closes his hatchery.

`plugin` joins the parts to the game: `hatchery` runs the event's states and its gate, `nest` places
what waits inside, and `selupan` is the boss's brain. `settings` and `events` declare the rest.
"""

from drypull_core.plugins.raklion.plugin import Raklion

__all__ = ["Raklion"]
