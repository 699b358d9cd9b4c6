"""Jump points: the few fields at which a shortest walk can need to turn.

A straight run is one `bytes.find` over a table of where runs stop, so that a search spends its
Python steps on corners rather than on open floor. Searches pass the same corners again and again,
so the runs from a field are remembered, and only where one meets the goal is found each time.
"""

from __future__ import annotations

from drypull_core.space.geometry import DIRECTIONS, Point

_MAX_REMEMBERED = 16_384
Jump = tuple[int, int, int, int]
"""A field, the heading that leads to it, and in how many steps."""


class Jumps:
    """Scans one grid. Fields are indexes into its bordered array, and 0 stands for none."""

    def __init__(self, free: bytes, stride: int) -> None:
        self._free, self._stride = free, stride
        self._height = height = len(free) // stride
        by_column = b"".join(free[x::stride] for x in range(stride))
        self._east, self._west = _stops(free, stride)
        self._south, self._north = _stops(by_column, height)
        self._runs: dict[tuple[int, int, int], list[Jump]] = {}

    def onward(self, here: int, dx: int, dy: int, goal: int) -> list[Jump]:
        """Return the jump points next after `here`, which was entered by `dx, dy`."""
        if (runs := self._runs.get((here, dx, dy))) is None:
            if len(self._runs) >= _MAX_REMEMBERED:
                self._runs.clear()
            runs = [self._run(here, *heading) for heading in self._headings(here, dx, dy)]
            self._runs[here, dx, dy] = runs
        stride, found = self._stride, []
        across, down = goal % stride - here % stride, goal // stride - here // stride
        x, y = (across > 0) - (across < 0), (down > 0) - (down < 0)
        for run in runs:
            if run[1] == x and run[2] == y:
                # Only the run that heads for the goal can meet it, or its row or column, early.
                steps = min(across * x, down * y) if x and y else across * x + down * y
                there = here + steps * (x + y * stride)
                if steps <= run[3] and (there == goal or self._turns(there, x, y, goal)):
                    run = there, x, y, steps
            if run[0]:
                found.append(run)
        return found

    def _run(self, here: int, dx: int, dy: int) -> Jump:
        """Return how far a run goes, and its jump point if it has one, leaving any goal aside."""
        free, down = self._free, dy * self._stride
        if not (dx and dy):
            stop = self._across(here, dx) if dx else self._down(here, dy)
            return stop if free[stop] else 0, dx, dy, (stop - here) // (dx + down)
        steps = 0
        while free[here + dx] and free[here + down] and free[here + dx + down]:
            here, steps = here + dx + down, steps + 1
            if free[self._across(here, dx)] or free[self._down(here, dy)]:
                return here, dx, dy, steps
        return 0, dx, dy, steps

    def _turns(self, here: int, dx: int, dy: int, goal: int) -> bool:
        """Tell whether a straight run from a field in the goal's row or column gets to it."""
        stop = self._down(here, dy) if (goal - here) % self._stride == 0 else self._across(here, dx)
        return here < goal <= stop or stop <= goal < here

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

    def _across(self, here: int, dx: int) -> int:
        return self._east.find(1, here + 1) if dx > 0 else self._west.rfind(1, 0, here)

    def _down(self, here: int, dy: int) -> int:
        turned = here % self._stride * self._height + here // self._stride
        end = self._south.find(1, turned + 1) if dy > 0 else self._north.rfind(1, 0, turned)
        return here + (end - turned) * self._stride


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
