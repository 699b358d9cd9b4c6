"""Lines of text as `(text, ink)` spans, and ways to measure, cut and frame them.

Nothing here reads markup, and whatever a terminal would obey is replaced by a visible mark.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from drypull_core.support import text as core_text

Span = tuple[str, str]
"""Text and its ink, which `palette.py` explains."""
Line = Sequence[Span] | Text

# Terminals disagree on the width of emoji sequences, and agree on that of their parts.
_JOINERS = re.compile("[\u200b-\u200f\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
# Half of a surrogate pair cannot be encoded for the terminal, and the other two are never text.
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")
_GAME_CODE = re.compile(r"\|c[0-9a-fA-F]{2}([0-9a-fA-F]{6})|\|T([^|]*)\|t|\|r")
_WORD = re.compile(r"[^ \n]+| +|\n")
_COINS = {"g": "gold", "s": "silver", "c": "copper"}
_EIGHTHS = " ▏▎▍▌▋▊▉"


@lru_cache(maxsize=8192)
def measured(text: str) -> tuple[str, int]:
    """Return `text` as it may be printed, and its width in columns."""
    text = _NOT_CHARACTERS.sub("\ufffd", _JOINERS.sub("", core_text.one_line(text)))
    return text, cell_len(text)


@lru_cache(maxsize=4096)
def fit(text: str, width: int, right: bool = False) -> str:
    """Return `text` padded or cut to exactly `width` columns."""
    text, size = measured(text)
    if size > width:
        return set_cell_size(text, width - 1) + "…" if width > 0 else ""
    return " " * (width - size) + text if right else text + " " * (width - size)


@lru_cache(maxsize=4096)
def glyph(text: str) -> str:
    """Return the two columns that stand for an actor on the map."""
    return set_cell_size(measured(text)[0].strip() or "??", 2)


def spans(line: Line) -> list[Span]:
    """Return any line as a new list of spans."""
    if not isinstance(line, Text):
        return list(line)
    plain = line.plain
    edges = {0, len(plain), *(edge for span in line.spans for edge in span[:2])}
    parts = []
    for start, end in pairwise(sorted(edges)):
        styles = (
            line.style,
            *(each.style for each in line.spans if each.start <= start < each.end),
        )
        parts.append((plain[start:end], " ".join(str(each) for each in styles if each)))
    return parts


def width_of(line: Line) -> int:
    """Return how many columns a line takes."""
    return sum([measured(text)[1] for text, _ in spans(line)])


def cut(line: Line, width: int, ink: str = "") -> list[Span]:
    """Return the line at exactly `width` columns: padded in `ink`, or cut with an ellipsis."""
    parts = spans(line)
    left = width - sum([measured(text)[1] for text, _ in parts])
    if left >= 0:
        return [*parts, (" " * left, ink)] if left else parts
    kept: list[Span] = []
    left = width
    for text, own_ink in parts:
        if measured(text)[1] >= left:
            return [*kept, (fit(text + "…", left), own_ink)]
        kept.append((text, own_ink))
        left -= measured(text)[1]
    return kept


def spread(left: Line, right: Line, width: int) -> list[Span]:
    """Return two lines at the ends of one. The left one gives way."""
    room = width - width_of(right)
    return [*cut(left, room), *spans(right)] if room > 0 else cut(right, width)


def inked(line: Line, ink: str) -> list[Span]:
    """Return the line with `ink` laid over each span's own."""
    return [(text, f"{own} {ink}") for text, own in spans(line)]


def wrap(line: Line, width: int, indent: int = 0) -> list[list[Span]]:
    """Break a line at spaces and line breaks. Lines after the first start with `indent` spaces."""
    parts = spans(line)
    if width_of(parts) <= width and not any("\n" in text for text, _ in parts):
        return [parts]
    width = max(width, 2)
    indent = min(indent, width - 2)
    rows: list[list[Span]] = [[]]
    left = width
    for text, ink in parts:
        for word in _WORD.findall(text):
            for piece in _pieces(word, width - indent):
                size = measured(piece)[1]
                if piece == "\n" or size > left:
                    rows.append([(" " * indent, "")] if indent else [])
                    left = width - indent
                    if piece.isspace():
                        continue
                _extend(rows[-1], piece, ink)
                left -= size
    return rows


