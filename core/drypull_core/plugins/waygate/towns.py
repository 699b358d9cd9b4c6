"""A small map for each destination that nobody has drawn. It follows from the id alone."""

from __future__ import annotations

import hashlib

WIDTH, HEIGHT = 25, 15
ROAD_Y = HEIGHT // 2

_LOT_WIDTH, _LOT_HEIGHT = 8, 4
_LOTS = (
    ("######..", "#....#..", "#....#..", "##..##.."),
    ("..#####.", "..#...#.", "......#.", "..#####."),
    ("..~~~...", ".~~~~~~.", "..~~~~..", "........"),
    (".#...#..", "........", "...#...#", "#......."),
    ("###..###", "#......#", "#......#", "###..###"),
    ("~~~~~...", "~~~.....", "~~....#.", "........"),
    (".##..##.", ".##..##.", "........", "...##..."),
    ("#######.", "#..#..#.", "#.....#.", "##.####."),
)
"""What may stand in the top left corner. The other corners mirror it."""


def rows_for(number: int, west_road: bool, east_road: bool) -> str:
    """Return a walled square with a lot in each corner, and an opening for each road."""
    picks = hashlib.blake2s(str(number).encode(), digest_size=4).digest()
    lots = [_LOTS[pick % len(_LOTS)] for pick in picks]
    lane = "." * (WIDTH - 2 - 2 * _LOT_WIDTH)
    top, bottom = (
        [f"#{left}{lane}{right[::-1]}#" for left, right in zip(west, east, strict=True)]
        for west, east in (lots[:2], lots[2:])
    )
    middle = ["#" + "." * (WIDTH - 2) + "#"] * (HEIGHT - 2 - 2 * _LOT_HEIGHT)
    rows = ["#" * WIDTH, *top, *middle, *bottom[::-1], "#" * WIDTH]
    rows[ROAD_Y] = "#."[west_road] + rows[ROAD_Y][1:-1] + "#."[east_road]
    return "\n".join(rows)
