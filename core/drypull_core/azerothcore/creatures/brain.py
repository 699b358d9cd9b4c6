"""What a creature or an object tells its script. This plain brain has no script."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from drypull_core.azerothcore.creatures.units import Unit

NEVER_MS = 2**62


class Brain:
    """The AI of a creature that only fights, or of an object that does nothing."""

    smart = False
    hears: Container[str] = ()
    """The events that it has rows for. Asking first saves work on those that come often."""
    due_ms = NEVER_MS
    """When it next has something to do, unless it is stirred sooner."""

    def is_escorting(self) -> bool:
        """Tell whether its owner is on an escort."""
        return False

    def start(self) -> None:
        """Begin, now that its owner is in the world."""

    def show_again(self) -> None:
        """Tell clients of itself anew: its owner is back in the world, as a new actor."""

    def think(self) -> None:
        """Take this tick's turn."""

    def rest(self) -> None:
        """Miss this tick's turn, and those after it: its owner is evading or dead."""

    def wants_turn(self) -> bool:
        """Tell whether something that it has been waiting for has come about."""
        return False

    def hear(self, event: str, invoker: Unit | None = None, *values: int) -> None:
        """Hear of something, by the name that `declarations.events` gives it."""

    def arrived(self, kind: int, point: int) -> None:
        """Hear that a movement of this `MoveKind` has ended, or has passed a point."""

    def leads_evade(self) -> bool:
        """Send an evading creature somewhere other than home, and say whether it did."""
        return False

    def reached_home(self) -> None:
        """Hear that an evade is over."""

    def respawned(self) -> None:
        """Begin again."""

    def life_ended(self) -> None:
        """Give up what its owner was doing, which has died or gone."""

    def cast_failed(self, spell: str) -> None:
        """Hear that a cast was cut short."""
