"""Who thinks when. Each AI thinks every `rules.think_ms`, staggered by order of entry."""

from __future__ import annotations

from bisect import insort
from collections.abc import Sequence
from typing import TYPE_CHECKING

from drypull_core.ai import creature, party, rows
from drypull_core.engine.actor import Actor
from drypull_core.engine.place import entry_order
from drypull_core.schema.actors import PARTY_ROLES
from drypull_core.support.limits import TICK_MS, whole_ticks

if TYPE_CHECKING:
    from drypull_core.engine.world import World


def enlist(world: World, actor: Actor) -> None:
    """Give an actor its turn, if it has an AI."""
    spec = actor.spec
    idle = spec.object or (spec.team == "neutral" and spec.ai == "creature")
    if spec.ai != "none" and not idle:
        turn = world.thinkers.setdefault(actor.number % _turns(world), [])
        insort(turn, actor, key=entry_order)


def discharge(world: World, actor: Actor) -> None:
    """Take an actor's turn away."""
    for turn in world.thinkers.values():
        if actor in turn:
            turn.remove(actor)


def due(world: World) -> Sequence[Actor]:
    """Return those whose turn this tick is."""
    return tuple(world.thinkers.get(world.ms // TICK_MS % _turns(world), ()))


def acts(actor: Actor) -> bool:
    """Tell whether an AI is in charge of a living actor."""
    return actor.alive and not actor.controlled and actor.spec.ai != "none"


def hunts(actor: Actor) -> bool:
    """Tell whether an actor is run by the creature AI, which chases by threat."""
    return actor.spec.ai == "creature" and actor.alive and not actor.controlled


def think(world: World, actor: Actor) -> None:
    """Let an actor's AI decide, unless it is dead, stunned or under control."""
    if not actor.alive or actor.controlled or actor.stunned:
        return
    kind = actor.spec.ai
    if kind == "creature":
        creature.think(world, actor)
        return
    if actor.rows_due_ms:
        rows.run_due(world, actor)
    if kind in PARTY_ROLES:
        party.think(world, actor)
    elif kind != "none":
        world.hooks["brain"][kind](actor)


def _turns(world: World) -> int:
    return whole_ticks(world.content.rules.think_ms) // TICK_MS
