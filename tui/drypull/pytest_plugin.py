"""Collects each `*.replay` and `*.play` under pytest's test paths as one test.

This loads in every pytest run of its environment, so it imports only pytest and the standard
library until one of its tests runs.
"""

from __future__ import annotations

import os
import warnings
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

_SUFFIXES = (".replay", ".play")


class WeakCheckWarning(UserWarning):
    """A check in a replay or script could not have failed."""


def pytest_addoption(parser: pytest.Parser) -> None:
    """Declare drypull's settings."""
    words = "Python files whose plugins the scenarios of replays and scripts may name."
    parser.addini("drypull_plugins", words, type="paths")
    words = "Fail a replay or script that has a check which cannot fail."
    parser.addini("drypull_strict", words, type="bool", default=False)
    group = parser.getgroup("drypull")
    words = "List the SQL rows and gossip options that no test reached."
    group.addoption("--drypull-coverage", action="store_true", help=words)
    group.addoption("--drypull-lcov", metavar="FILE", help="Write that by SQL line, as LCOV.")


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker, so that `-m drypull` selects these tests."""
    config.addinivalue_line("markers", "drypull: a replay or a script, run again by drypull")
    if _counts_coverage(config):
        from drypull.pytest_coverage import Coverage

        config.pluginmanager.register(Coverage(config), "drypull-coverage")


def _counts_coverage(config: pytest.Config) -> bool:
    return bool(config.getoption("drypull_coverage") or config.getoption("drypull_lcov"))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Collect a replay or a script."""
    if _is_ours(file_path):
        return _File.from_parent(parent, path=file_path)
    return None


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report(collector: pytest.Collector) -> Generator[None, Any, None]:
    """Collect the dangling links that pytest passes over, so that a lost test fails."""
    outcome = yield
    if isinstance(collector, getattr(pytest, "Directory", ())):
        report, config = outcome.get_result(), collector.config
        for path in sorted(collector.path.iterdir()) if report.passed else ():
            if _is_ours(path) and not os.path.exists(path):  # noqa: PTH110
                ignored = collector.ihook.pytest_ignore_collect(collection_path=path, config=config)
                report.result += [] if ignored else [_File.from_parent(collector, path=path)]


def _is_ours(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES and not path.name.startswith(".")


class _File(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        item = _Verify.from_parent(self, name="verify")
        item.add_marker("drypull")
        yield item


class _Verify(pytest.Item):
    def runtest(self) -> None:
        from drypull_replays.verify.report import headline, warning_lines
        from drypull_replays.verify.verifier import Against, verify

        setting = self.config.getini
        strict, coverage = setting("drypull_strict"), _counts_coverage(self.config)
        against = Against(setting("drypull_plugins"), strict=strict, coverage=coverage)
        verdict = verify(self.path, against)
        self.reached = verdict.reached
        with warnings.catch_warnings():
            # Only `drypull_strict` makes these fail, and not a project's `filterwarnings = error`.
            warnings.simplefilter("always")
            for line in warning_lines(verdict):
                warnings.warn_explicit(line, WeakCheckWarning, str(self.path), 0)
        if not verdict.passed:
            # pytest's short summary shows only the first line.
            first, lines = headline(verdict), verdict.explanation()
            pytest.fail("\n".join(lines if first == lines[0] else [first, "", *lines]), False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
