"""Bar charts for the terminal, with a column for each variant. They read without colour."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from drypull_core.support import text

LABEL_WIDTH = 22
_MIN_COLUMN_WIDTH = 14
_SOLID, _THIN = "▏▎▍▌▋▊▉█", "╸━"


class Row(NamedTuple):
    """A label, and a figure for each variant."""

    label: str
    values: Sequence[float]
    colour: str
    solid: bool = False
    """A histogram's bars touch, to make one shape. Others stand apart."""


def fit(words: str, width: int) -> str:
    """Return users' text as one harmless line of exactly this many cells."""
    line = text.one_line(words)
    return (
        set_cell_size(line, width)
        if cell_len(line) <= width
        else set_cell_size(line, width - 1) + "…"
    )


def heading(title: str, width: int, note: str = "") -> Iterator[Text]:
    """Yield the start of a section."""
    yield Text()
    line = Text.assemble((text.one_line(title), "bold"), (f"  {note}" if note else "", "dim"), " ")
    line.append("─" * (width - line.cell_len), "dim")
    line.truncate(width, overflow="ellipsis")
    yield line


class Columns:
    """Sets variants side by side, in several blocks when they do not all fit."""

    def __init__(self, names: Sequence[str], width: int) -> None:
        room = width - LABEL_WIDTH
        blocks = -(-len(names) // max(room // _MIN_COLUMN_WIDTH, 1))
        across = -(-len(names) // blocks)
        self._names = names
        self._width = room // across
        self._blocks = [range(len(names))[n : n + across] for n in range(0, len(names), across)]

    def bars(
        self,
        rows: Sequence[Row],
        show: Callable[[float], str],
        full: float = 0,
        notes: Sequence[tuple[str, Sequence[str]]] = (),
    ) -> Iterator[Text]:
        """Yield bars on one scale, on which `full` or else the greatest value fills a column.

        Each of `notes` is a label with plain words for each variant, and goes under the bars.
        """
        values = [value for row in rows for value in row.values]
        full = full or max(values, default=0) or 1
        digits = max((len(show(value)) for value in values), default=0)
        room = max(self._width - digits - 3, 1)
        for block in self._blocks:
            if len(self._names) > 1:
                yield self._words("", self._names, block, "bold")
            for row in rows:
                line = Text(f"  {fit(row.label, LABEL_WIDTH - 3)} ")
                for value in (row.values[n] for n in block):
                    line.append(f"{show(value):>{digits}} ", "" if value else "dim")
                    line.append(_bar(value / full * room, row.solid).ljust(room + 2), row.colour)
                line.rstrip()
                yield line
            for label, words in notes:
                yield self._words(label, words, block, "")

    def _words(self, label: str, words: Sequence[str], block: range, style: str) -> Text:
        cells = " ".join(fit(words[n], self._width - 1) for n in block).rstrip()
        return Text.assemble((f"  {fit(label, LABEL_WIDTH - 3)} ", "dim"), (cells, style))


def _bar(cells: float, solid: bool) -> str:
    parts = _SOLID if solid else _THIN
    whole, rest = divmod(max(round(cells * len(parts)), 1) if cells else 0, len(parts))
    return parts[-1] * whole + (parts[rest - 1] if rest else "")
