"""What a scene is made of. Steps name no field, so one scene can play on two stages."""

from __future__ import annotations

from typing import Literal, NamedTuple

Action = Literal[
    "wait", "settle", "line", "stand", "pull", "health", "mana", "foe_health", "foe_mana", "aura",
    "foe_aura", "item", "quest", "friend", "cast", "die", "use", "choose", "accept", "hand_in",
    "flag",
]  # fmt: skip
"""The director has a method for each."""


class Step(NamedTuple):
    """One thing that is done to a creature, or a time for which it is watched."""

    action: Action
    number: int = 0
    word: str = ""
    cue: str = ""
    """What the timeline says of it."""


class Scene(NamedTuple):
    """A run from the start."""

    title: str
    steps: tuple[Step, ...]
    mode: int = 0
    """The difficulty."""
    seed: int = 0
    opening: int = 0
    """How many of the steps only lead up to the scene. The timeline passes over what they cause."""


def settle(least_ms: int = 1000) -> Step:
    """Watch for at least this long, and until whatever has been set off has run its course."""
    return Step("settle", least_ms)
