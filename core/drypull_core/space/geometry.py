"""Integer geometry. Distances compare squared, so no rounding decides anything."""

from __future__ import annotations

Point = tuple[int, int]
Rectangle = tuple[int, int, int, int]
"""`(x1, y1, x2, y2)`, both corners included."""

DIRECTIONS: tuple[Point, ...] = (
    (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1),
)  # fmt: skip
NEIGHBOUR2 = 2
"""The squared distance of the furthest neighbouring field."""


def distance2(a: Point, b: Point) -> int:
    """Return the squared distance between two fields' centres."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


def fields_apart(a: Point, b: Point) -> int:
    """Return the distance along the longer axis: a straight line's steps, and MU Online's range."""
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def in_rectangle(at: Point, rectangle: Rectangle) -> bool:
    """Tell whether a field is inside a rectangle, or on its edge."""
    x1, y1, x2, y2 = rectangle
    return x1 <= at[0] <= x2 and y1 <= at[1] <= y2


def heading(a: Point, b: Point) -> Point:
    """Return the sign of each offset from `a` to `b`."""
    return (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])


def nearest_direction(a: Point, b: Point) -> Point:
    """Return the one of eight directions nearest to the line from `a` to `b`."""
    dx, dy = abs(b[0] - a[0]), abs(b[1] - a[1])
    x, y = heading(a, b)
    # The diagonal wins past 22.5 degrees, whose tangent is √2 - 1.
    if (dx + dy) ** 2 > 2 * max(dx, dy) ** 2:
        return x, y
    return (x, 0) if dx > dy else (0, y)


def field_along(a: Point, b: Point, steps: int) -> Point:
    """Return the field that a straight line from `a` to `b` is on after some steps."""
    length = max(fields_apart(a, b), 1)
    across, down = b[0] - a[0], b[1] - a[1]
    return a[0] + round(across * steps / length), a[1] + round(down * steps / length)
