"""Collects each `*.replay` and `*.play` under pytest's test paths as one test.

This loads in every pytest run of its environment, so it imports only pytest and the standard
library until one of its tests runs.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pytest

_SUFFIXES = (".replay", ".play")


def pytest_addoption(parser: pytest.Parser) -> None:
    """Declare the setting that names the project's own plugins."""
    words = "Python files whose plugins the scenarios of replays and scripts may name."
    parser.addini("drypull_plugins", words, type="paths")


def pytest_configure(config: pytest.Config) -> None:
    """Declare the marker, so that `-m drypull` selects these tests."""
    config.addinivalue_line("markers", "drypull: a replay or a script, run again by drypull")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Collect a replay or a script."""
    if file_path.suffix.lower() in _SUFFIXES and not file_path.name.startswith("."):
        return _File.from_parent(parent, path=file_path)
    return None


class _File(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        item = _Verify.from_parent(self, name="verify")
        item.add_marker("drypull")
        yield item


class _Verify(pytest.Item):
    def runtest(self) -> None:
        from drypull_replays.verify.report import headline
        from drypull_replays.verify.verifier import Against, verify

        verdict = verify(self.path, Against(self.config.getini("drypull_plugins")))
        if not verdict.passed:
            # pytest's short summary shows only the first line.
            first, lines = headline(verdict), verdict.explanation()
            pytest.fail("\n".join(lines if first == lines[0] else [first, "", *lines]), False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.path.name
