"""Where a session's runs are recorded. Each has a file of its own, so none is ever lost."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable
from pathlib import Path

from drypull_core.engine.scenario import Scenario
from drypull_replays import library
from drypull_replays.format.writer import AlreadyThere
from drypull_sessions.server.run import Past, Run


class Recordings:
    """Begins runs: in the recordings folder, or at `chosen` and then beside it as `NAME-2`."""

    def __init__(self, chosen: Path | None, force: bool) -> None:
        self.paths: list[Path] = []
        self.on_begun: Callable[[Path], object] = id
        self._chosen = None if chosen is None else chosen.absolute()
        self._force = force

    def begin(self, scenario: Scenario, seed: int, past: Past | None = None) -> Run:
        """Start a run in a new file. It is not among `paths` until it is adopted."""
        run = None
        while run is None:
            path = self._next_path(scenario)
            force = self._force and path == self._chosen
            try:
                run = Run(scenario, seed, path, force, past)
            except AlreadyThere:
                # Another session, begun in the same second, may have just taken a free name.
                if path == self._chosen:
                    raise
        return run

    def adopt(self, run: Run) -> None:
        """Count a run as the session's newest."""
        library.remember(run.path)
        self.paths.append(run.path)
        self.on_begun(run.path)

    def _next_path(self, scenario: Scenario) -> Path:
        chosen = self._chosen
        if chosen is None:
            return library.new_recording(scenario.source)
        if not self.paths:
            return chosen
        later = (chosen.with_stem(f"{chosen.stem}-{number}") for number in itertools.count(2))
        return next(path for path in later if not os.path.lexists(path))
