"""The screen as an SVG that needs no other file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from rich.cells import cell_len, split_graphemes
from rich.color import Color
from rich.style import Style
from rich.terminal_theme import MONOKAI
from textual.app import App
from textual.strip import Strip

from drypull_tui.render.lines import measured
from drypull_tui.render.textual_internals import screen_strips

_CELL_WIDTH, _CELL_HEIGHT, _BASELINE, _MARGIN = 9, 19, 14, 12
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
"""The characters that XML 1.0 forbids, even as references."""
_FONTS = "ui-monospace,'DejaVu Sans Mono',Menlo,Consolas,monospace"
_BLOCK_EIGHTHS = {block: eighths for eighths, block in enumerate("▏▎▍▌▋▊▉█", 1)}
_LOW_EIGHTHS = {block: eighths for eighths, block in enumerate("▁▂▃▄▅▆▇", 1)}
# Fonts leave gaps between the cells of a frame, so these are drawn from a cell's centre.
_PATHS = {
    "─": "m-4.5 0h9", "│": "m0-9.5v19", "━": "m-4.5 0h9", "┃": "m0-9.5v19",
    "╭": "m4.5 0q-4.5 0-4.5 5v4.5", "╮": "m-4.5 0q4.5 0 4.5 5v4.5",
    "╰": "m4.5 0q-4.5 0-4.5-5v-4.5", "╯": "m-4.5 0q4.5 0 4.5-5v-4.5",
    "┏": "m4.5 0h-4.5v9.5", "┓": "m-4.5 0h4.5v9.5",
    "┗": "m4.5 0h-4.5v-9.5", "┛": "m-4.5 0h4.5v-9.5",
}  # fmt: skip


def screen_as_svg(app: App[Any], title: str = "drypull") -> str:
    """Return the screen as an SVG. Each character is placed, so any monospace font will do."""
    return strips_as_svg(screen_strips(app), title)


def strips_as_svg(strips: Sequence[Strip], title: str) -> str:
    """Return rows as an SVG."""
    width = max(strip.cell_length for strip in strips) * _CELL_WIDTH + 2 * _MARGIN
    height = len(strips) * _CELL_HEIGHT + 2 * _MARGIN
    page = _colours(next(iter(strips[-1])).style or Style())[1]
    behind: list[str] = []
    before: list[str] = []
    for row, strip in enumerate(strips):
        x, y = _MARGIN, _MARGIN + row * _CELL_HEIGHT
        for text, style, _ in strip.simplify():
            front, back = _colours(style or Style())
            if back != page:
                behind.append(_rect(x, y, cell_len(text) * _CELL_WIDTH, back))
            before += _marks(text, x, y, front, style or Style())
            x += cell_len(text) * _CELL_WIDTH
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        f' height="{height}" font-family="{_FONTS}" font-size="15">',
        f"<title>{_xml_text(measured(title)[0])}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{page}"/>',
        *behind, *before, "</svg>\n",
    ])  # fmt: skip


def _xml_text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _colours(style: Style) -> tuple[str, str]:
    front = (style.color or Color.default()).get_truecolor(MONOKAI).hex
    back = (style.bgcolor or Color.default()).get_truecolor(MONOKAI, foreground=False).hex
    return (back, front) if style.reverse else (front, back)


def _rect(x: float, y: int, width: float, fill: str, height: int = _CELL_HEIGHT) -> str:
    size = f'x="{x:g}" y="{y}" width="{width:g}" height="{height}"'
    return f'<rect {size} fill="{fill}" shape-rendering="crispEdges"/>'


def _attributes(style: Style) -> str:
    lines = {"underline": style.underline, "line-through": style.strike}
    decoration = " ".join(name for name, drawn in lines.items() if drawn)
    attributes = {
        ' font-weight="bold"': style.bold,
        ' font-style="italic"': style.italic,
        ' opacity=".6"': style.dim,
        f' text-decoration="{decoration}"': decoration,
    }
    return "".join(attribute for attribute, wanted in attributes.items() if wanted)


def _marks(text: str, x: int, y: int, fill: str, style: Style) -> Iterator[str]:
    letters, path = [], ""
    for start, end, size in split_graphemes(text)[0]:
        mark = text[start:end]
        if mark in _BLOCK_EIGHTHS:
            yield _rect(x, y, _CELL_WIDTH * _BLOCK_EIGHTHS[mark] / 8, fill)
        elif mark in _LOW_EIGHTHS:
            tall = _CELL_HEIGHT * _LOW_EIGHTHS[mark] // 8
            yield _rect(x, y + _CELL_HEIGHT - tall, _CELL_WIDTH, fill, tall)
        elif mark in _PATHS:
            path += f"M{x + _CELL_WIDTH / 2} {y + _CELL_HEIGHT / 2}{_PATHS[mark]}"
        elif mark != " ":
            letters.append(f'<tspan x="{x}">{_xml_text(mark)}</tspan>')
        x += size * _CELL_WIDTH
    if path:
        weight = 3 if set(text) & set("━┃┏┓┗┛") else 1
        yield f'<path d="{path}" fill="none" stroke="{fill}" stroke-width="{weight}"/>'
    if letters:
        opening = f'<text y="{y + _BASELINE}" fill="{fill}"{_attributes(style)}>'
        yield f"{opening}{''.join(letters)}</text>"
