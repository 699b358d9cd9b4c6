"""What an addon can ask about the world. Every answer is read from the client's one fold.

A getter is marked with `@getter`, which gives it its Lua names. Its docstring is its row in the
docs. Arguments come as text, and a dict or a list in an answer becomes a Lua table.
"""

from drypull_core.addons.getters import auras, spells, units, world  # noqa: F401
from drypull_core.addons.getters.registry import GETTERS, TIMED

__all__ = ["GETTERS", "TIMED"]
