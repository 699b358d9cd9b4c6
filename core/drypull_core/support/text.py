"""Times, money and the game's own markup, as plain text."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from drypull_core.support import limits
from drypull_core.support.errors import BadInput

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_ICON = re.compile(r"\|T([^|]*)\|t")
_COLOUR = re.compile(r"\|c[0-9a-fA-F]{8}|\|r")
_COINS = {"goldicon": "g", "silvericon": "s", "coppericon": "c"}
_DURATION = re.compile(r"(\d{1,12}(?:\.\d{1,9})?|\.\d{1,9})(ms|s|min|m|h)", re.ASCII)
_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,4}):(\d{1,2}(?:\.\d{1,3})?)", re.ASCII)
_UNIT_MS = {"ms": 1, "s": 1000, "m": 60_000, "min": 60_000, "h": 3_600_000}


def safe(text: str) -> str:
    """Replace whatever a terminal would obey, other than a line break, with a visible mark."""
    return _CONTROLS.sub("\ufffd", text).replace("\t", " ")


def safe_json(encoded: str) -> str:
    """Escape what a terminal would obey in JSON text, which still reads back the same."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", encoded)


def one_line(text: str) -> str:
    """Return `safe` text with no line breaks."""
    return safe(text).replace("\n", " ")


def plain(text: str) -> str:
    """Drop `|cAARRGGBB…|r` colours and `|T…|t` icons; coin icons become `g`, `s` and `c`."""
    if "|" not in text:
        return text
    return _COLOUR.sub("", _ICON.sub(lambda icon: coin_letter(icon[1]), text))


def coin_letter(icon_path: str) -> str:
    """Return `g`, `s` or `c` for a coin's icon, and nothing for any other."""
    return next((letter for name, letter in _COINS.items() if name in icon_path.lower()), "")


def money(copper: int) -> str:
    """Return `1g 2s 3c`, with zero parts left out."""
    size = abs(copper)
    parts = zip((size // 10_000, size // 100 % 100, size % 100), "gsc", strict=True)
    words = " ".join(f"{count}{coin}" for count, coin in parts if count) or "0c"
    return f"-{words}" if copper < 0 else words


def clock(ms: int) -> str:
    """Return game time as `00:03.05`, with hours in front when there are any."""
    minutes, rest = divmod(ms, 60_000)
    hours, minutes = divmod(minutes, 60)
    face = f"{minutes:02}:{rest // 1000:02}.{rest % 1000 // 10:02}"
    return f"{hours}:{face}" if hours else face


def duration(ms: int) -> str:
    """Return `500ms`, `2s` or `2.5s`, which `parse_duration` reads back exactly."""
    if ms < 1000:
        return f"{ms}ms"
    return f"{ms // 1000}.{ms % 1000:03}".rstrip("0").rstrip(".") + "s"


def parse_duration(word: str) -> int:
    """Read `500ms`, `2s`, `1.5m`, `1h` or a clock face such as `01:03.5`, as milliseconds."""
    if found := _DURATION.fullmatch(word.lower()):
        exact = Fraction(found[1]) * _UNIT_MS[found[2]]
    elif found := _CLOCK.fullmatch(word):
        exact = ((int(found[1] or 0) * 60 + int(found[2])) * 60 + Fraction(found[3])) * 1000
    else:
        raise BadInput(f"{word[:40]!r} is not a time; write it like 500ms, 2s, 1.5m or 01:03.5")
    if exact > limits.RUN_MS:
        raise BadInput(f"{word} is over the limit of 24 game hours")
    return math.ceil(exact)


def counted(count: int, noun: str) -> str:
    """Return `1 error` or `2 errors`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
