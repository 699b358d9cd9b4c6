"""The size of a spell's area, for the rule that hits and the screen that aims."""

from decimal import Decimal
from typing import Protocol

from drypull_core.space.grid import Grid


class Area(Protocol):
    """The keys of an area that give its size."""

    @property
    def radius_yards(self) -> Decimal: ...
    @property
    def radius_fields(self) -> int | None: ...
    @property
    def inclusive(self) -> bool: ...


def reach2(area: Area, grid: Grid) -> int:
    """Return the greatest squared distance in fields that is hit."""
    if area.radius_fields is None:
        return grid.limit2(area.radius_yards, area.inclusive)
    return area.radius_fields**2 - (not area.inclusive)
