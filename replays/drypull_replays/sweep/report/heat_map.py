"""Where deaths fell on a map. Digits carry the meaning, and colour repeats it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from rich.text import Text

from drypull_core.feed.events.base import Point
from drypull_replays.sweep.report.charts import fit

_MAX_ROWS = 24
_MARGIN_FIELDS = 3
_GAP = 2
_TERRAIN = {"#": ("██", "#5f5f6b"), "~": ("~~", "blue"), "s": (": ", "green"), ".": ("· ", "dim")}
_HEAT = (
    "#ffffff on #3b2a7a", "#ffffff on #5c2a91", "#ffffff on #822b93", "#ffffff on #a8327d",
    "#ffffff on #cc3f5f", "#000000 on #ea5a42", "#000000 on #f98430", "#000000 on #fcb32c",
    "#000000 on #f8e750",
)  # fmt: skip


def heat_maps(
    rows: Sequence[str], deaths: Sequence[Counter[Point]], names: Sequence[str], width: int
) -> Iterator[Text]:
    """Yield a picture for each variant, on one scale and side by side as far as they fit."""
    fields = [at for each in deaths for at in each]
    room = width - _GAP
    # Crop the maps to fit them side by side, but never scale them down for it.
    cells = room // 2 if len(deaths) == 1 else (room - _GAP) // 4
    xs = _span([x for x, _ in fields], len(rows[0]), cells)
    ys = _span([y for _, y in fields], len(rows), _MAX_ROWS)
    step = max(-(-len(xs) // (room // 2)), -(-len(ys) // _MAX_ROWS))
    binned = [_binned(each, xs, ys, step) for each in deaths]
    most = max(count for each in binned for count in each.values())
    pictures = [list(_picture(rows, each, xs[::step], ys[::step], most)) for each in binned]
    picture_width = 2 * len(xs[::step])
    if len(names) > 1:
        for picture, name in zip(pictures, names, strict=True):
            picture.insert(0, Text(fit(name, picture_width), "bold"))
    across = max(width // (picture_width + _GAP), 1)
    for first in range(0, len(pictures), across):
        if first:
            yield Text()
        for parts in zip(*pictures[first : first + across], strict=True):
            yield Text(" " * _GAP).join([Text(), *parts])
    yield _legend(most, xs, ys, step)


def _span(marked: Sequence[int], size: int, room: int) -> range:
    """Return as much of one axis as fits around the marked fields, and at least all of them."""
    low, high = max(min(marked), 0), min(max(marked), size - 1)
    length = min(max(room, high - low + 1 + 2 * _MARGIN_FIELDS * (high - low >= room)), size)
    start = min(max((low + high + 1 - length) // 2, 0), size - length)
    return range(start, start + length)


def _binned(deaths: Counter[Point], xs: range, ys: range, step: int) -> Counter[Point]:
    binned: Counter[Point] = Counter()
    for (x, y), count in deaths.items():
        binned[x - (x - xs.start) % step, y - (y - ys.start) % step] += count
    return binned


def _picture(
    rows: Sequence[str], deaths: Counter[Point], xs: range, ys: range, most: int
) -> Iterator[Text]:
    for y in ys:
        line = Text()
        for x in xs:
            if deaths[x, y]:
                level = _level(deaths[x, y], most)
                line.append(f"{level} ", _HEAT[level - 1])
            else:
                cells = "".join(row[x : x + xs.step] for row in rows[y : y + ys.step])
                line.append(*_TERRAIN[max(_TERRAIN, key=cells.count)])
        yield line


def _level(count: int, most: int) -> int:
    """Return the count itself while every count is one digit, or else its ninth of the most."""
    return count if most <= len(_HEAT) else -(-count * len(_HEAT) // most)


def _legend(most: int, xs: range, ys: range, step: int) -> Text:
    line = Text(" " * _GAP)
    for level, style in enumerate(_HEAT[:most], 1):
        line.append(f"{level} ", style)
    scale = "deaths" if most <= len(_HEAT) else f"9 is up to {most:,} deaths"
    area = f"fields {xs.start},{ys.start} to {xs[-1]},{ys[-1]}"
    line.append(f" {scale}; {area}" + (f", {step}×{step} a cell" if step > 1 else ""), "dim")
    return line
