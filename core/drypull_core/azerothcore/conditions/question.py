"""One row of `conditions`, put to the actors that its source offers."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import NamedTuple

from drypull_core.engine.actor import Actor
from drypull_core.engine.world import World

_COMPARISONS = (operator.eq, operator.gt, operator.lt, operator.ge, operator.le)
_COMPARISON_WORDS = ("exactly", "over", "under", "at least", "at most")


class GameEvents(set[int]):
    """The game events that scripts have started."""


class Asked(NamedTuple):
    """What a condition's test is given."""

    world: World
    actor: Actor
    """The one of `targets` that the row's `ConditionTarget` picks."""
    value1: int
    value2: int
    value3: int
    targets: Sequence[Actor | None]

    @property
    def other(self) -> Actor | None:
        """The target that `value1` picks, for the types that relate two."""
        return self.targets[self.value1] if 0 <= self.value1 < len(self.targets) else None


def compare(comparison: int, found: float, wanted: float) -> bool:
    """Compare two numbers in the way that the server's number for a comparison stands for."""
    return 0 <= comparison < len(_COMPARISONS) and _COMPARISONS[comparison](found, wanted)


def comparison_words(comparison: int) -> str:
    """Return a comparison as words to put before a number."""
    known = 0 <= comparison < len(_COMPARISON_WORDS)
    return _COMPARISON_WORDS[comparison] if known else f"comparison {comparison} with"
