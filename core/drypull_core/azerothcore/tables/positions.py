"""Between the server's positions and a map's fields. North, the server's +X, is up."""

from __future__ import annotations

import math

from drypull_core.schema.maps import MapSpec
from drypull_core.space.geometry import Point


def field_at(spec: MapSpec, world_x: float, world_y: float) -> Point:
    """Return the field nearest to a server position. It may lie outside the map."""
    x, y = exact_field_at(spec, world_x, world_y)
    return math.floor(x + 0.5), math.floor(y + 0.5)


def exact_field_at(spec: MapSpec, world_x: float, world_y: float) -> tuple[float, float]:
    """Like `field_at`, with the fractions of a field."""
    north, west = spec.world_origin or (0, 0)
    side_yards = float(spec.yards_per_field)
    return (float(west) - world_y) / side_yards, (float(north) - world_x) / side_yards


def position_of(spec: MapSpec, at: tuple[float, float]) -> tuple[float, float]:
    """Return the server's X and Y for a field."""
    north, west = spec.world_origin or (0, 0)
    side_yards = float(spec.yards_per_field)
    return float(north) - at[1] * side_yards, float(west) - at[0] * side_yards
