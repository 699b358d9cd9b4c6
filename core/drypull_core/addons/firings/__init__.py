"""What each of the core's events makes the client fire.

A translator is marked with `@fires`, and yields names that `table.py` declares, each with its
arguments by name. The translators of one event run in the order of the imports here.
"""

# isort: off
from drypull_core.addons.firings import casts, blows, auras, units, combat_log  # noqa: F401
from drypull_core.addons.firings.registry import TRANSLATORS

__all__ = ["TRANSLATORS"]
