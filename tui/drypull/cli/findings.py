"""Printing findings: as text, as JSON, or as GitHub's annotations."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence

import click

from drypull_core.azerothcore.tables.findings import Finding
from drypull_core.support import text
from drypull_core.support.errors import BadInput, short_path
from drypull_core.support.files import Origin

FORMATS = ("text", "json", "github")
SCENARIO_CODE = "scenario"
"""The code of every warning about a scenario's own keys."""
MAX_NOTES_OF_A_KIND = 5
"""In text, how many `unmodelled` or `stand_in` findings of one code are listed."""

_COLOURS = {"error": "red", "warning": "yellow", "unmodelled": "magenta", "stand_in": "cyan"}
_MISTAKES = ("error", "warning")


def of_refusal(error: BadInput) -> Finding:
    """Return input that could not be read or applied, as a finding."""
    return Finding("error", "refused", error.cause, Origin(error.file or "", error.line))


def fails(findings: Sequence[Finding], strict: bool) -> bool:
    """Tell whether these findings make a check fail."""
    return any(each.level == "error" or (strict and each.level == "warning") for each in findings)


def echo(findings: Sequence[Finding], form: str, *, full: bool = False, err: bool = False) -> None:
    """Print findings. Text puts the mistakes last, where a terminal leaves them in view."""
    if form == "text":
        lines = _text_lines(findings, full)
    else:
        lines = map(_json_line if form == "json" else _annotation, findings)
    if printed := "\n".join(lines):
        click.echo(printed, err=err)


def summary(findings: Sequence[Finding]) -> str:
    """Return the counts: "1 error, 2 warnings; 3 unmodelled, 1 stand-in"."""
    counts = Counter(each.level for each in findings)
    errors = text.counted(counts["error"], "error") if counts["error"] else "No errors"
    notes = []
    if counts["unmodelled"]:
        notes.append(f"{counts['unmodelled']} unmodelled")
    if counts["stand_in"]:
        notes.append(text.counted(counts["stand_in"], "stand-in"))
    mistakes = f"{errors}, {text.counted(counts['warning'], 'warning')}"
    return f"{mistakes}; {', '.join(notes)}" if notes else mistakes


def _text_lines(findings: Sequence[Finding], full: bool) -> Iterator[str]:
    for level in ("stand_in", "unmodelled"):
        seen: Counter[str] = Counter()
        for finding in findings:
            if finding.level == level:
                seen[finding.code] += 1
                if full or seen[finding.code] <= MAX_NOTES_OF_A_KIND:
                    yield _text_line(finding)
        for code, count in seen.items():
            if not full and count > MAX_NOTES_OF_A_KIND:
                more = f"and {count - MAX_NOTES_OF_A_KIND} more, which --all lists"
                yield f"{click.style(level, _COLOURS[level])}: {more} [{code}]"
    for level in reversed(_MISTAKES):
        yield from (_text_line(each) for each in findings if each.level == level)


def _text_line(finding: Finding) -> str:
    file, number = finding.origin
    place = f"{Origin(short_path(file), number)}: " if file else ""
    level = click.style(finding.level, _COLOURS[finding.level], bold=finding.level in _MISTAKES)
    line = f"{level}: {text.safe(place + finding.message)}"
    if finding.code == SCENARIO_CODE:
        return line
    return f"{line} {click.style(f'[{finding.code}]', dim=True)}"


def _json_line(finding: Finding) -> str:
    return json.dumps(
        {
            "level": finding.level,
            "code": finding.code,
            "file": short_path(finding.origin.file) if finding.origin.file else None,
            "line": finding.origin.line,
            "table": finding.table or None,
            "key": list(finding.key),
            "message": finding.message,
        }
    )


def _annotation(finding: Finding) -> str:
    file, line = finding.origin
    properties = {"file": file and short_path(file).replace("\\", "/"), "line": line}
    properties["title"] = finding.code
    settings = ",".join(
        f"{name}={_escaped(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in properties.items()
        if value
    )
    command = finding.level if finding.level in _MISTAKES else "notice"
    return f"::{command} {settings}::{_escaped(finding.message)}"


def _escaped(words: str) -> str:
    return text.safe(words.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
