"""Exact positions. A spot is a complex number: yards north, and yards west, as the server has them.

Only arithmetic and square roots are the same on every platform, so angles are rounded.
"""

from __future__ import annotations

import math

Spot = complex

NORTH = complex(1, 0)


def distance(a: Spot, b: Spot) -> float:
    """Return the yards between two spots."""
    north, west = a.real - b.real, a.imag - b.imag
    return math.sqrt(north * north + west * west)


def direction(angle: float) -> Spot:
    """Return a step of one yard. An angle is in radians, from north towards west."""
    return complex(round(math.cos(angle), 9), round(math.sin(angle), 9))


def bearing(start: Spot, end: Spot) -> float:
    """Return the angle at which `end` lies from `start`."""
    return round(math.atan2(end.imag - start.imag, end.real - start.real), 6) % math.tau


def towards(start: Spot, end: Spot, yards: float) -> Spot:
    """Return the spot that is `yards` from `start` on the way to `end`."""
    whole = distance(start, end)
    if not whole:
        return start + NORTH * yards
    return start + (end - start) * (yards / whole)


def is_in_front(spot: Spot, orientation: float, other: Spot) -> bool:
    """Tell whether `other` is in the half of the world that someone at `spot` looks at."""
    ahead, offset = direction(orientation), other - spot
    return ahead.real * offset.real + ahead.imag * offset.imag >= -1e-6
