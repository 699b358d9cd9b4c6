"""A headless run, for tests written in Python."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from drypull_core.engine.scenario import Scenario
from drypull_core.engine.world import World
from drypull_core.feed.catalog import FieldSchema
from drypull_core.feed.events.base import Event
from drypull_core.feed.view import View
from drypull_core.feed.words import Narrator
from drypull_core.loading.loader import load
from drypull_core.schema.source import Source
from drypull_core.script.matching import literal, read_tests
from drypull_core.script.names import Names
from drypull_core.script.runner import Runner, Sink, rerun
from drypull_core.script.steps import Pattern
from drypull_core.support import limits
from drypull_core.support.errors import BadInput

PathName = str | os.PathLike[str]

watchers: list[Callable[[Scenario], Sink]] = []
"""Each makes a sink for every run that starts. The pytest plugin counts coverage this way."""


def start(
    scenario: PathName,
    *,
    seed: int = 0,
    layers: Iterable[PathName] = (),
    sets: Iterable[str] = (),
    plugins: Iterable[PathName] = (),
    addons: Iterable[PathName] = (),
) -> Run:
    """Load a built-in scenario, a TOML file or SQL, and return its run at time 0.

    `layers`, `sets`, `plugins` and `addons` are `--with`, `--set`, `--plugin` and `--addon`.
    """
    if type(seed) is not int or not 0 <= seed <= limits.SEED:
        raise BadInput(f"a seed is a whole number from 0 to {limits.SEED}")
    source = Source(os.fspath(scenario), _names(layers), _names(sets), addons=_names(addons))
    feed = _Feed()
    loaded = load(source, [Path(each) for each in _names(plugins)])
    return Run(Runner(loaded, seed, [feed, *(watch(loaded) for watch in watchers)]), feed)


class Run:
    """A world that script lines drive. `start` makes one."""

    def __init__(self, runner: Runner, feed: _Feed) -> None:
        self._runner, self._feed = runner, feed
        self._failures_raised = 0

    @property
    def events(self) -> list[Event]:
        """Every event so far. Each has `ms`, `type` and its fields as attributes."""
        return list(self._feed.events)

    @property
    def view(self) -> View:
        """The world as it is now."""
        return self._runner.world.view()

    def play(self, *lines: str) -> Self:
        """Run script lines. Raises `AssertionError` for a failed check, `BadInput` for a typo."""
        __tracebackhide__ = True
        runner = self._runner
        runner.run_all(runner.parser.parse_all(enumerate("\n".join(lines).split("\n"), 1)))
        failures, self._failures_raised = (
            runner.failures[self._failures_raised :],
            len(runner.failures),
        )
        if failures:
            raise AssertionError("\n".join(map(str, failures)))
        return self

    def all(self, kind: str, /, **fields: object) -> list[Any]:
        """Return the events of one type whose fields have these values. A typo is `BadInput`."""
        scenario = self._runner.scenario
        names = Names(scenario)
        kind = names.check("event", kind)
        schemas = {"ms": FieldSchema("int"), **scenario.catalog.events[kind].fields}
        words = [f"{name}={literal(value)}" for name, value in fields.items()]
        return list(
            filter(
                Pattern(kind, read_tests(words, schemas, kind, names)).matches, self._feed.events
            )
        )

    def one(self, kind: str, /, **fields: object) -> Any:
        """Like `all`, but return the only such event, or raise `AssertionError`."""
        __tracebackhide__ = True
        found = self.all(kind, **fields)
        if len(found) != 1:
            raise AssertionError(f"{len(found)} {kind} events match {fields}, not one")
        return found[0]

    def log(self) -> list[str]:
        """Return every event as a line of the log."""
        scenario = self._runner.scenario
        return list(map(Narrator(scenario.content, scenario.catalog).line, self._feed.events))

    def save(self, path: PathName, *, force: bool = False) -> None:
        """Write the run so far as a replay. An existing file is kept, unless `force`."""
        from drypull_replays.format.recorder import Recorder

        scenario, seed = self._runner.scenario, self._runner.world.seed
        with Recorder(Path(path), scenario, seed, force=force) as recorder:
            rerun(scenario, seed, self._feed.lines, sinks=[recorder], last=True)


class _Feed:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.events: list[Event] = []

    def on_line(self, ms: int, text: str) -> None:
        self.lines.append(text)

    def on_events(self, world: World, events: Sequence[Event]) -> None:
        self.events += events


def _names(given: Iterable[PathName]) -> tuple[str, ...]:
    paths: Iterable[PathName] = [given] if isinstance(given, str | os.PathLike) else given
    return tuple(os.fspath(each) for each in paths)
