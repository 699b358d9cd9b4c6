"""Inks, and what they look like in a theme.

An ink is a few words: attributes, a colour, and `on` a colour, as in `bold bad on primary/30`.
`/30` is 30% of the way from the background to that colour. Later words win.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.app import App
from textual.color import Color, ColorParseError
from textual.strip import Strip
from textual.theme import Theme

from drypull_tui.render.lines import Line, Span, cut, measured, spans

FINDING_INKS = {"error": "bad", "warning": "warn", "unmodelled": "shadow", "stand_in": "primary"}
OUTCOME_INKS = {"won": "good", "lost": "bad"}

_ATTRIBUTES = ("bold", "dim", "italic", "underline", "reverse", "strike")
_ALIASES = {"muted": "text/62", "faint": "text/30", "enemy": "bad", "neutral": "warn"}
# Each colour on a dark background, on a light one, and among the terminal's own sixteen.
_COLOURS = {
    "text": ("#e0e0e0", "#1f2328", "default"),
    "primary": ("#7aa2f7", "#2f5fc4", "blue"),
    "accent": ("#ffb454", "#a85800", "yellow"),
    "good": ("#7fd88f", "#1a7f37", "green"),
    "bad": ("#ff6b7a", "#c21f39", "red"),
    "warn": ("#f2cc60", "#8a6500", "yellow"),
    "party": ("#7cc4ff", "#0b62b8", "cyan"),
    "mana": ("#6c95ff", "#2a50c8", "blue"),
    "gold": ("#ffd24a", "#8f6c00", "yellow"),
    "silver": ("#c8ccd4", "#636a76", "default"),
    "copper": ("#e0915a", "#9a4e17", "red"),
    "physical": ("#e6d5b8", "#6b5836", "default"),
    "holy": ("#ffe9a0", "#8f7000", "yellow"),
    "fire": ("#ff8a4c", "#c2410c", "red"),
    "nature": ("#8ff5dc", "#00806a", "green"),
    "frost": ("#9ad9ff", "#0f6fa8", "cyan"),
    "shadow": ("#b48cff", "#6b3fc4", "magenta"),
    "arcane": ("#ff9cf0", "#a82c98", "magenta"),
}
_FROM_THEME = {
    "text": "foreground",
    "primary": "primary",
    "accent": "accent",
    "good": "success",
    "bad": "error",
    "warn": "warning",
}
_MIN_CONTRAST = 0.33
_DIM_BELOW_PCT = 65


class Palette:
    """Turns inks into styles. Without `colour`, only attributes are left."""

    def __init__(self, theme: Theme, colour: bool = True) -> None:
        self._theme, self._colour = theme, colour
        self._exact = colour and not theme.ansi
        self._background = Color.parse(theme.background or ("#121212" if theme.dark else "#efefef"))
        self.style = lru_cache(maxsize=2048)(self._style)
        self.strip = lru_cache(maxsize=2048)(self._strip)

    def exact_strip(self, line: Iterable[Span], width: int) -> Strip:
        """Return the strip of a line that is known to be safe, and exactly that wide."""
        style = self.style
        return Strip([Segment(text, style(ink)) for text, ink in line if text], width)

    def text(self, line: Line) -> Text:
        """Return a line as Rich text, for one of Textual's own widgets."""
        return Text.assemble(*((measured(text)[0], self.style(ink)) for text, ink in spans(line)))

    def _strip(self, line: tuple[Span, ...], width: int) -> Strip:
        return self.exact_strip(((measured(text)[0], ink) for text, ink in cut(line, width)), width)

    def _style(self, ink: str) -> Style:
        attributes: dict[str, bool] = {}
        front, back = "text", ""
        words = iter(ink.split())
        for word in words:
            if word == "on":
                back = next(words, "")
            elif word in _ATTRIBUTES:
                attributes[word] = True
            else:
                front = word
        style = Style.parse(" ".join(attributes) or "none")
        if self._exact:
            behind = self._blend(back) if back else self._background
            return style + Style.from_color(self._blend(front).rich_color, behind.rich_color)
        name, pct = _split(front)
        if pct < _DIM_BELOW_PCT:
            style += Style(dim=True, bold=False)
        if self._colour and name in _COLOURS:
            style += Style.from_color(RichColor.parse(_COLOURS[name][2]))
        return style

    def _blend(self, word: str) -> Color:
        name, pct = _split(word)
        return self._background.blend(self._readable(self._base(name)), pct / 100)

    def _base(self, name: str) -> Color:
        themed = getattr(self._theme, _FROM_THEME[name]) if name in _FROM_THEME else None
        own = _COLOURS[name][not self._theme.dark] if name in _COLOURS else name
        try:
            return Color.parse(themed or own)
        except ColorParseError:
            return self._base("text")

    def _readable(self, colour: Color) -> Color:
        """Move a colour towards black or white until it stands out from the background."""
        away = Color(255, 255, 255) if self._theme.dark else Color(0, 0, 0)
        for _ in range(10):
            if abs(colour.brightness - self._background.brightness) >= _MIN_CONTRAST:
                break
            colour = colour.blend(away, 0.12)
        return colour


_PALETTES: dict[tuple[str, bool], Palette] = {}


def palette_of(app: App[Any]) -> Palette:
    """Return the inks of an app's current theme."""
    key = app.theme, app.no_color
    if key not in _PALETTES:
        _PALETTES[key] = Palette(app.current_theme, colour=not app.no_color)
    return _PALETTES[key]


def _split(word: str) -> tuple[str, float]:
    name, _, share = word.partition("/")
    pct = min(float(share), 100) if share.replace(".", "", 1).isdecimal() else 100
    if name in _ALIASES:
        name, own_pct = _split(_ALIASES[name])
        pct = pct * own_pct / 100
    return name, pct
