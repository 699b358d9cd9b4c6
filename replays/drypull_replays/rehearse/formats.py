"""A rehearsal for a terminal, or as Markdown for a pull request. Both are made of one outline."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from drypull_core.support import text
from drypull_core.support.errors import short_path
from drypull_core.support.files import Origin
from drypull_replays.rehearse import timeline
from drypull_replays.rehearse.cast import Cast, RowName, name_of
from drypull_replays.rehearse.reasons import Unfired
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
    for section in _sections(part, is_update):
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
    for section in _sections(part, is_update):
        table = [_cells(section.columns), "|" + "---|" * len(section.columns)]
        table += [_cells(row) for row in section.rows]
        if section.is_detail:
            lines += [f"<details><summary>{section.heading}</summary>", ""]
            lines += [*table, "", "</details>"]
        else:
            lines += [f"**{_escaped(section.heading)}**", "", *table]
        lines.append("")
    return lines


def _other_tables(report: Report) -> list[str]:
    """Return a sentence on all that an update writes, since not all of it shows in behaviour."""
    if report.before is None:
        return []
    written, updated, others = report.version.written_since(report.before)
    sentences = []
    for counts, words in (
        (written, "The update writes these rows"),
        (updated, "It updates these rows, which the input lacks"),
        (others, "It has statements on these tables too"),
    ):
        if counts:
            listed = ", ".join(f"{table} ({count})" for table, count in counts.items())
            sentences.append(text.one_line(f"{words}: {listed}."))
    return sentences


def ending(report: Report, is_markdown: bool) -> str:
    """Return what follows the last part."""
    sentences = [*_other_tables(report), summary(report)]
    return "\n\n".join(map(_escaped, sentences)) if is_markdown else "\n".join(sentences)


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
        return f"no earlier version is in the input; {fired}" if is_update else fired
    return fired if part.review else f"the update changes nothing that shows here; {fired}"


def _sections(part: Part, is_update: bool) -> Iterator[Section]:
    cast = part.rehearsal.cast
    if part.review is None:
        if is_update and cast.written_rows:
            rows = [(_row(cast, name_of(e)), _line(cast.sentence(e))) for e in cast.written_rows]
            yield Section("Rows", ("Row", "What it says"), rows)
        yield from _timelines(part)
    else:
        yield from _changes(cast, part.review)
    edited = {each.name for each in part.review.edits} if part.review is not None else None
    for is_edited in (True, False):
        ours = [
            e for e in part.unfired if (edited is None or name_of(e.row) in edited) == is_edited
        ]
        if ours:
            heading = "Never fired" if is_edited else "Unchanged rows that never fired"
            columns = ("Line", "Row", "What and why")
            yield Section(heading, columns, list(_unfired(cast, ours)), is_detail=not is_edited)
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


def _unfired(cast: Cast, unfired: Sequence[Unfired]) -> Iterator[tuple[str, ...]]:
    """The rows of a list that never ran share one line."""
    for (script, words), group in groupby(unfired, lambda each: (each.row.script, each.words)):
        rows = list(group)
        first = rows[0].row
        if first.in_list and len(rows) > 2:
            numbers = ", ".join(str(each.row.id) for each in rows)
            yield _place(first.origin), script, f"Rows {numbers}\nWhy: {_line(words)}"
            continue
        for each in rows:
            what = f"{_line(each.sentence)}\nWhy: {_line(words)}"
            yield _place(each.row.origin), _row(cast, name_of(each.row)), what


def _timelines(part: Part) -> Iterator[Section]:
    cast = part.rehearsal.cast
    for each in timeline.condensed(timeline.timeline_of(cast, t) for t in part.rehearsal.takes):
        rows = []
        for beat in each.beats:
            words = f"[{beat.words}]" if beat.is_cue else beat.words
            words += f" ({beat.repeats})" if beat.repeats else ""
            rows.append((text.clock(beat.times_ms[0]), _row(cast, beat.row or beat.held), words))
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
