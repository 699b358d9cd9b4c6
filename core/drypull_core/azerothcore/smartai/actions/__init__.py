"""What rows do. Each function is bound to the declared action of its name: see `registry`."""

from drypull_core.azerothcore.smartai.actions import (
    behaviours,
    casts,
    fights,
    flow,
    looks,
    moves,
    spawns,
    states,
)

MODULES = (behaviours, casts, fights, flow, looks, moves, spawns, states)
