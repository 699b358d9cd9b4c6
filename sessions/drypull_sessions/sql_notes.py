"""What a screen is told of a scenario's SQL beside its content: lines and findings."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from drypull_core.engine.scenario import RowFinding, Scenario
from drypull_core.support.errors import short_path
from drypull_core.support.files import Origin
from drypull_sessions import wire

MAX_FINDINGS = 500
_SCRIPT_ROWS = ("azerothcore", "rows", "smart_scripts")
_LEVELS = {"error": 0, "warning": 1, "unmodelled": 2}


def sql_notes(scenario: Scenario) -> wire.SqlNotes:
    """Return where each SmartAI row was written, and the findings, gravest first."""
    shortened = cache(lambda file: short_path(Path(file)) if file else "")

    def place(origin: Origin) -> str:
        return str(origin._replace(file=shortened(origin.file)))

    origins = {
        str(path[3]): place(origin)
        for path, origin in scenario.origins.items()
        if path[:3] == _SCRIPT_ROWS and len(path) == 4
    }
    gravest = sorted(scenario.findings, key=lambda each: _LEVELS.get(each.level, len(_LEVELS)))
    findings = tuple(
        wire.SqlFinding(each.level, each.message, place(each.origin), _script_row(each))
        for each in gravest[:MAX_FINDINGS]
    )
    return wire.SqlNotes(origins, findings)


def _script_row(finding: RowFinding) -> str:
    """A row's key in the content leaves out its `link`."""
    return "_".join(map(str, finding.key[:3])) if finding.table == "smart_scripts" else ""
