"""The plugin's own events. Its states and countdowns are the core's `state`."""

from drypull_core.feed.events.base import ActorName, Event


class PatternChanged(Event, frozen=True, tag="pattern_changed"):
    """Selupan's health took him into another pattern."""

    actor: ActorName
    pattern: int
    """From 1 to 7."""
    bonus_damage: int

    log = "{actor} enters pattern {pattern}[ (+{bonus_damage} damage)]"
    topic = "combat"
