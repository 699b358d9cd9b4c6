"""Getting a `.play` script ready to run."""

from __future__ import annotations

import contextlib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from drypull_core.engine.scenario import Scenario
from drypull_core.loading import loader
from drypull_core.schema.source import WORLD_DATABASE, Source
from drypull_core.script.file import Script
from drypull_core.script.parser import Parser
from drypull_core.script.steps import Line
from drypull_core.support import files
from drypull_core.support.errors import BadInput, short_path
from drypull_replays.format import paths

SUFFIX = ".play"


class Prepared(NamedTuple):
    """All that a `Runner` needs."""

    scenario: Scenario
    seed: int
    lines: list[Line]


def prepare(
    script: Script, flags: Source, seed: int | None = None, plugin_files: Sequence[Path] = ()
) -> Prepared:
    """Load a script's scenario and read its lines. What `flags` gives overrides its head."""
    source = source_of(script, flags)
    try:
        scenario = loader.load(source, plugin_files)
    except BadInput as error:
        if error.line is not None or flags != Source(""):
            raise
        raise BadInput(str(error), script.file, _line_at_fault(script, error)) from None
    lines = Parser(scenario).parse_all(script.lines, script.file)
    return Prepared(scenario, (script.seed or 0) if seed is None else seed, lines)


def source_of(script: Script, flags: Source) -> Source:
    """Return the source in a script's head, with the flags' on top."""
    head = paths.anchored(script.source, Path(script.file).parent)
    database = WORLD_DATABASE if WORLD_DATABASE in flags.layers else ""
    if not (name := flags.scenario or head.scenario or database):
        cause = "the script names no scenario; begin it with a line such as `scenario stockade`"
        raise BadInput(cause, script.file, 1)
    return Source(
        name,
        layers=(*head.layers, *flags.layers),
        sets=(*head.sets, *flags.sets),
        addons=flags.addons or head.addons,
    )


def lacking_checks(path: str | Path, lines: Sequence[Line]) -> list[str]:
    """Return a warning if a script has no line that can fail."""
    if any(line.is_check for line in lines):
        return []
    place = f"{short_path(path)}:{lines[-1].number if lines else 1}"
    return [f"{place}: the script has no check, so it cannot fail; add an `expect` line"]


def _line_at_fault(script: Script, error: BadInput) -> int | None:
    """Return the line of the head that gave the `set` or `with` which an error is about."""
    keys = [each.partition("=")[0].strip() for each in script.source.sets]
    culprits = [
        key for key in keys if error.file in (f"--set {key}", "--set") and key in str(error)
    ]
    culprits += [Path(each).name for each in script.source.layers if Path(each).name in str(error)]
    with contextlib.suppress(BadInput):
        lines = files.read_text(Path(script.file)).split("\n") if culprits else ()
        for number, line in enumerate(lines, 1):
            if line.lower().split()[:1] in (["set"], ["with"]) and culprits[-1] in line:
                return number
    return script.scenario_line