def _pieces(word: str, width: int) -> list[str]:
    if measured(word)[1] <= width:
        return [word]
    step = width if word.isascii() else 1
    return [word[start : start + step] for start in range(0, len(word), step)]


def _extend(row: list[Span], text: str, ink: str) -> None:
    if row and row[-1][1] == ink:
        text = row.pop()[0] + text
    row.append((text, ink))


def bar(fraction: float, width: int, ink: str) -> list[Span]:
    """Return a bar filled to an eighth of a column. It is empty only at 0."""
    eighths = round(min(max(fraction, 0.0), 1.0) * width * 8) or (fraction > 0 and width > 0)
    whole, part = divmod(eighths, 8)
    filled = "█" * whole + _EIGHTHS[part].strip()
    return [(filled, f"{ink} on text/10"), ("░" * (width - len(filled)), "text/18 on text/10")]


def seconds(ms: int) -> str:
    """Return a time left in few columns, rounded up: `1.2`, `14s`, `3m`."""
    ms = max(ms, 0)
    if ms <= 9900:
        return f"{-(-ms // 100) / 10:.1f}"
    return f"{-(-ms // 1000)}s" if ms <= 99_000 else f"{-(-ms // 60_000)}m"


def rule(
    width: int, title: Line | str = "", note: Line | str = "", ends: str = "──", ink: str = "faint"
) -> list[Span]:
    """Return a frame's edge, with a title at its left and a note at its right if there is room."""
    left: list[Span] = []
    right: list[Span] = []
    if title and width > 6:
        label = [(title, "bold")] if isinstance(title, str) else title
        left = [(" ", ""), *cut(label, min(width_of(label), width - 6)), (" ", "")]
    if note:
        right = [
            (" ", ""),
            *([(note, "muted")] if isinstance(note, str) else spans(note)),
            (" ", ""),
        ]
    gap = width - 4 - width_of(left)
    if width_of(right) > gap:
        right = []
    middle = "─" * (gap - width_of(right))
    return [(ends[0] + "─", ink), *left, (middle, ink), *right, ("─" + ends[1], ink)]


def boxed(
    lines: Sequence[Line],
    width: int,
    height: int,
    title: Line | str = "",
    note: Line | str = "",
    ink: str = "faint",
) -> list[list[Span]]:
    """Return `lines` in a frame of that outer size, with a column of space at each side."""
    inner = [*lines[: max(height - 2, 0)], *[[]] * (height - 2 - len(lines))]
    body = [[("│ ", ink), *cut(line, width - 4), (" │", ink)] for line in inner]
    return [rule(width, title, "", "╭╮", ink), *body, rule(width, "", note, "╰╯", ink)]


def key_hints(hints: Sequence[tuple[str, str]], width: int) -> list[Span]:
    """Return keys with what they do. Those before the last two are dropped until the rest fit."""
    kept = list(hints)
    while len(kept) > 2 and sum(width_of([(k, ""), (w, "")]) + 3 for k, w in kept) > width:
        del kept[-3]
    return [
        span
        for key, words in kept
        for span in ((f" {key} ", "bold accent"), (f"{words} ", "muted"))
    ]


def game_text(raw: str, ink: str = "") -> Text:
    """Return the game's `|cAARRGGBB…|r` colours and `|T…|t` coins as Rich text.

    Other icons are dropped, line breaks are kept for `wrap`, and all else stays text.
    """
    result, colour, start = Text(style=ink), "", 0
    raw = core_text.safe(raw)
    for code in _GAME_CODE.finditer(raw):
        result.append(raw[start : code.start()], colour or None)
        start = code.end()
        if code[2] is None:
            colour = f"#{code[1].lower()}" if code[1] else ""
        elif letter := core_text.coin_letter(code[2]):
            result.append(letter, f"bold {_COINS[letter]}")
    return result.append(raw[start:], colour or None)
