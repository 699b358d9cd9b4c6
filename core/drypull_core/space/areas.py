"""The size and shape of a spell's area, for the rule that hits and the screen that aims."""

import math
from decimal import Decimal
from typing import Protocol

from drypull_core.space.grid import Grid

Vector = tuple[float, float]
"""A place or a direction in fields, with fractions: x to the right, y down."""


class Area(Protocol):
    """The keys of an area that give its size."""

    @property
    def radius_yards(self) -> Decimal: ...
    @property
    def radius_fields(self) -> int | None: ...
    @property
    def inclusive(self) -> bool: ...


class RangeRules(Protocol):
    """The rules that add to an area's size."""

    @property
    def areas_gain_reach(self) -> bool: ...
    @property
    def reach_yards(self) -> Decimal: ...
    @property
    def inclusive(self) -> bool: ...


def reach2(area: Area, grid: Grid, rules: RangeRules, bulk_yards: Decimal = Decimal(0)) -> int:
    """Return the greatest squared distance in fields that is hit, bodies included."""
    if area.radius_fields is not None:
        return area.radius_fields**2 - (not area.inclusive)
    if rules.areas_gain_reach:
        inclusive = area.inclusive and rules.inclusive
        return grid.limit2(area.radius_yards + rules.reach_yards + bulk_yards, inclusive)
    return grid.limit2(area.radius_yards, area.inclusive)


def distance2(shape: str, offset: Vector) -> float:
    """Return the squared distance that counts for a shape: for a square, along the longer axis."""
    across, down = offset
    if shape == "square":
        return max(across * across, down * down)
    return across * across + down * down


def in_arc(direction: Vector, offset: Vector, degrees: int) -> bool:
    """Tell whether an offset lies within an angle around a direction, edges and point included."""
    ahead, aside = unit(direction), unit(offset)
    if ahead is None or aside is None:
        return True
    # Rounded, so that a field exactly on the edge is inside on every machine.
    cosine = ahead[0] * aside[0] + ahead[1] * aside[1]
    return round(cosine - math.cos(math.radians(degrees / 2)), 9) >= 0


def unit(vector: Vector) -> Vector | None:
    """Return a direction with a length of 1, or None for no direction."""
    length = math.hypot(*vector)
    return (vector[0] / length, vector[1] / length) if length else None


def turned(direction: Vector, degrees: int) -> Vector:
    """Return a direction turned to the left."""
    sine, cosine = (round(each(math.radians(degrees)), 12) for each in (math.sin, math.cos))
    return direction[0] * cosine + direction[1] * sine, direction[1] * cosine - direction[0] * sine
