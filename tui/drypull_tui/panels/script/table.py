"""A script's rows as aligned lines, and which of them to show when they do not all fit."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from drypull_tui.panels.script.entry import Entry
from drypull_tui.panels.script.status import Rank, Status, phase_list
from drypull_tui.render.lines import Span, fit, inked, measured

WIDE_FROM = 110
_ID_WIDTH = 6
_TIME_WIDTH = 5
_COUNT_WIDTH = 5
_ABBREVIATIONS = [
    (re.compile(r"(\d) to (?=[\d.]+(?: s\b| yd\b|%))"), r"\1–"),
    (re.compile(r"(\d) s\b"), r"\1s"),
]
_NARROW_ABBREVIATIONS = [
    (re.compile(r"^in combat, after"), "combat"),
    (re.compile(r"^out of combat, after"), "idle"),
    (re.compile(r",( then)? every |, again after "), " ↻"),
    (re.compile(r"% chance"), "%"),
    (re.compile(r"^on entering combat"), "on aggro"),
    (re.compile(r"^(at|when) |its "), ""),
    (re.compile(r"^on reaching (point \d+) of escort"), r"at escort \1"),
    (re.compile(r"^on reaching "), "at "),
    (re.compile(r"^(option \d+) of menu \d+ is chosen"), r"on \1"),
    (re.compile(r"^victim is (.*) away"), r"victim \1"),
]


class Source(NamedTuple):
    """What is known of a row's SQL."""

    origin: str
    """Its file's name and its line."""
    has_finding: bool
    """There is an error or a warning on it, though the server keeps it."""


class Columns(NamedTuple):
    """The width of each column that varies. A narrow table has no `fired` and no `origin`."""

    status: int
    fired: int
    phase: int
    when: int
    what: int
    origin: int


def columns_for(entries: Sequence[Entry], width: int, origin_width: int) -> Columns:
    """Share out a width. The action gets what the event can spare, and the origin what is left."""
    wide = width >= WIDE_FROM
    phase = min(max(len(_phases(each)) for each in entries), 6)
    phase += phase > 0
    status, fired = (20, _COUNT_WIDTH) if wide else (min(15, width // 4), 0)
    room = max(width - _ID_WIDTH - status - fired - phase - 3, 2)
    longest_when = max(measured(_when(each, wide))[1] for each in entries) + 2 * wide
    longest_what = max(measured(_abbreviated(each.what))[1] for each in entries)
    when = min(longest_when, max(room * 9 // 20, room - longest_what))
    origin = origin_width + 1 if wide and 0 < origin_width < room - when - longest_what else 0
    return Columns(status, fired, phase, when, room - when - origin, origin)


def row_line(
    entry: Entry, status: Status, fired: int, source: Source, columns: Columns
) -> list[Span]:
    """Return a row: where it stands, then its phases, when it acts and what it does."""
    when_ink, what_ink = "text/75", ""
    if status.mark == "✗":
        when_ink = what_ink = "strike muted"
    elif status.mark == "▶":
        when_ink, what_ink = "good", "bold good"
    elif status.rank in (Rank.BROKEN, Rank.ASLEEP):
        when_ink, what_ink = "text/50", "text/58"
    phase_ink = "muted" if status.rank is Rank.ASLEEP else "accent"
    line = [
        (f" {status.mark}", status.ink),
        (fit(str(entry.row), _ID_WIDTH - 3, right=True), "muted"),
        ("*" if source.has_finding else " ", "bold warn"),
        *_status_spans(status, columns.status),
        (" " + fit(f" ×{fired}" if fired else "", columns.fired), "muted"),
        (fit(_phases(entry), columns.phase), phase_ink),
        (fit(_when(entry, wide=columns.fired > 0), columns.when) + " ", when_ink),
        (fit(_abbreviated(entry.what), columns.what) + " ", what_ink),
        (fit(source.origin, columns.origin, right=True), "text/40"),
    ]
    return inked(line, "on good/12") if status.mark == "▶" else line


def _status_spans(status: Status, width: int) -> list[Span]:
    """Return a bar or a few words, and then the time left if there is room for it."""
    length = width - _TIME_WIDTH
    time_left = (fit(status.time_left, _TIME_WIDTH, right=True), status.ink)
    if status.filled is not None and length > 1:
        filled = round(min(max(status.filled, 0), 1) * length)
        return [("━" * filled, status.ink), ("─" * (length - filled), "faint"), time_left]
    if status.time_left and len(status.words) <= length:
        return [(fit(status.words, length), status.ink), time_left]
    return [(fit(status.words or status.time_left, width), status.ink)]


def _phases(entry: Entry) -> str:
    return f"P{phase_list(entry)}" if entry.phases else ""


@lru_cache(maxsize=1024)
def _when(entry: Entry, wide: bool) -> str:
    words = _abbreviated(entry.when)
    for pattern, shorter in () if wide else _NARROW_ABBREVIATIONS:
        words = pattern.sub(shorter, words)
    return f"╰ {words}" if entry.linked else words


@lru_cache(maxsize=1024)
def _abbreviated(words: str) -> str:
    """Shorten times and ranges, but never inside a creature's own words."""
    ours, quote, theirs = words.partition("“")
    for pattern, shorter in _ABBREVIATIONS:
        ours = pattern.sub(shorter, ours)
    return ours + quote + theirs


def with_headings(entries: Sequence[Entry], own_script: str) -> list[Entry | str]:
    """Return the rows, with the name of each further script before its first."""
    listed: list[Entry | str] = []
    script = own_script
    for entry in entries:
        if entry.script != script:
            script = entry.script
            listed.append(script)
        listed.append(entry)
    return listed


def most_telling(
    entries: Sequence[Entry], ranks: Sequence[tuple[int, int]], lines: int
) -> list[Entry]:
    """Return the best-ranked rows that fit, in order. An action list's heading takes a line too."""
    kept: list[int] = []
    headed: set[str] = set()
    for index in sorted(range(len(entries)), key=ranks.__getitem__):
        entry = entries[index]
        needed = 1 + (entry.script != entries[0].script and entry.script not in headed)
        if needed <= lines:
            kept.append(index)
            headed.add(entry.script)
            lines -= needed
    return [entries[index] for index in sorted(kept)]
