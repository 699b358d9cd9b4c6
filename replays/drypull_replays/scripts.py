"""Getting a `.play` script ready to run."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from drypull_core.content import loader
from drypull_core.content.build import Scenario
from drypull_core.content.source import Source
from drypull_core.errors import BadInput
from drypull_core.script.file import Script
from drypull_core.script.parser import Parser
from drypull_core.script.steps import Line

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
        raise BadInput(str(error), script.file, script.scenario_line) from None
    lines = Parser(scenario).parse_all(script.lines, script.file)
    return Prepared(scenario, (script.seed or 0) if seed is None else seed, lines)


def source_of(script: Script, flags: Source) -> Source:
    """Return the source in a script's head, with the flags' on top."""
    head = script.source
    if not (name := flags.scenario or head.scenario):
        cause = "the script names no scenario; begin it with a line such as `scenario stockade`"
        raise BadInput(cause, script.file, 1)
    return Source(
        name,
        layers=(*head.layers, *flags.layers),
        sets=(*head.sets, *flags.sets),
        addons=flags.addons or head.addons,
    )
