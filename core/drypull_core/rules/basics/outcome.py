"""Winning and losing."""

from __future__ import annotations

from typing import Literal

from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Died
from drypull_core.feed.events.world import Ended


def decide(world: World, outcome: Literal["won", "lost"]) -> None:
    """Settle the fight, unless it is settled already."""
    if world.outcome is None:
        world.outcome = outcome
        world.emit(Ended(outcome))


def on_death(world: World, event: Died) -> None:
    """Settle the fight if its goals, or all its players, are now dead."""
    goals = world.content.win_when_dead
    if not goals or world.outcome is not None:
        return
    everyone = world.actors.values()
    players = [each for each in everyone if each.spec.team == "party" and not each.spec.npc]
    if not any(each.alive and each.key in goals for each in everyone):
        decide(world, "won")
    elif players and not any(each.alive for each in players):
        decide(world, "lost")
