"""The general rules, a module a mechanic. None of them knows an encounter.

Importing a module declares its verbs and reactions, so each that has any is listed here.
"""

from drypull_core.rules import (  # noqa: F401
    casting,
    chat,
    flights,
    gossip,
    journeys,
    melee,
    menus,
    movement,
    outcome,
    quests,
    staging,
)
