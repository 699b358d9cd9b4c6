"""Who is in charge of an actor: a player, or which AI."""

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.schema.actors import SERVER_AI, Template
from drypull_core.support import reserved


def builtin_ai(world: World, spec: Template) -> str | None:
    """Return the built-in AI that a template names, or None if it names a plugin's brain."""
    if spec.ai in world.plugin_methods.get("brain", ()) and spec.ai not in reserved.AI:
        return None
    return spec.ai


def acts(actor: Actor) -> bool:
    """Tell whether an AI is in charge of a living actor."""
    return actor.alive and not actor.controlled and actor.spec.ai != "none"


def hunts(actor: Actor) -> bool:
    """Tell whether an actor is run by the creature AI, which chases by threat."""
    return actor.spec.ai == "creature" and actor.alive and not actor.controlled


def is_servers(actor: Actor) -> bool:
    """Tell whether an actor lives as a server's creature does, which swings and moves by itself."""
    return actor.builtin_ai == SERVER_AI and not actor.controlled
