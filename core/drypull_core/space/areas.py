"""The size of a spell's area, for the rule that hits and the screen that aims."""

from drypull_core.schema.spells import Area
from drypull_core.space.grid import Grid


def reach2(area: Area, grid: Grid) -> int:
    """Return the greatest squared distance in fields that is hit."""
    if area.radius_fields is None:
        return grid.limit2(area.radius_yards, area.inclusive)
    return area.radius_fields**2 - (not area.inclusive)
