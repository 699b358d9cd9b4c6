"""Who is in charge of an actor: a player, or which AI."""

from drypull_core.engine.actor import Actor


def acts(actor: Actor) -> bool:
    """Tell whether an AI is in charge of a living actor."""
    return actor.alive and not actor.controlled and actor.spec.ai != "none"


def hunts(actor: Actor) -> bool:
    """Tell whether an actor is run by the creature AI, which chases by threat."""
    return actor.spec.ai == "creature" and actor.alive and not actor.controlled


def is_servers(actor: Actor) -> bool:
    """Tell whether an actor lives as a server's creature does, which swings and moves by itself."""
    return actor.spec.ai == "worldserver" and not actor.controlled
