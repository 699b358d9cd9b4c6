"""Many verdicts as one report: for a terminal, or as JUnit XML."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from drypull_core.support import text
from drypull_core.support.errors import short_path
from drypull_replays.verify.verdict import Verdict, capped

_MAX_CAUSES = 8
_MAX_FILES_PER_CAUSE = 8
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def by_cause(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    """Return the files that ran and failed, under each cause, the commonest first."""
    groups: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        if not (verdict.passed or verdict.error):
            groups.setdefault(verdict.cause, []).append(verdict)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def failure_lines(verdicts: Sequence[Verdict], everything: bool = False) -> Iterator[str]:
    """Yield one failure in full for each cause, and a line for each other file with that cause."""
    groups = list(by_cause(verdicts).items())
    for cause, group in groups if everything else groups[:_MAX_CAUSES]:
        # A broken expectation matters more than drift, so it is the one to show in full.
        first, *others = sorted(group, key=lambda verdict: not verdict.failures)
        for verdict in (first, *others) if everything else (first,):
            yield f"FAIL {name_of(verdict)}"
            yield from (f"  {line}" for line in verdict.explanation())
            yield ""
        if others and not everything:
            yield text.one_line(f"FAIL {len(others)} more with the same cause. {cause}")
            briefs = [f"{name_of(each)}: {_brief(each)}" for each in others]
            yield from (f"  {line}" for line in capped(briefs, _MAX_FILES_PER_CAUSE, "files"))
            yield ""
    if not everything and (left := groups[_MAX_CAUSES:]):
        files = sum(len(group) for _, group in left)
        yield f"... and {files} more, with {len(left)} other causes; --verbose shows them all"


def warning_lines(verdict: Verdict) -> list[str]:
    """Return a file's warnings, each of which names the file."""
    name = name_of(verdict)
    named = (w if w.startswith(f"{name}:") else f"{name}: {w}" for w in verdict.warnings)
    return [text.one_line(each) for each in named]


def summary(verdicts: Sequence[Verdict], seconds: float) -> str:
    """Return the report's last line."""
    passed = sum(each.passed for each in verdicts)
    errors = sum(bool(each.error) for each in verdicts)
    counts = {"passed": passed, "failed": len(verdicts) - passed - errors, "unusable": errors}
    totals = ", ".join(f"{count} {word}" for word, count in counts.items() if count)
    if warnings := sum(len(each.warnings) for each in verdicts):
        totals += f", {text.counted(warnings, 'warning')}"
    played = text.clock(sum(each.end_ms for each in verdicts))
    checks = text.counted(sum(each.checks for each in verdicts), "check")
    return f"{totals} ({checks}, {played} of play in {seconds:.2f}s)"


def name_of(verdict: Verdict) -> str:
    """Return the file's path as safe text."""
    return text.one_line(short_path(verdict.path))


def junit(verdicts: Sequence[Verdict]) -> bytes:
    """Return a JUnit report with a test case for each file."""
    from xml.etree import ElementTree as xml

    errors = sum(bool(each.error) for each in verdicts)
    totals = {
        "name": "drypull",
        "tests": str(len(verdicts)),
        "failures": str(sum(not each.passed for each in verdicts) - errors),
        "errors": str(errors),
        "time": f"{sum(each.seconds for each in verdicts):.3f}",
    }
    root = xml.Element("testsuites", totals)
    suite = xml.SubElement(root, "testsuite", totals, skipped="0")
    for verdict in verdicts:
        path = Path(_xml_text(name_of(verdict)))
        names = {"classname": path.parent.as_posix(), "name": path.name, "file": path.as_posix()}
        case = xml.SubElement(suite, "testcase", names, time=f"{verdict.seconds:.3f}")
        if not verdict.passed:
            kind = "error" if verdict.error else "failure"
            problem = xml.SubElement(case, kind, message=_xml_text(headline(verdict)))
            problem.text = _xml_text("\n".join(verdict.explanation()))
        if verdict.warnings:
            xml.SubElement(case, "system-err").text = _xml_text("\n".join(warning_lines(verdict)))
    xml.indent(root)
    return bytes(xml.tostring(root, encoding="utf-8", xml_declaration=True))


def headline(verdict: Verdict) -> str:
    """Return a failure as one line: what a player would notice, and what was changed."""
    if verdict.differences and not verdict.crash:
        return text.one_line(f"{verdict.differences[-1].words}. {verdict.cause}")
    return verdict.explanation()[0]


def _brief(verdict: Verdict) -> str:
    if verdict.failures or not verdict.differences:
        first = verdict.failures[0] if verdict.failures else verdict.explanation()[0]
        return re.sub(rf"^{re.escape(name_of(verdict))}:", "line ", first)
    return verdict.differences[-1].words


def _xml_text(words: str) -> str:
    return _NOT_XML.sub("\ufffd", text.safe(words))
