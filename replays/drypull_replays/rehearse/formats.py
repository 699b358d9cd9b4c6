"""A rehearsal for a terminal, or as Markdown for a pull request. Both are made of one outline."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from drypull_core.support import text
from drypull_core.support.errors import short_path
from drypull_core.support.files import Origin
from drypull_replays.rehearse import timeline
from drypull_replays.rehearse.cast import Cast, RowName
from drypull_replays.rehearse.report import Part, Report, title_of
from drypull_replays.rehearse.review import Review

_MARKUP = re.compile(r"[\\`*_\[\]<>|&~#@$]")
_SIGNS = {"new": "+", "gone": "-", "changed": "~"}
_MAX_NOTES = 8


class Section(NamedTuple):
    """A heading, and a table under it."""

    heading: str
    columns: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    is_detail: bool = False
    """A pull request shows it folded."""


def as_text(part: Part, is_update: bool) -> list[str]:
    """Return one part as lines for a terminal."""
    lines = [f"{title_of(part.rehearsal.cast)}: {_headline(part, is_update)}"]
    for section in _sections(part):
        lines += ["", f"  {section.heading}"]
        if section.columns[-2:] == ("Before", "After"):
            for first, *middle, was, now in section.rows:
                lines.append(f"    {_SIGNS[first]} {' '.join(middle)}")
                lines += [f"        {label} {words}" for label, words in _sides(was, now)]
        else:
            widths = [max(map(len, cells)) for cells in zip(*section.rows, strict=True)]
            for row in section.rows:
                padded = [cell.ljust(width) for cell, width in zip(row[:-1], widths, strict=False)]
                lines.append("    " + "  ".join([*padded, row[-1]]).rstrip())
    return [text.safe(line.replace("\n", "\n      ")) for line in (*lines, "")]


def as_markdown(part: Part, is_update: bool) -> list[str]:
    """Return one part as GitHub's Markdown."""
    headline = _headline(part, is_update)
    lines = [f"### {_escaped(title_of(part.rehearsal.cast))}", ""]
    lines += [f"{headline[0].upper()}{headline[1:]}.", ""]
    for section in _sections(part):
        table = [_cells(section.columns), "|" + "---|" * len(section.columns)]
        table += [_cells(row) for row in section.rows]
        if section.is_detail:
            lines += [f"<details><summary>{section.heading}</summary>", ""]
            lines += [*table, "", "</details>"]
        else:
            lines += [f"**{_escaped(section.heading)}**", "", *table]
        lines.append("")
    return lines


def summary(report: Report) -> str:
    """Return the last line."""
    total, scripts = len(report.rows), len({script for script, _ in report.rows})
    if not total:
        return "No rows of smart_scripts were rehearsed."
    share = f"{report.fired_count} of {text.counted(total, 'row')} fired"
    return f"{share} ({100 * report.fired_count // total}%), in {text.counted(scripts, 'script')}."


def _headline(part: Part, is_update: bool) -> str:
    rows = len(part.rehearsal.cast.written_rows)
    fired = f"{rows - len(part.unfired)} of {text.counted(rows, 'row')} fired"
    fired = fired if rows else "no script"
    if part.is_gone:
        return "the update removes its script. This is what it did"
    if part.review is None:
        return f"new in this update; {fired}" if is_update else fired
    return fired if part.review else f"the update changes nothing that shows here; {fired}"


def _sections(part: Part) -> Iterator[Section]:
    cast = part.rehearsal.cast
    if part.review is None:
        yield from _timelines(part)
    else:
        yield from _changes(cast, part.review)
    if part.unfired:
        rows = [
            (_place(each.row.origin), _row(cast, (each.row.script, each.row.id)),
             f"{_line(each.sentence)}\nWhy: {_line(each.words)}")
            for each in part.unfired
        ]  # fmt: skip
        yield Section("Never fired", ("Line", "Row", "What and why"), rows)
    findings = cast.scenario.findings
    errors = [(_place(f.origin), _line(f.message)) for f in findings if f.level == "error"]
    if errors and not part.is_gone:
        yield Section("Errors that the server would log", ("Line", "Error"), _capped(errors))
    notes = [(_line(f.message),) for f in findings if f.code.startswith("made_up")]
    if count := len(cast.selection.spells.missing):
        words = f"the input lacks {text.counted(count, 'spell')}, so each does nothing; see --dbc"
        notes.append((words,))
    if notes:
        yield Section("Stand-ins", ("What the input lacks",), _capped(notes), is_detail=True)


def _timelines(part: Part) -> Iterator[Section]:
    cast = part.rehearsal.cast
    for each in timeline.condensed(timeline.timeline_of(cast, t) for t in part.rehearsal.takes):
        rows = []
        for beat in each.beats:
            words = f"[{beat.words}]" if beat.is_cue else beat.words
            words += f" ({beat.repeats})" if beat.repeats else ""
            rows.append((text.clock(beat.times_ms[0]), _row(cast, beat.row), words))
        yield Section(_line(each.take.scene.title), ("Time", "Row", "What happens"), rows)


def _changes(cast: Cast, review: Review) -> Iterator[Section]:
    if review.edits:
        edits = [
            (each.verdict, _row(cast, each.name), _line(each.was), _line(each.now))
            for each in review.edits
        ]
        yield Section("Rows", ("", "Row", "Before", "After"), edits)
    if review.other_rows:
        others = [(_line(each),) for each in review.other_rows]
        yield Section("Other tables", ("Change",), _capped(others, 3 * _MAX_NOTES))
    for title, shifts in review.scenes.items():
        yield Section(_line(title), ("", "What happens", "Before", "After"), shifts)


def _capped(rows: Sequence[tuple[str, ...]], most: int = _MAX_NOTES) -> list[tuple[str, ...]]:
    rows = list(dict.fromkeys(rows))
    if len(rows) <= most + 1:
        return rows
    return [*rows[:most], (*[""] * (len(rows[0]) - 1), f"... and {len(rows) - most} more")]


def _row(cast: Cast, name: RowName | None) -> str:
    if name is None:
        return ""
    is_own = any(row.script == name[0] for row in cast.script[:1])
    return f"row {name[1]}" if is_own else f"{name[0]} row {name[1]}"


def _place(origin: Origin) -> str:
    return _line(str(origin._replace(file=short_path(origin.file)))) if origin.file else ""


def _sides(was: str, now: str) -> Iterator[tuple[str, str]]:
    return ((label, words) for label, words in (("was", was), ("now", now)) if words)


def _line(words: str) -> str:
    return text.one_line(text.plain(words))


def _cells(row: Sequence[str]) -> str:
    return f"| {' | '.join(map(_escaped, row))} |"


def _escaped(words: str) -> str:
    """Names and texts are the SQL's author's, and must stay text in a pull request."""
    return _MARKUP.sub(lambda found: f"\\{found[0]}", text.safe(words)).replace("\n", "<br>")
