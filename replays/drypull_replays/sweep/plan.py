"""What a sweep runs: its variants of the content, and the lines for each."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from drypull_core.addons import host
from drypull_core.engine.scenario import Scenario
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.script.file import Script
from drypull_core.script.parser import Parser
from drypull_core.script.steps import Line, WaitFor
from drypull_core.support import text
from drypull_core.support.errors import BadInput
from drypull_replays.sweep.result import Task

FIGHT_LIMIT_MS = 600_000
EXPLORE_LIMIT_MS = 20_000
TIMEOUT_MS = 20_000
MAX_VARIANTS = 26

_LAYER_KEY = "with"
_VALUE_PARTS = re.compile(r"""\"(?:\\.|[^"\\])*+"|'[^']*+'|.""", re.DOTALL)

Choice = tuple[tuple[str, str], ...]
"""The value of each key that varies."""


@dataclass(frozen=True)
class Method:
    """How each seed is played."""

    script: Script | None = None
    explore: bool = False
    staging: bool = False
    """Whether the explorer may stage, and act as anyone, or only play the party."""
    limit_ms: int = FIGHT_LIMIT_MS
    timeout_ms: int = TIMEOUT_MS
    """How much real time one tick or command may take before its seed counts as hung."""


class Variant:
    """One version of the content, with the script read against it."""

    def __init__(self, choice: Choice, scenario: Scenario, method: Method) -> None:
        self.choice, self.scenario = choice, scenario
        host.check(scenario.source.addons)
        self.parser = Parser(scenario)
        script = method.script
        if script is not None:
            self.lines = self.parser.parse_all(script.lines, script.file)
        else:
            texts = () if method.explore else _fight(scenario, method.limit_ms)
            self.lines = self.parser.parse_all(enumerate(texts, 1))

    def around_play(self) -> tuple[list[Line], list[Line]]:
        """Return the lines before and after random play, which precedes the closing `expect`s."""
        cut = len(self.lines)
        while cut and _is_expectation(self.lines[cut - 1]):
            cut -= 1
        return self.lines[:cut], self.lines[cut:]


@dataclass(frozen=True)
class Plan:
    """A sweep, but for its seeds."""

    variants: Sequence[Variant]
    method: Method
    plugin_files: Sequence[Path] = ()

    def tasks(self, seeds: range) -> Iterator[Task]:
        """Yield every run, seed by seed, so that a sweep cut short has sampled each variant."""
        return (Task(seed, n) for seed in seeds for n in range(len(self.variants)))


def make_plan(
    source: Source, method: Method, varied: Sequence[str] = (), plugin_files: Sequence[Path] = ()
) -> Plan:
    """Load and check every combination of the `key=a,b,c` in `varied`."""
    axes = [_axis(word) for word in varied]
    keys = [axis[0][0] for axis in axes]
    if repeated := [key for key in keys if keys.count(key) > 1 and key != _LAYER_KEY]:
        raise BadInput(f"{repeated[0]} is given twice", "--vary")
    if (count := math.prod(map(len, axes))) > MAX_VARIANTS:
        raise BadInput(f"{count} variants are over the limit of {MAX_VARIANTS}", "--vary")
    variants = [
        Variant(choice, _load(source, choice, plugin_files), method)
        for choice in itertools.product(*axes)
    ]
    return Plan(variants, method, tuple(plugin_files))


def _load(source: Source, choice: Choice, plugin_files: Sequence[Path]) -> Scenario:
    layers = [value for key, value in choice if key == _LAYER_KEY and value]
    sets = [f"{key}={value}" for key, value in choice if key != _LAYER_KEY]
    varied = msgspec.structs.replace(
        source, layers=(*source.layers, *layers), sets=(*source.sets, *sets)
    )
    try:
        return load(varied, plugin_files)
    except BadInput as error:
        for each in (error, *getattr(error, "errors", ())):
            if each.file in [f"--set {key}" for key, _ in choice]:
                each.file = each.file.replace("--set", "--vary", 1)
        raise


def _axis(word: str) -> list[tuple[str, str]]:
    """Split `key=a,b,c` at the commas that are outside brackets and quotes."""
    key, equals, listed = (part.strip() for part in word.partition("="))
    values, depth = [""], 0
    for part in _VALUE_PARTS.findall(listed):
        depth += (part in "[{") - (part in "]}")
        if part == "," and not depth:
            values.append("")
        else:
            values[-1] += part
    values = [value.strip() for value in values]
    if not (key and equals and any(values)) or (key != _LAYER_KEY and not all(values)):
        raise BadInput(f"{word[:80]!r} is not of the form dotted.key=a,b,c", "--vary")
    return [(key, value) for value in values]


def _fight(scenario: Scenario, limit_ms: int) -> list[str]:
    player = scenario.content.player
    wait = f"wait for ended within {text.duration(limit_ms)}"
    return [f"release {player}", wait] if player else [wait]


def _is_expectation(line: Line) -> bool:
    return line.is_check and not isinstance(line.step, WaitFor)
