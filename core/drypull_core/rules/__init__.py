"""The general rules, a module a mechanic. None of them knows an encounter.

Importing a module declares its verbs and reactions, so each that has any is listed here.
"""

from drypull_core.rules import (
    outcome,  # noqa: F401
    staging,  # noqa: F401
)
from drypull_core.rules.combat import melee  # noqa: F401
from drypull_core.rules.dialogue import (
    chat,  # noqa: F401
    gossip,  # noqa: F401
    menus,  # noqa: F401
    quests,  # noqa: F401
)
from drypull_core.rules.movement import walking  # noqa: F401
from drypull_core.rules.spells import casting  # noqa: F401
from drypull_core.rules.travel import (
    flights,  # noqa: F401
    journeys,  # noqa: F401
)
