"""Gates between maps. They know no event: a plugin may turn a player away."""

from __future__ import annotations

from typing import TYPE_CHECKING

from drypull_core.actor import Actor
from drypull_core.content.schema.maps import Gate
from drypull_core.events.movement import GateDenied
from drypull_core.rules import movement
from drypull_core.space.geometry import Point

if TYPE_CHECKING:
    from drypull_core.world import World


def covers(gate: Gate, at: Point) -> bool:
    """Tell whether a field is in the gate's area."""
    x1, y1, x2, y2 = gate.area
    return x1 <= at[0] <= x2 and y1 <= at[1] <= y2


def enter_any(world: World, actor: Actor) -> bool | None:
    """Take a player who has just stepped onto a gate through it.

    Return whether they were let through, or None when the step met no gate.
    """
    if actor.spec.npc:
        return None
    for key, gate in world.content.gates.items():
        if gate.map == actor.map and covers(gate, actor.at):
            return enter(world, actor, key)
    return None


def enter(world: World, actor: Actor, key: str) -> bool:
    """Warp a player through a gate, unless a plugin denies it. The first denial wins."""
    for plugin in world.plugins.values():
        text = plugin.gate_entering(actor, key)
        if text is not None:
            world.emit(GateDenied(actor.key, key, text))
            # A real client hangs on its loading screen until some map change completes.
            movement.teleport(world, actor, actor.map, actor.at)
            return False
    gate = world.content.gates[key]
    movement.teleport(world, actor, gate.to_map, gate.to)
    return True
