"""`pytest --drypull-coverage`. The plugin loads this only when that is asked for."""

from __future__ import annotations

from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest

from drypull import _run
from drypull_core.engine.scenario import Scenario
from drypull_core.support.errors import BadInput
from drypull_replays.format import outputs
from drypull_replays.verify import coverage
from drypull_replays.verify.verdict import Reached


class Coverage:
    """Adds up what replays, scripts and `drypull.start` reach. Reports carry it out of workers."""

    def __init__(self, config: pytest.Config) -> None:
        name = config.getoption("drypull_lcov")
        self._lcov = Path(config.invocation_params.dir, name) if name else None
        self._reached: list[Reached] = []
        self._started: list[coverage.Counting] = []
        try:
            if self._lcov is not None:
                outputs.check_kind(self._lcov, coverage.LCOV)
        except BadInput as error:
            raise pytest.UsageError(str(error)) from None
        _run.watchers.append(self._watch)

    def _watch(self, scenario: Scenario) -> coverage.Counting:
        self._started.append(coverage.Counting(scenario))
        return self._started[-1]

    def pytest_unconfigure(self) -> None:
        _run.watchers.remove(self._watch)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, None]:
        outcome = yield
        if call.when == "teardown":
            reached = [*getattr(item, "reached", ())]
            # A run that a fixture shares goes on in later tests, so each is read again.
            reached += [each for run in self._started for each in run.take_reached()]
            outcome.get_result().drypull_reached = [tuple(each) for each in reached]

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._reached += [Reached(*each) for each in getattr(report, "drypull_reached", ())]

    def pytest_terminal_summary(self, terminalreporter: Any, config: pytest.Config) -> None:
        if hasattr(config, "workerinput"):
            return
        rows = coverage.merged(self._reached)
        terminalreporter.section("drypull coverage")
        for line in coverage.report(rows, everything=config.getoption("verbose") > 0):
            terminalreporter.write_line(line)
        if self._lcov is not None:
            coverage.write_lcov(rows, self._lcov)
