"""Changing what an actor has, with the event that tells clients."""

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World
from drypull_core.feed.events.actors import Changed, Value
from drypull_core.feed.events.talk import Money


def change(world: World, actor: Actor, key: str, value: Value) -> None:
    """Set `health`, `mana`, `flags`, `items`, `facing`, `pose` or `flying`, and say so."""
    if getattr(actor, key) != value:
        setattr(actor, key, value)
        actor.place.unhurt.clear()
        world.emit(Changed(actor.key, key, value))


def add_money(world: World, actor: Actor, copper: int) -> None:
    """Give money, or take it when `copper` is negative. The caller checks that there is enough."""
    if copper:
        actor.copper += copper
        world.emit(Money(actor.key, copper, actor.copper))
