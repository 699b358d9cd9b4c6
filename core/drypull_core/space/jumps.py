"""Jump points: the few fields at which a shortest walk can need to turn.

A straight run is one `bytes.find` over a table of where runs stop, so that a search spends its
Python steps on corners rather than on open floor.
"""

from __future__ import annotations

from drypull_core.space.geometry import DIRECTIONS, Point


class Jumps:
    """Scans one grid. Fields are indexes into its bordered array, and 0 stands for none."""

    def __init__(self, free: bytes, stride: int) -> None:
        self._free, self._stride = free, stride
        self._height = height = len(free) // stride
        by_column = b"".join(free[x::stride] for x in range(stride))
        self._east, self._west = _stops(free, stride)
        self._south, self._north = _stops(by_column, height)

    def onward(self, here: int, dx: int, dy: int, goal: int) -> list[tuple[int, int, int]]:
        """Return the jump points next after `here`, entered by `dx, dy`, each with its heading."""
        found = []
        for x, y in self._headings(here, dx, dy):
            if x and y:
                there = self._diagonal(here, x, y, goal)
            else:
                there = self._across(here, x, goal) if x else self._down(here, y, goal)
            if there:
                found.append((there, x, y))
        return found

    def _headings(self, here: int, dx: int, dy: int) -> tuple[Point, ...]:
        if dx and dy:
            return (dx, 0), (0, dy), (dx, dy)
        if not (dx or dy):
            return DIRECTIONS
        free, behind = self._free, dx + dy * self._stride
        headings: tuple[Point, ...] = ((dx, dy),)
        for x, y in ((dy, dx), (-dy, -dx)):
            side = here + x + y * self._stride
            if free[side] and not free[side - behind]:
                headings += (x, y), (x + dx, y + dy)
        return headings

    def _across(self, here: int, dx: int, goal: int) -> int:
        stop = self._east.find(1, here + 1) if dx > 0 else self._west.rfind(1, 0, here)
        if here < goal <= stop or stop <= goal < here:
            return goal
        return stop if self._free[stop] else 0

    def _down(self, here: int, dy: int, goal: int) -> int:
        stride = self._stride
        turned = here % stride * self._height + here // stride
        end = self._south.find(1, turned + 1) if dy > 0 else self._north.rfind(1, 0, turned)
        stop = here + (end - turned) * stride
        if (here < goal <= stop or stop <= goal < here) and not (goal - here) % stride:
            return goal
        return stop if self._free[stop] else 0

    def _diagonal(self, here: int, dx: int, dy: int, goal: int) -> int:
        free, down = self._free, dy * self._stride
        while free[here + dx] and free[here + down] and free[here + dx + down]:
            here += dx + down
            if here == goal or self._across(here, dx, goal) or self._down(here, dy, goal):
                return here
        return 0


def _stops(free: bytes, stride: int) -> tuple[bytes, bytes]:
    """Mark where a run forwards, and one backwards, must stop: at a wall, or just past a corner.

    The array is one integer with a byte a field, so that each shift moves all fields at once.
    """
    size, row = len(free), 8 * stride
    everywhere = int.from_bytes(b"\x01" * size, "little")
    floor = int.from_bytes(free, "little")
    wall = everywhere ^ floor
    forwards, backwards = (
        ((wall | opening << row | opening >> row) & everywhere).to_bytes(size, "little")
        for opening in (floor & wall << 8, floor & wall >> 8)
    )
    return forwards, backwards
